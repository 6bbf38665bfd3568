#include <doctest/doctest.h>

#include <algorithm>

#include "physics/soak.hpp"

namespace shove::test {
namespace {

void soak(int rooms, int steps) {
  SoakResult worst;
  for (int seed = 0; seed < rooms; ++seed) {
    CAPTURE(seed);
    const SoakResult result = soak_room(seed, steps);
    CHECK_EQ(result.escapes, 0);
    CHECK_LE(result.wall_overlap, 0.01F);
    CHECK_LE(result.body_overlap, 0.01F);
    worst.wall_overlap = std::max(worst.wall_overlap, result.wall_overlap);
    worst.body_overlap = std::max(worst.body_overlap, result.body_overlap);
  }
  MESSAGE("deepest, in widths: walls ", worst.wall_overlap, ", bodies ", worst.body_overlap);
}

TEST_CASE("short soak") { soak(40, 500); }

// In this room a wedge drives a body a whole width along a wall, whose line is then all but
// redrawn.
TEST_CASE("a line that is not solved again stays as it was solved") {
  CHECK_LE(soak_room(764, 170).body_overlap, 0.002F);
}

TEST_CASE("long soak" * doctest::skip()) { soak(2000, 1000); }

}  // namespace
}  // namespace shove::test
