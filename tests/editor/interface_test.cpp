#include <set>

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "headless.hpp"
#include "tools/handles.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "view/lanes.hpp"

namespace shove::editor {
namespace {

TEST_CASE("ids and shortcuts are unique") {
  const Headless ui{Document{}};
  std::set<std::string> seen;
  for (const Command& each : ui.commands.all()) {
    CHECK(seen.insert(each.id).second);
    if (*each.shortcut) CHECK(ui.commands.with_shortcut(each.shortcut) == &each);
  }
}

TEST_CASE("every command can be run and drawn, in any window, whatever the names") {
  scene::Scene odd = corridor();
  odd.bodies[0].name = "%s%n ##x";
  for (const Vec2 size : {Vec2{1600, 960}, Vec2{640, 400}}) {
    for (const scene::Scene& scene : {odd, scene::Scene{}}) {
      Headless ui(Document(scene), size);
      for (const Command& each : ui.commands.all()) {
        CAPTURE(each.id);
        ImGui::SetClipboardText(
            R"({"format": "shove-scene", "version": 1, "bodies": [{"shape": {"type": "disk", "radius": 1}}]})");
        ui.dialog.kind = DialogKind::none;
        ui.files.open(Document(scene));
        ui.bench.select(Selection({"%s%n ##x"}));
        arrive_at(ui.bench, 90);
        ui.commands.run(each.id);
        ui.frame();
        ui.frame();
        CHECK(ui.actions.error == "");
        CHECK(ImGui::GetDrawData()->TotalVtxCount > 0);
      }
    }
  }
}

TEST_CASE("odd shapes and hard steps can be walked through and drawn, at any zoom") {
  scene::Scene scene = corridor();
  const Polygon triangle{{{0, 0}, {1, 0}, {0, 1}}};
  scene.bodies.push_back(
      {"compound", {Compound{{{Capsule{}, {}}, {triangle, {{1, 0}}}}}, {0, -3}}});
  scene.bodies.push_back({"buried", {triangle, {0.2F, -3}}});
  scene.bodies.push_back({"outer wall", {Box{{1, 4}}, {6, 0}, 0, infinite_mass}});
  scene.bodies.push_back({"in the seam", {Disk{0.2F}, {5.4F, 1}}});
  scene.bodies.push_back({"bullet", {Disk{0.1F}, {7, -5}, 0, 1, {200, 0}, 1}});
  scene.bodies.push_back({"outside", {Disk{}, {-9, 9}}});
  scene.bodies.push_back({"beside it", {Disk{}, {-8.5F, 9}}});
  scene.bodies.push_back({"lone", {Disk{}, {-4.5F, -3}}});
  scene.bodies.push_back({"pair", {Disk{}, {-4, -3}}});
  Headless ui{Document(scene)};
  Workbench& bench = ui.bench;
  bench.select(Selection({"compound"}));
  std::set<Stage> stages;
  for (const int step : {0, 110}) {
    arrive_at(bench, step);
    for (int n = 0; bench.walk(Stride::moment, 1) && bench.moment(); ++n) {
      ui.camera.scale = n % 3 == 0 ? 50 : n % 3 == 1 ? Camera::min_scale : Camera::max_scale;
      ui.panes.show(n % 2 == 0 ? "show-step" : "show-why");
      ui.frame();
      if (bench.moment()->phase != Phase::push) continue;
      stages.insert(bench.trace().pushes[bench.moment()->item].stage);
      CHECK(bench.frame().push.has_value());
      CHECK(bench.frame().mtvs.size() <= 1);
    }
  }
  for (const Stage stage : {Stage::unbury, Stage::ricochet, Stage::push, Stage::jam}) {
    CAPTURE(static_cast<int>(stage));
    CHECK(stages.contains(stage));
  }
}

TEST_CASE("the overlays follow a drag, and Escape takes it back") {
  Headless ui{Document(corridor())};
  Workbench& bench = ui.bench;
  point_at(ui, {-1, 0}, true);
  point_at(ui, {-0.2F, 0}, true);
  REQUIRE(bench.frame().mtvs.size() == 1);
  CHECK(bench.frame().focus->separation.depth() == doctest::Approx(0.3).epsilon(0.03));
  press(ui, "Escape");
  point_at(ui, {3, 3}, false);
  CHECK(bench.scene() == corridor());
  CHECK_FALSE(bench.document().can_undo());
  ui.editor.update(0);
  CHECK_FALSE(ui.editor.busy());
}

TEST_CASE("unsaved work survives until the question is answered, and a bad file") {
  Headless ui{Document(corridor())};
  place(ui.bench, "ogre", {0, 2});
  press(ui, "Ctrl+Q");
  CHECK(ui.dialog.kind == DialogKind::unsaved);
  press(ui, "Escape");
  CHECK_FALSE(ui.files.wants_to_quit);

  ui.dialog.show(DialogKind::open);
  ui.dialog.name = SHOVE_SOURCE_DIR "/LICENSE";
  ui.actions.defer([&] { ui.files.accept_file(); });
  ui.frame();
  CHECK(ui.dialog.error.find("LICENSE") != std::string::npos);
  ui.files.open_picked(DialogKind::open, {SHOVE_SOURCE_DIR "/editor/scenes/dungeon.json"});
  CHECK(ui.dialog.kind == DialogKind::unsaved);
  CHECK(shown(ui.bench, "ogre").position == Vec2{0, 2});
  ui.dialog.then();
  CHECK(file_name(ui.bench.document()) == "dungeon.json");
}

TEST_CASE("copies get names of their own, and a bad clipboard changes nothing") {
  Headless ui{Document(corridor())};
  Workbench& bench = ui.bench;
  arrive_at(bench, 30);
  bench.select(Selection({"ogre", "crate1"}));
  press(ui, "Ctrl+C");
  press(ui, "Ctrl+Shift+V");
  CHECK(bench.selection().names() == std::vector<std::string>{"ogre1", "crate3"});
  CHECK(shown(bench, "ogre1").position == shown(bench, "ogre").position);
  press(ui, "Ctrl+D");
  CHECK(bench.selection().names() == std::vector<std::string>{"ogre2", "crate4"});
  const Vec2 before = shown(bench, "ogre2").position;
  CHECK(before != shown(bench, "ogre").position);
  press(ui, "Up");
  CHECK(shown(bench, "ogre2").position.x == before.x);
  CHECK(shown(bench, "ogre2").position.y > before.y);

  const ScenePtr scene = bench.document().scene();
  ImGui::SetClipboardText("not a scene");
  press(ui, "Ctrl+V");
  CHECK(ui.actions.error.starts_with("clipboard"));
  CHECK(bench.document().scene() == scene);
}

TEST_CASE("resizing a turned box keeps its opposite side in place") {
  const BodyDef box{Box{{2, 1}}, {5, 5}, 90};
  const BodyDef wider = resized(box, {HandleKind::resize, {1, 0}}, {0.3F, 1}, 0.01F);
  CHECK(wider.shape == Shape{Box{{3, 1}}});
  CHECK(wider.position == Vec2{5, 5.5F});
  CHECK(resized(box, {HandleKind::resize, {1, 0}}, {0, -9}, 0.01F).shape == Shape{Box{{0.01F, 1}}});
}

TEST_CASE("no bar hides another, in the fewest lanes") {
  std::vector<Bar> bars{{4, 9}, {0, 5}, {1, 2}, {6, 7}, {4.5F, 4.6F}};
  CHECK(stack_in_lanes(bars, 0.1F) == 3);
  for (const Bar& a : bars) {
    for (const Bar& b : bars) {
      CHECK((&a == &b || a.lane != b.lane || a.right < b.left || b.right < a.left));
    }
  }
}

TEST_CASE("zooming keeps the point under the cursor") {
  Camera camera{{{10, 20}, {810, 620}}, {3, -2}, 40};
  const Vec2 before = camera.to_world({100, 500});
  camera.zoom(3, {100, 500});
  CHECK(length(camera.to_world({100, 500}) - before) < 1e-5F);
  CHECK(camera.scale == 120);
}

TEST_CASE("a command from the command line finds the grid as the window shows it") {
  Headless ui(Document(corridor()), {1600, 960}, "duplicate");
  ui.bench.select(Selection({"ogre"}));
  ui.frame();
  CHECK(shown(ui.bench, "ogre1").position == Vec2{0, -1});
}

}  // namespace
}  // namespace shove::editor
