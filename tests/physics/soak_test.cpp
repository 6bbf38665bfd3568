#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "physics/soak.hpp"

namespace shove::test {
namespace {

/// Up to this many bodies, jams are solved exactly.
constexpr std::size_t exact_bodies = 50;

void soak_seeds(const std::vector<int>& seeds, int steps, std::size_t bodies, bool characters) {
  SoakResult worst;
  for (const int seed : seeds) {
    CAPTURE(seed);
    const SoakResult result = soak_room(seed, steps, bodies, characters);
    CHECK_EQ(result.escapes, 0);
    CHECK_LE(result.wall_overlap, 0.01F);
    CHECK_EQ(result.changed_velocities, 0);
    CHECK_EQ(result.hindered_free_bodies, 0);
    CHECK_EQ(result.derailed_bodies, 0);
    CHECK_EQ(result.twin_differences, 0);
    CHECK_EQ(result.flipping_bodies, 0);
    // A belt carries at up to twice the speed, and as much again where it turns.
    CHECK_LE(result.steady_speed, characters ? 5 : 3);
    if (bodies <= exact_bodies) CHECK_LE(result.body_overlap, 0.01F);
    worst.wall_overlap = std::max(worst.wall_overlap, result.wall_overlap);
    worst.body_overlap = std::max(worst.body_overlap, result.body_overlap);
    worst.slowest_step_ms = std::max(worst.slowest_step_ms, result.slowest_step_ms);
  }
  MESSAGE("deepest, in widths: walls ", worst.wall_overlap, ", bodies ", worst.body_overlap,
          "; slowest step ", worst.slowest_step_ms, " ms");
}

void soak(int rooms, int steps, std::size_t bodies, bool characters = false) {
  std::vector<int> seeds(rooms);
  std::iota(seeds.begin(), seeds.end(), 0);
  soak_seeds(seeds, steps, bodies, characters);
}

void shoot(int shots) {
  for (int seed = 0; seed < shots; ++seed) {
    CAPTURE(seed);
    const SoakResult result = shoot_into_corner(seed);
    CHECK_EQ(result.escapes, 0);
    CHECK_LE(result.wall_overlap, 0.01F);
  }
}

TEST_CASE("short soak") { soak(40, 400, exact_bodies); }

TEST_CASE("short soak of crowds") { soak(4, 100, 1000); }

TEST_CASE("short soak of characters") {
  soak(20, 300, exact_bodies, true);
  soak(2, 100, 300, true);
}

TEST_CASE("soak of rooms that strain the damping and the projection") {
  soak_seeds({45, 263, 335, 679, 415, 691, 828, 129, 307, 325}, 600, exact_bodies, false);
  soak_seeds({52, 93, 138, 446, 455}, 600, exact_bodies, true);
  soak_seeds({11, 29, 50}, 400, 200, false);
  soak_seeds({22}, 400, 200, true);
}

TEST_CASE("fast steps into corners") { shoot(10000); }

TEST_CASE("long soak" * doctest::skip()) { soak(1000, 600, exact_bodies); }

TEST_CASE("long soak of crowds" * doctest::skip()) {
  soak(60, 400, 200);
  soak(20, 400, 1000);
}

TEST_CASE("long soak of characters" * doctest::skip()) {
  soak(500, 600, exact_bodies, true);
  soak(30, 400, 200, true);
  soak(2, 100, 1000, true);
}

TEST_CASE("long run of fast steps into corners" * doctest::skip()) { shoot(1000000); }

}  // namespace
}  // namespace shove::test
