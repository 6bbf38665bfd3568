// Expectations, suites, and keeping work safe on disk.

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>

#include "../scene/scratch.hpp"
#include "fixtures.hpp"
#include "headless.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

scene::Scene failing() {
  scene::Scene scene = corridor();
  scene.expect.push_back({150, scene::ExpectEvent{EventType::begin, "ogre", "crate0", 0}});
  return scene;
}

TEST_CASE("each pin passes, fails once the scene changes, and passes when accepted") {
  Headless ui{Document(corridor())};
  Workbench& bench = ui.bench;
  arrive_at(bench, 150);
  bench.select(Selection({"ogre", "crate0"}));
  for (const char* id : {"pin-pose", "pin-mtv", "pin-events", "pin-overlap"}) {
    const std::size_t before = bench.scene().expect.size();
    settle(ui, id);
    const ScenePtr once = bench.document().scene();
    CHECK(once->expect.size() > before);
    settle(ui, id);
    CHECK(bench.document().scene() == once);
  }
  CHECK(scene::check(bench.scene()).failures() == "");
  CHECK(ui.live.verdict(bench.scene(), 0)->passed);
  arrive_at(bench, 0);
  place(bench, "ogre", {-1, -3});
  bench.go_to(150);
  settle(ui);
  CHECK_FALSE(ui.live.verdict(bench.scene(), 0)->passed);
  settle(ui, "accept");
  CHECK(scene::check(bench.scene()).failures() == "");
}

TEST_CASE("a suite finds its failures, which open at their step and shrink") {
  const testing::Scratch folder;
  scene::Scene good = failing();
  good.expect[0].step = 1;
  scene::save(failing(), folder / "a.json");
  scene::save(good, folder / "b.json");
  scene::write_file(folder / "c.json", "{");
  Headless ui{Document{}};
  ui.files.open_picked(DialogKind::open, {folder.path()});
  settle(ui);
  CHECK(ui.suite.count(SuiteCase::State::passed) == 1);
  CHECK(ui.suite.count(SuiteCase::State::failed) == 1);
  CHECK(ui.suite.count(SuiteCase::State::unreadable) == 1);
  const SuiteCase first = ui.suite.cases().at(0);
  ui.files.open_file(first.path, first.step, first.bodies);
  settle(ui);
  CHECK(ui.bench.step() == 150);
  CHECK(ui.bench.selection().names() == std::vector<std::string>{"ogre", "crate0"});
  settle(ui, "shrink");
  CHECK(ui.bench.scene().caveat.empty());  // What may bear on the count has stayed.
  CHECK_FALSE(scene::check(ui.bench.scene()).failures().empty());
  if (ui.bench.scene() != failing()) ui.bench.undo();
  settle(ui, "simplify");
  CHECK(ui.bench.scene().bodies.size() == 2);
  ui.bench.undo();
  CHECK(ui.bench.scene() == failing());
}

TEST_CASE("unsaved work is offered once its editor is gone, until it is saved") {
  const testing::Scratch folder;
  const std::string root = folder / "recovery";
  Document document(corridor(), folder / "scene.json");
  document.commit(failing(), "");
  {
    Recovery alive(root);
    alive.keep(document);
    CHECK_FALSE(Recovery(root).find_orphan());
  }
  Recovery next(root);
  CHECK(next.find_orphan().value().original_path == document.path());
  Document recovered = next.recover();
  CHECK(*recovered.scene() == failing());
  CHECK(recovered.modified());
  recovered.save(recovered.path());
  next.keep(recovered);
  CHECK(std::filesystem::is_empty(root));
}

TEST_CASE("a change on disk is reloaded if nothing is lost, and otherwise asked about") {
  const testing::Scratch folder;
  const std::string path = folder / "scene.json";
  scene::save(corridor(), path);
  Headless ui{Document(corridor(), path)};
  scene::save(failing(), path);
  CHECK(ui.persistence.update(1e3));
  CHECK(ui.bench.scene() == failing());
  CHECK_FALSE(ui.bench.document().modified());

  place(ui.bench, "ogre", {0, 2});
  scene::write_file(path, "theirs");
  ui.persistence.update(2e3);
  CHECK(ui.files.conflict);
  settle(ui, "save");
  CHECK(ui.dialog.kind == DialogKind::overwrite);
  CHECK(scene::read_file(path) == "theirs");
  press(ui, "Escape");
  settle(ui, "reload");
  CHECK(shown(ui.bench, "ogre").position == Vec2{0, 2});
  settle(ui, "keep-mine");
  settle(ui, "save");
  CHECK(scene::load(path) == ui.bench.scene());

  place(ui.bench, "ogre", {0, 3});
  std::filesystem::remove_all(folder.path());
  settle(ui, "save");
  CHECK(ui.actions.error.find("Nothing is lost") != std::string::npos);
  CHECK(ui.bench.document().modified());
}

TEST_CASE("the layout and recent files are remembered, and a damaged record is ignored") {
  const testing::Scratch folder;
  const std::string demo = SHOVE_SOURCE_DIR "/editor/scenes/dungeon.json";
  scene::write_file(folder / "editor.json", R"({"values": [1)");
  {
    Headless first{Document(corridor(), demo)};
    first.persistence.restore_from(folder.path());
    first.panes.layout.left = 333;
    first.snapping.grid = true;
    press(first, "4");
    first.persistence.shut_down();
  }

  Headless second{Document{}};
  second.persistence.restore_from(folder.path());
  CHECK(second.panes.layout.left == 333);
  CHECK(second.snapping.grid);
  CHECK(second.commands.checked(second.commands.find("boxes")));
  CHECK(second.preferences.recent == std::vector{demo});
}

TEST_CASE("recovered work knows that its file has changed since the crash") {
  const testing::Scratch folder;
  const std::string path = folder / "scene.json";
  for (const int hours : {-1, 1}) {
    scene::save(corridor(), path);
    Document document(corridor(), path);
    document.commit(failing(), "");
    Recovery(folder / "recovery").keep(document);
    std::filesystem::last_write_time(
        path, std::filesystem::last_write_time(path) + std::chrono::hours(hours));
    Recovery next(folder / "recovery");
    REQUIRE(next.find_orphan());
    CHECK(next.recover().changed_on_disk() == (hours > 0));
    next.forget();
  }
}

TEST_CASE("Save as starts beside the open file, or as near as still exists") {
  const testing::Scratch folder;
  const std::filesystem::path root = std::filesystem::canonical(folder.path());
  std::filesystem::create_directory(root / "levels");
  scene::save(corridor(), root / "levels/a.json");
  Headless ui{Document{}};
  ui.dialog.show(DialogKind::save_as);
  ui.files.open_picked(DialogKind::open, {root / "levels/a.json"});
  ui.dialog.show(DialogKind::save_as);
  CHECK(ui.dialog.folder == (root / "levels").string());
  std::filesystem::remove_all(root / "levels");
  ui.dialog.show(DialogKind::save_as);
  ui.dialog.name = "level 1.5";
  ui.files.accept_file();
  CHECK(scene::load(root / "level 1.5.json") == corridor());
}

}  // namespace
}  // namespace shove::editor
