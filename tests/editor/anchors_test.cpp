// Links that are tied off their bodies' centres.

#include <doctest/doctest.h>

#include "document/anchors.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "workbench/building.hpp"
#include "workbench/explainer.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// The cart is turned, and its anchor is at (2, 1) in the world.
struct Towing : Desk {
  Towing() : Desk({{"horse", {Disk{0.5F}, {-2, 0}}}, {"cart", {Box{{2, 1}}, {2, 0}, 90}}}) {
    bench.edit("Link", [](scene::Scene& scene, int) {
      scene.pairs = {{"horse", "cart", {true, 5, {Vec2{0.5F, 0}, Vec2{1, 0}}}}};
    });
    select({"cart", "horse"});
    settle(*this, "show-pair");
  }

  [[nodiscard]] PairRule rule(const char* a = "horse", const char* b = "cart") {
    const scene::Runner& runner = bench.present();
    return runner.world().pair_rule(runner.find(a), runner.find(b));
  }
  [[nodiscard]] Vec2 cart_anchor() {
    return anchor_in_world(shown(bench, "cart").pose(), rule().anchors[1]);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Towing, "an anchor is dragged in one undo step, and typed in the Pair tab") {
  point_at(*this, {2, 1}, true);
  point_at(*this, {2.2F, 0.6F}, true);
  point_at(*this, {1.5F, -0.8F}, true);
  point_at(*this, {1.5F, -0.8F}, false);
  CHECK(length(rule().anchors[1] - Vec2{-0.8F, 0.5F}) < 0.03F);
  CHECK((rule().anchors[0] == Vec2{0.5F, 0} && rule().max_distance == 5));
  CHECK(shown(bench, "cart").position == Vec2{2, 0});
  bench.undo();
  CHECK(rule().anchors[1] == Vec2{1, 0});

  click_on(*this, "Anchor 2", {80, 0});
  type_and_enter(*this, "-0.25");
  CHECK(rule().anchors == std::array{Vec2{-0.25F, 0}, Vec2{1, 0}});
}

TEST_CASE_FIXTURE(Towing, "anchors follow a mirror, a new size, a copy and a merge") {
  mirror_selection(bench, 0);
  CHECK(rule().anchors == std::array{Vec2{-0.5F, 0}, Vec2{-1, 0}});
  CHECK(cart_anchor() == Vec2{-2, 1});
  bench.undo();
  CHECK((cart_anchor() == Vec2{2, 1} && bench.undo_label() == "Link"));

  chain_selection(bench);
  CHECK(rule().max_distance == doctest::Approx(length(Vec2{3.5F, 1})));
  add_copies(bench, "Copy", selected_part(bench), std::array{RigidMove{{0, 5}}});
  CHECK(rule("horse1", "cart1") == rule());

  select({"cart"});
  arrive_at(bench, 3);
  bench.edits_from_start = true;
  bench.edit_selection("Size", [](scene::Body& body) { body.def.shape = Box{{3, 1}}; });
  CHECK(bench.scene().script.empty());
  arrive_at(bench, 0);
  CHECK(cart_anchor() == Vec2{2, 1.5F});

  select({"cart", "cart1"});
  merge_selection(bench);
  CHECK(length(cart_anchor() - Vec2{2, 1.5F}) < 1e-5F);
}

TEST_CASE("Why gives the turn of a pull at an anchor to the body that pulls") {
  scene::Scene scene{.bodies = {{"horse", {Disk{}, {-3, 0.5F}, 0, 50, {-1, 0}}},
                                {"cart", {.shape = Box{{2, 1}}, .turns = true}}}};
  scene.pairs = {{"horse", "cart", {true, 2, {Vec2{0, 0}, Vec2{-1, 0.5F}}}}};
  Workbench bench{Document(scene)};
  arrive_at(bench, 3);
  bench.select(Selection({"cart"}));
  Explainer explainer(bench);
  const Explanation& why = explainer.findings().motion.value();
  const auto pull =
      std::ranges::find(why.by_neighbour, bench.present().find("horse"), &Total::other);
  REQUIRE(pull != why.by_neighbour.end());
  CHECK(why.turn > 0.1F);
  CHECK(pull->turn == doctest::Approx(why.turn).epsilon(0.05));
}

}  // namespace shove::editor
