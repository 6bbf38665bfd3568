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

TEST_CASE("long soak" * doctest::skip()) { soak(1000, 1000); }

}  // namespace
}  // namespace shove::test
