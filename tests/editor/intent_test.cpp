// Limits, edits from the start, sweeps, reach and small tests.

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "screen.hpp"
#include "testing/live_sweep.hpp"
#include "workbench/live_reach.hpp"

namespace shove::editor {
namespace {

/// The two touch, so in a second the crate goes 4 m / (m + 20) for a hero of mass m.
struct PushingHome : Desk {
  PushingHome()
      : Desk({{"hero", {Box{}, {0, 0}, 0, 5, {4, 0}}},
              {"crate", {Box{}, {1, 0}, 0, 20}},
              {"rock", {Disk{}, {-4, 3}}}}) {
    arrive_at(bench, 60);
    select({"crate"});
  }

  void expect_home() {
    settle(*this, "expect-box");
    drag({3, -1}, {6, 1});
    settle(*this);
  }
  void type_into(const char* label, const char* words) {
    const Vec2 at = leftmost_place_of(*this, label) + Vec2{90, 0};
    drag_pixels(*this, at, at);
    type_and_enter(*this, words);
    settle(*this);
  }
  [[nodiscard]] bool passes(std::size_t index) {
    return live.verdict(bench.scene(), index)->passed;
  }
};

}  // namespace

TEST_CASE_FIXTURE(PushingHome, "a box is drawn, its values are typed, and Accept leaves it alone") {
  expect_home();
  const scene::Expectation drawn = bench.scene().expect.at(0);
  CHECK(drawn == scene::Expectation{60, scene::ExpectInside{"crate", {{3, -1}, {6, 1}}}});
  CHECK(live.verdict(bench.scene(), 0)->error == doctest::Approx(1.2).epsilon(0.001));
  CHECK(says("outside, at"));
  settle(*this, "accept");
  CHECK(bench.scene().expect[0] == drawn);
  CHECK(says("never loosens a limit"));
  type_into("Min", "1.5");
  CHECK(passes(0));
  type_into("From step", "10");
  CHECK(live.verdict(bench.scene(), 0)->step == 10);
  CHECK_FALSE(passes(0));
}

TEST_CASE_FIXTURE(PushingHome,
                  "a limit is pinned just above the most so far, and rest is as meant") {
  settle(*this, "expect-speed");
  CHECK(std::get<scene::ExpectMaxSpeed>(bench.scene().expect.at(0).check).max_speed ==
        doctest::Approx(0.8).epsilon(0.002));
  select({"rock", "hero"});
  settle(*this, "expect-distance");
  settle(*this, "expect-rest");
  REQUIRE(bench.scene().expect.size() == 4);
  CHECK((passes(0) && passes(1) && passes(2) && !passes(3)));
  select({"hero"});
  settle(*this, "delete");
  settle(*this, "undo");
  CHECK(bench.scene().expect.size() == 4);
}

TEST_CASE_FIXTURE(PushingHome,
                  "an edit says that it joined the script, and can be made from the start") {
  select({"hero"});
  type_into("Mass", "20");
  CHECK((bench.scene().script.size() == 1 && bench.scene().bodies[0].def.mass == 5));
  CHECK(says("Mass joined the script at step 60"));
  click_on(*this, "Make it from the start");
  settle(*this);
  CHECK((bench.scene().script.empty() && bench.step() == 60));
  CHECK(shown(bench, "crate").position.x == doctest::Approx(3));

  click_on(*this, "the start");
  type_into("Velocity", "8");
  CHECK((bench.scene().script.empty() && bench.scene().bodies[0].def.velocity.x == 8));
  CHECK_FALSE(says("joined the script"));
  type_into("Position", "-3");
  CHECK((bench.scene().script.size() == 1 && bench.scene().bodies[0].def.position.x == 0));
  CHECK(says("since the run decides what it changed"));
}

TEST_CASE_FIXTURE(PushingHome, "a sweep outlasts its own number's edits, and follows the others") {
  LiveSweep& sweep = editor.get<LiveSweep>();
  CHECK_THROWS_WITH(sweep.start(bench.running_scene(), {"hero", "mass", 1, 50}),
                    doctest::Contains("needs a test"));
  expect_home();
  sweep.start(bench.running_scene(), {"hero", "mass", 10, 50});
  settle(*this);
  CHECK(sweep.result().passes.at(0)[0] == doctest::Approx(20).epsilon(0.002));
  click_on(*this, "End the sweep", {250, 27});
  CHECK_FALSE(sweep.busy());
  settle(*this);
  CHECK((sweep.value() > 20 && bench.scene().bodies[0].def.mass == sweep.value() && passes(0)));

  bench.edit("Mass", [](scene::Scene& scene, int) { scene.bodies[1].def.mass = 30; });
  settle(*this);
  CHECK(sweep.result().passes.at(0)[0] == doctest::Approx(30).epsilon(0.002));
  bench.edit("Remove", [](scene::Scene& scene, int) { scene.expect.clear(); });
  settle(*this);
  CHECK((sweep.variation() == nullptr && actions.error.empty()));
}

TEST_CASE_FIXTURE(PushingHome, "a small test keeps what affects the selection") {
  settle(*this, "isolate");
  dialog.first_step = 30;
  click_on(*this, "Make it");
  settle(*this);
  settle(*this);  // The result is checked in its turn.
  CHECK((bench.scene().bodies.size() == 2 && bench.step() == 30 && passes(0)));
  CHECK((bench.document().is_excerpt() && bench.selection().contains("crate")));
  bench.undo();
  CHECK(bench.scene().bodies.size() == 3);
}

TEST_CASE("reach follows the drag of a wall") {
  const auto wall = [](Vec2 size, Vec2 at) { return BodyDef{Box{size}, at, 0, infinite_mass}; };
  Desk ui({{"hero", {}},
           {"top", wall({7, 1}, {0, 3})},
           {"bottom", wall({7, 1}, {0, -3})},
           {"left", wall({1, 5}, {-3, 0})},
           {"gate", wall({1, 5}, {3, 0})},
           {"coin", {.position = {-6, 0}, .sensor = true}}});
  ui.select({"hero"});
  press(ui, "Shift+R");
  settle(ui);
  CHECK(says("hero is enclosed; 1 sensor out of reach."));
  settle(ui, "expect-enclosed");
  point_at(ui, {3, 0}, true);
  point_at(ui, {3, -1.6F}, true);
  settle(ui);
  CHECK(says("hero can leave the level: 1 leak."));
  point_at(ui, {3, -1.6F}, false);
  settle(ui, "next-finding");
  CHECK(length(ui.camera.centre - Vec2{3, 1.7F}) < 0.05F);
  CHECK_FALSE(ui.live.verdict(ui.bench.scene(), 0)->passed);
  ui.files.open(Document{});
  settle(ui);
  CHECK(ui.editor.get<LiveReach>().result() == nullptr);
}

TEST_CASE("there are fifteen tabs") {
  Desk ui;
  CHECK(ui.panes.panels_in(Pane::side).size() + ui.panes.panels_in(Pane::study).size() +
            ui.panes.panels_in(Pane::debug).size() ==
        15);
}

}  // namespace shove::editor
