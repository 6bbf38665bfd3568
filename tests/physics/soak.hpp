#pragma once

#include <cstdint>

namespace shove::test {

struct SoakResult {
  int escapes = 0;
  /// The deepest at the end of any step, as a fraction of the body's width.
  float wall_overlap = 0;
  float body_overlap = 0;  ///< Likewise between two bodies, of the narrower.
};

/// Drives random bodies about one random closed room.
[[nodiscard]] SoakResult soak_room(std::uint64_t seed, int steps);

}  // namespace shove::test
