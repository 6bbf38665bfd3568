// Slips of the hand that must not cost any work.

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>

#include "../scene/scratch.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// The editor on a saved test, which fails because the ogre does meet the crate.
struct OpenTest : testing::Scratch {
  OpenTest() {
    test.expect = {{150, scene::ExpectEvent{EventType::begin, "ogre", "crate0", 0}}};
    scene::save(test, file);
    ui.files.open_file(file);
    settle(ui, "show-expectations");
  }

  scene::Scene test = corridor();
  std::string file = path() / "case.json";
  Headless ui{Document{}};
};

TEST_CASE_FIXTURE(OpenTest,
                  "a shrunk scene is saved under another name, and recovered under none") {
  settle(ui, "simplify");
  place(ui.bench, "ogre", {-2, 0});
  Recovery(path() / "recovery").keep(ui.bench.document());
  CHECK(Recovery(path() / "recovery").find_orphan().value().original_path == "");

  ui.bench.undo();
  ui.bench.undo();
  press(ui, "Ctrl+S");
  CHECK(ui.dialog.kind == DialogKind::none);
  ui.bench.redo();
  press(ui, "Ctrl+S");
  REQUIRE(ui.dialog.kind == DialogKind::save_as);
  ui.files.accept_file();
  CHECK(scene::load(file) == test);
  CHECK(scene::load(path() / "case-shrunk.json").bodies.size() == 2);
  press(ui, "Ctrl+S");
  CHECK(ui.dialog.kind == DialogKind::none);
}

TEST_CASE_FIXTURE(OpenTest, "an edit that takes a body's expectations and script says so") {
  arrive_at(ui.bench, 20);
  place(ui.bench, "crate0", {0, 3});
  for (const auto& [step, command] : {std::pair(0, "delete"), {10, "delete"}, {0, "merge"}}) {
    arrive_at(ui.bench, step);
    ui.bench.select(Selection({"crate1", "crate0"}));
    settle(ui, command);
    CHECK(says("also dropped 1 expectation and 1 script entry"));
    settle(ui, "undo");
    CHECK_FALSE(says("also dropped"));
    CHECK(ui.bench.scene().expect == test.expect);
  }
  ui.actions.defer([&] { rename_bodies(ui.bench, {{"crate0", "box"}}); });
  settle(ui);
  CHECK(ui.actions.loss == "");
  ui.bench.select(Selection({"ball"}));
  settle(ui, "delete");
  CHECK(ui.actions.loss == "");
}

TEST_CASE_FIXTURE(OpenTest, "Ctrl+S in a field saves what was typed, unless that is refused") {
  ui.bench.select(Selection({"crate0"}));
  const auto type_and_save = [&](const char* mass) {
    click_on(ui, "Mass", {90, 0});
    ImGui::GetIO().AddInputCharactersUTF8(mass);
    ui.frame();
    press(ui, "Ctrl+S");
    settle(ui);
    return scene::load(file).bodies[1].def.mass;
  };
  CHECK(type_and_save("7") == 7);
  CHECK_FALSE(ui.bench.document().modified());
  CHECK(type_and_save("heavy") == 7);
  CHECK(says("heavy"));
}

TEST_CASE_FIXTURE(OpenTest, "a verdict moves no button, and the suite follows a saved file") {
  ui.suite.run(path());
  settle(ui);
  CHECK(ui.suite.count(SuiteCase::State::failed) == 1);
  const Vec2 save = place_of(ui, "Save the test");
  const Vec2 accept = place_of(ui, "Accept actual");
  click_on(ui, "Accept actual");
  settle(ui);
  CHECK((place_of(ui, "Save the test") == save && place_of(ui, "Accept actual") == accept));
  click_on(ui, "Save the test");
  settle(ui);
  CHECK(ui.suite.count(SuiteCase::State::passed) == 1);

  scene::write_file(file, "{");
  ui.persistence.update(1e3);
  settle(ui);
  CHECK(ui.suite.count(SuiteCase::State::unreadable) == 1);
}

TEST_CASE_FIXTURE(OpenTest,
                  "a double click does not answer the question that its first half asks") {
  for (const float mass : {2.0F, 3.0F}) {
    Document lost(corridor());
    scene::Scene edited = corridor();
    edited.bodies[1].def.mass = mass;
    lost.commit(edited, "");
    Recovery(path() / "recovery").keep(lost);
  }
  ui.persistence.restore_from(path());
  const Vec2 discard = place_of(ui, "Discard");
  drag_pixels(ui, discard, discard);
  drag_pixels(ui, discard, discard);
  REQUIRE(ui.dialog.kind == DialogKind::recover);
  press(ui, "Escape");

  settle(ui, "recover");
  press(ui, "Enter");
  CHECK(ui.bench.scene().bodies[1].def.mass > 1);
}

TEST_CASE("a copy for recovery that a kill left unfinished is cleared up") {
  const testing::Scratch root;
  std::filesystem::create_directory(root / "1");
  scene::write_file(root / "1/origin", "");
  CHECK_FALSE(Recovery(root.path()).find_orphan());
  CHECK(root.file_count() == 0);
}

}  // namespace
}  // namespace shove::editor
