#include <doctest/doctest.h>

#include <algorithm>

#include "physics/soak.hpp"

namespace shove::test {
namespace {

/// Up to this many bodies, the core is 1% of a width.
constexpr std::size_t few_bodies = 50;

/// `--rand-seed=N` runs other rooms.
void soak(unsigned rooms, const SoakPlan& plan,
          unsigned first = doctest::getContextOptions()->rand_seed) {
  SoakResult worst;
  for (unsigned seed = first; seed < first + rooms; ++seed) {
    CAPTURE(seed);
    const SoakResult result = soak_room(seed, plan);
    CHECK_EQ(result.escapes, 0);
    CHECK_LE(result.wall_overlap, 0.01F);
    CHECK_LE(result.body_overlap, plan.bodies <= few_bodies ? 0.01F : 0.125F);
    CHECK_LE(result.link_stretch, 0.02F);
    CHECK_EQ(result.changed_velocities, 0);
    CHECK_EQ(result.hindered_free_bodies, 0);
    CHECK_EQ(result.derailed_bodies, 0);
    CHECK_EQ(result.twin_differences, 0);
    if (plan.games_ranges) {
      CHECK_EQ(result.flipping_bodies, 0);
      CHECK_LE(result.unrest, most_unrest);
      // A belt carries at up to twice the speed, and as much again where it turns.
      CHECK_LE(result.steady_speed, plan.characters ? 5 : 1);
    }
    worst.wall_overlap = std::max(worst.wall_overlap, result.wall_overlap);
    worst.body_overlap = std::max(worst.body_overlap, result.body_overlap);
    worst.unrest = std::max(worst.unrest, result.unrest);
    worst.slowest_step_ms = std::max(worst.slowest_step_ms, result.slowest_step_ms);
  }
  MESSAGE("deepest, in widths: walls ", worst.wall_overlap, ", bodies ", worst.body_overlap,
          "; unrest ", worst.unrest, "; slowest step ", worst.slowest_step_ms, " ms");
}

void shoot(unsigned shots, unsigned first = doctest::getContextOptions()->rand_seed) {
  for (unsigned seed = first; seed < first + shots; ++seed) {
    CAPTURE(seed);
    const SoakResult result = shoot_into_corner(seed);
    CHECK_EQ(result.escapes, 0);
    CHECK_LE(result.wall_overlap, 0.01F);
  }
}

TEST_CASE("short soak") { soak(40, {400, few_bodies}); }

TEST_CASE("short soak of crowds") {
  soak(4, {200, 200});
  soak(2, {100, 1000});
}

TEST_CASE("short soak of characters") {
  soak(20, {300, few_bodies, true});
  soak(2, {100, 300, true});
}

TEST_CASE("short soak in games' ranges") {
  soak(20, {.steps = 100, .bodies = few_bodies, .games_ranges = true});
  soak(2, {.steps = 100, .bodies = 200, .games_ranges = true});
}

TEST_CASE("a thin blade that is fast for its width comes to rest against walls and crates") {
  for (const unsigned seed : {50454, 60026})
    soak(1, {.steps = 200, .bodies = few_bodies, .games_ranges = true}, seed);
}

TEST_CASE("a small crowd of very uneven masses does not boil") {
  for (const unsigned seed : {83, 111, 50181, 50435})
    soak(1, {.steps = 200, .bodies = few_bodies, .games_ranges = true}, seed);
}

TEST_CASE("fast steps into corners") { shoot(10000); }

TEST_CASE("a fast body that turns does not thread the seam of a thin wall") { shoot(1, 118631); }

TEST_CASE("a fast body whose face is nearly flat on a row of tiles does not sink into them") {
  for (const unsigned seed : {306337, 594172, 634173}) shoot(1, seed);
}

TEST_CASE("long soak" * doctest::skip()) { soak(1000, {600, few_bodies}); }

TEST_CASE("long soak of crowds" * doctest::skip()) {
  soak(60, {400, 200});
  soak(20, {400, 1000});
}

TEST_CASE("long soak of characters" * doctest::skip()) {
  soak(500, {600, few_bodies, true});
  soak(30, {400, 200, true});
  soak(2, {100, 1000, true});
}

TEST_CASE("long soak in games' ranges" * doctest::skip()) {
  soak(200, {.steps = 200, .bodies = few_bodies, .games_ranges = true});
  soak(20, {.steps = 100, .bodies = 200, .games_ranges = true});
}

TEST_CASE("long run of fast steps into corners" * doctest::skip()) { shoot(1000000); }

}  // namespace
}  // namespace shove::test
