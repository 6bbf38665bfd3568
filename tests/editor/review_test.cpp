// Reviewing a suite's failures.

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "scene/scratch.hpp"
#include "screen.hpp"
#include "ui/review.hpp"

namespace shove::editor {
namespace {

/// A body stays at the origin. File N expects it N units away at step 5, and half as far at step 9.
struct FailingFolder : shove::testing::Scratch {
  FailingFolder() {
    for (const int n : {2, 4, 1, 3}) {
      scene::Scene scene{.bodies = {{"a", {}}}};
      const Vec2 place{n, 0};
      scene.expect = {{9, scene::ExpectBody{"a", place / 2.0F}},
                      {5, scene::ExpectBody{"a", place}}};
      if (n == 1) scene.expect[0].check = scene::ExpectInside{"a", {place / 2.0F, place}};
      scene::write_file(file(n), (n == 2 ? "// Why.\n" : "") + scene::to_json(scene));
    }
    ui.suite.run(path().string());
    settle(ui, "show-suite");
  }

  [[nodiscard]] std::string file(int n) const {
    return (path() / (std::to_string(n) + ".json")).string();
  }
  [[nodiscard]] bool passes(int n) const { return scene::check(scene::load(file(n))).passed(); }
  [[nodiscard]] bool is_at(int n, int step) const {
    return ui.bench.document().path() == file(n) && ui.bench.step() == step;
  }
  void key(const char* shortcut) {
    press(ui, shortcut);
    settle(ui);
  }

  Desk ui;
};

}  // namespace

TEST_CASE_FIXTURE(FailingFolder,
                  "keys go through the failures by size, and accept an entry or a file") {
  const std::string before = scene::read_file(file(3));
  key("Ctrl+Down");
  CHECK(is_at(4, 5));
  CHECK(says("expected, off by 4"));
  key("Ctrl+Enter");
  CHECK((is_at(4, 9) && !passes(4) && !ui.bench.document().modified()));
  CHECK(ui.bench.scene() == scene::load(file(4)));
  key("Ctrl+Enter");
  CHECK((is_at(3, 5) && passes(4)));
  key("Ctrl+Shift+Enter");
  CHECK((is_at(2, 5) && passes(3)));
  key("Ctrl+Right");
  CHECK((is_at(1, 5) && !passes(2)));
  key("Ctrl+Up");
  CHECK(is_at(2, 9));
  key("Ctrl+Backspace");
  CHECK((is_at(3, 5) && scene::read_file(file(3)) == before));
  CHECK(ui.suite.count(SuiteCase::State::failed) == 3);
}

TEST_CASE_FIXTURE(FailingFolder,
                  "ticked files are accepted at once, keep their limits, and come back") {
  const std::string commented = scene::read_file(file(2));
  ui.editor.get<Review>().ticked = {file(1), file(2), file(4)};
  click_on(ui, "Ticked");
  settle(ui);
  CHECK((!passes(1) && passes(2) && !passes(3) && passes(4)));
  CHECK(says("Accepted 5 entries in 3 files"));
  CHECK(scene::read_file(file(2) + ".orig") == commented);
  scene::write_file(file(4), "changed since");
  key("Ctrl+Backspace");
  CHECK((scene::read_file(file(2)) == commented && scene::read_file(file(4)) == "changed since"));
  CHECK(says("has changed since it was accepted"));
}

TEST_CASE_FIXTURE(FailingFolder,
                  "nothing is accepted over unsaved edits, or into a file that has changed") {
  key("Ctrl+Down");
  place(ui.bench, "a", {1, 1});
  const std::string before = scene::read_file(file(4));
  key("Ctrl+Shift+Enter");
  CHECK((scene::read_file(file(4)) == before && says("has edits that are not saved")));
  key("Ctrl+Z");
  scene::write_file(file(4), before + "\n");
  key("Ctrl+Shift+Enter");
  CHECK((!passes(4) && says("has changed since it was checked")));
}

}  // namespace shove::editor
