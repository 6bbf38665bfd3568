// Menus, dialogs, fields and handles, worked with the mouse and read off the screen.

#include <csignal>

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <shove/scene/file.hpp>

#include "../scene/scratch.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "ui/files.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

/// While it lives, no file can grow beyond 64 bytes.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit tight{64, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_CASE("Escape closes a menu and does nothing else, and a shortcut closes it and acts") {
  Headless ui{Document(corridor())};
  ui.bench.select(Selection({"ogre"}));
  for (const char* keys : {"Escape", "B"}) {
    click_on(ui, "File");
    CHECK(shows(ui, "Gallery"));
    press(ui, keys);
    CHECK_FALSE(shows(ui, "Gallery"));
  }
  CHECK(ui.bench.selection().contains("ogre"));
  CHECK(ui.toolbox.holds("box"));
}

TEST_CASE("Open recent opens a file of any name, and names one that has gone") {
  const testing::Scratch folder;
  const std::string odd = folder / "%s##odd.json";
  scene::save(corridor(), odd);
  Headless ui{Document{}};
  ui.preferences.recent = {odd, folder / "gone.json"};
  const auto open_recent = [&](const char* name) {
    click_on(ui, "File");
    click_on(ui, "Open recent");
    click_on(ui, name);
  };
  open_recent("%s##odd.json");
  CHECK_FALSE(shows(ui, "Gallery"));
  open_recent("gone.json");
  CHECK(ui.actions.error.find("gone.json") != std::string::npos);
  CHECK(ui.bench.document().path() == odd);
}

TEST_CASE("a failed save on the way out keeps the file and the work, and offers another place") {
  const testing::Scratch folder;
  const std::string path = folder / "scene.json";
  scene::save(corridor(), path);
  Headless ui{Document(corridor(), path)};
  place(ui.bench, "ogre", {0, 2});
  {
    const FullDisk full;
    press(ui, "Ctrl+S");
    press(ui, "Ctrl+Q");
    press(ui, "Enter");
  }
  CHECK(ui.dialog.error.starts_with(path + ": cannot write"));
  CHECK_FALSE(ui.files.wants_to_quit);
  CHECK(scene::load(path) == corridor());
  CHECK(folder.file_count() == 1);
  click_on(ui, "Save as…");
  ui.dialog.name = "elsewhere";
  ui.files.accept_file();
  CHECK(scene::load(folder / "elsewhere.json") == ui.bench.scene());
  CHECK(ui.actions.error == "");
  CHECK(ui.files.wants_to_quit);
}

TEST_CASE("saving asks before it drops a file's comments, and keeps a copy") {
  const testing::Scratch folder;
  const std::string path = folder / "scene.json";
  const std::string typed = "// A note.\n" + scene::to_json(corridor());
  scene::write_file(path, typed);
  Headless ui{Document(corridor(), path)};
  press(ui, "Ctrl+S");
  press(ui, "Enter");
  CHECK(scene::read_file(path) == typed);
  click_on(ui, "Replace");
  CHECK(scene::read_file(path) == scene::to_json(corridor()));
  CHECK(scene::read_file(path + ".orig") == typed);
  CHECK(ui.actions.notice.ends_with("scene.json.orig."));

  scene::write_file(folder / "other.json", typed);
  press(ui, "Ctrl+T");
  ui.dialog.name = "other.json";
  ui.files.accept_file();
  ui.files.accept_file();
  CHECK(scene::read_file(folder / "other.json.orig") == typed);
}

TEST_CASE("Save as test keeps what was pinned, with the script that it needs") {
  const testing::Scratch folder;
  Headless ui{Document(corridor())};
  arrive_at(ui.bench, 20);
  place(ui.bench, "ogre", {0, -3});
  arrive_at(ui.bench, 40);
  settle(ui, "pin-pose");
  arrive_at(ui.bench, 10);
  press(ui, "Ctrl+T");
  ui.dialog.name = folder / "test.json";
  ui.files.accept_file();
  const scene::Scene test = scene::load(folder / "test.json");
  CHECK(test.expect.front() == ui.bench.scene().expect.at(0));
  CHECK(test.expect.back().step == 10);
  CHECK(scene::check(test).failures() == "");
}

TEST_CASE("a typed tolerance turns a failure into a pass, and a bad one changes nothing") {
  scene::Scene scene{.bodies = {{"crate", {Box{}}}}};
  scene.expect.push_back({1, scene::ExpectBody{"crate", Vec2{0.5F, 0}}, 0.125F});
  Headless ui{Document(scene)};
  settle(ui, "show-expectations");
  CHECK(shows(ui, "1 failed"));
  for (const char* bad : {"wide", "-1"}) {
    ui.actions.error.clear();
    click_on(ui, "0.125");
    type_and_enter(ui, bad);
    CHECK(ui.actions.error != "");
    CHECK(ui.bench.scene() == scene);
  }
  click_on(ui, "0.125");
  type_and_enter(ui, "0.6");
  settle(ui);
  CHECK(ui.bench.scene().expect[0].within == 0.6F);
  CHECK(shows(ui, "1 passed"));
}

TEST_CASE("dragging a key on the timeline moves its script, as one undo step") {
  Headless ui{Document(corridor())};
  Workbench& bench = ui.bench;
  arrive_at(bench, 140);
  place(bench, "ogre", {0, -3});
  arrive_at(bench, 0);
  // Each number stands just right of its tick, and the keys' lane just below.
  const auto tick = [&](const char* step) {
    const Aabb number = find_words(ui, step).value();
    return Vec2{number.min.x - 4, number.max.y + 14};
  };
  drag_pixels(ui, tick("140"), tick("180"));
  CHECK(bench.scene().script.at(0).step == 180);
  CHECK(bench.step() == 0);
  bench.undo();
  CHECK(bench.scene().script.at(0).step == 140);
}

TEST_CASE("the angle switch snaps the rotation handle to 15 degrees") {
  Desk desk({{"crate", {Box{{2, 2}}}}});
  desk.select({"crate"});
  desk.drag({0, 1.48F}, rotated({0, 4}, 40));
  CHECK(shown(desk.bench, "crate").angle == 40);
  press(desk, "Ctrl+Z");
  click_on(desk, "Snap", {90, 0});
  CHECK(desk.snapping.angle);
  desk.drag({0, 1.48F}, rotated({0, 4}, 40));
  CHECK(shown(desk.bench, "crate").angle == 45);
}

TEST_CASE("the spin handle winds past half a turn without reversing") {
  BodyDef def{Box{{3, 4}}};
  def.angular_velocity = 90 / arrow_seconds;
  Desk desk({{"fan", def}});
  desk.select({"fan"});
  desk.snapping.angle = true;
  for (const float degrees : {90.F, 150.F, 210.F, 300.F})
    point_at(desk, rotated({spin_radius(def), 0}, degrees), true);
  CHECK(shown(desk.bench, "fan").angular_velocity == 300 / arrow_seconds);
}

TEST_CASE("a polygon's corner follows the pointer for as long as the shape stays convex") {
  Desk desk({{"rock", {Polygon{{{-2, -1}, {2, -1}, {2, 2}, {-2, 2}}}}}});
  desk.select({"rock"});
  desk.snapping.grid = true;
  for (const Vec2 at : {Vec2{2, 2}, Vec2{3, 3}, Vec2{-1, 0}}) point_at(desk, at, true);
  CHECK(shows(desk, "it must stay convex"));
  point_at(desk, {-1, 0}, false);
  CHECK(desk.actions.error == "");
  CHECK(shown(desk.bench, "rock").shape == Shape{Polygon{{{-2, -1}, {2, -1}, {3, 3}, {-2, 2}}}});
}

TEST_CASE("no name tag covers the rotation handle, at any angle") {
  for (const float angle : {0.F, 20.F, 180.F}) {
    for (const float side : {-1.F, 1.F}) {
      Desk desk({{"crate", {Box{{2, 2}}, {0, 0}, angle}}, {"ball", {Disk{}, {0, 4 * side}}}});
      press(desk, "8");
      desk.select({"crate"});
      const Aabb tag = find_words(desk, "crate").value();
      const Camera& camera = desk.camera;
      REQUIRE(overlaps(tag, camera.screen));
      CHECK_FALSE(
          overlaps(grown(tag, 4), box_between(camera.to_screen(rotated({0, 1}, angle)),
                                              camera.to_screen(rotated({0, 1.48F}, angle)))));
    }
  }
}

TEST_CASE("the Traits tab edits layers, and a sensor is dotted") {
  Desk desk({{"trap", {Box{}}}});
  desk.select({"trap"});
  settle(desk, "show-traits");
  click_on(desk, "Sensor");
  CHECK(desk.scenery.batch.instances.at(0).hatch < 0);
  click_on(desk, "Layers", {120, 0});
  click_on(desk, "32");
  CHECK(shown(desk.bench, "trap").layers == 0x80000001U);
  click_on(desk, "None");
  CHECK(shown(desk.bench, "trap").layers == 0);
}

TEST_CASE("a break is marked in the step in which it happens") {
  BodyDef pot{Disk{}, {1.05F, 0}};
  pot.strength = 5;
  Desk desk({{"ogre", {Disk{}, {0, 0}, 0, 100, {6, 0}}}, {"pot", pot}});
  CHECK_FALSE(shows(desk, "pot broke"));
  press(desk, ".");
  CHECK(shows(desk, "pot broke"));
}

TEST_CASE("a shrink that is cancelled leaves the scene alone, even if it has just finished") {
  scene::Scene scene = corridor();
  scene.expect.push_back({150, scene::ExpectEvent{EventType::begin, "ogre", "crate0", 0}});
  Headless ui{Document(scene)};
  settle(ui);
  ui.commands.find("shrink").action(ui.editor.get<Services>());
  ui.draw();
  CHECK(shows(ui, "Good enough"));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  press(ui, "Escape");
  settle(ui);
  CHECK(ui.bench.scene() == scene);
}

TEST_CASE("a drag in a large scene shows at once, and ends as the same edit made directly") {
  scene::Scene scene = corridor();
  scene.settings.bounds.reset();
  for (std::size_t n = 0; n < live_trace_limit; ++n)
    scene.bodies.push_back({"far" + std::to_string(n), {Disk{}, Vec2(2 * n, 50)}});
  for (const int step : {0, 2}) {
    Workbench dragged{Document(scene)};
    Workbench direct{Document(scene)};
    for (Workbench* bench : {&dragged, &direct}) {
      arrive_at(*bench, step);
      place(*bench, "ball", {0, 3});
    }
    const ScenePtr before = dragged.document().scene();
    place(direct, "ogre", {0, 0.25F});
    dragged.select(Selection({"ogre"}));
    for (const bool kept : {false, true}) {
      dragged.begin_gesture();
      for (const Vec2 at : {Vec2{9, 9}, Vec2{0, 0.25F}})
        dragged.edit_selection("Move", [&](scene::Body& body) { body.def.position = at; });
      CHECK(dragged.document().scene() == before);
      CHECK(shown(dragged, "ogre") == shown(direct, "ogre"));
      CHECK(dragged.frame().mtvs.size() == 1);
      kept ? dragged.end_gesture() : dragged.cancel_gesture();
      CHECK(dragged.scene() == (kept ? direct.scene() : *before));
    }
    dragged.undo();
    CHECK(dragged.document().scene() == before);
  }
}

TEST_CASE("Enter gives the shown value to all of a selection, and leaves one body exact") {
  Desk desk({{"a", {Box{}, {1.2345678F, 0}, 0, 77}}, {"b", {Box{}, {3, 0}, 0, 5}}});
  desk.select({"a"});
  click_on(desk, "Position", {80, 0});
  type_and_enter(desk, "");
  CHECK_FALSE(desk.bench.document().modified());
  desk.select({"a", "b"});
  click_on(desk, "Mass", {90, 0});
  type_and_enter(desk, "77");
  CHECK(shown(desk.bench, "b").mass == 77);
}

TEST_CASE("in a narrow window, tabs wrap and no shortcut is cut off") {
  Headless ui(Document(corridor()), {640, 960});
  ImGui::NewFrame();
  ImGui::SetNextWindowSize({200, 200});
  ImGui::Begin("narrow");
  int tab = 0;
  tabs({"Minkowski", "Expectations", "Suite", "Script", "Probe", "Map"}, tab);
  CHECK(ImGui::GetCursorPosY() > 3 * ImGui::GetFrameHeight());
  ImGui::End();
  ImGui::Render();
  press(ui, "F1");
  CHECK(place_of(ui, "Export the view as PNG…").x < 640);
}

TEST_CASE("a setting that counts refuses a fraction") {
  Desk desk;
  settle(desk, "show-settings");
  click_on(desk, "Iterations", {120, 0});
  type_and_enter(desk, "2.5");
  CHECK(desk.actions.error.starts_with("Iterations: \"2.5\" is not a whole number"));
  CHECK_FALSE(desk.bench.document().modified());
}

}  // namespace
}  // namespace shove::editor
