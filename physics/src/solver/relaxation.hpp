#pragma once

#include "solver/island.hpp"

// Lines are straight where shapes are not, so a body in a hard jam can overshoot its resting place
// from side to side. Such a body is under-relaxed: it makes only a fraction of its move, which
// halves whenever the move turns back, and slowly grows again while it does not.

namespace shove::detail {

inline constexpr std::uint32_t levels_per_halving = 4;

struct SlowedBody {
  std::uint32_t slot = 0;
  float fraction = 1;
};

/// For the moves as they are. It appends the new levels, and the bodies
/// to slow. There are none to slow in an island whose input has changed.
void relax(const State& state, Frame& frame, const Island& island, Buffer<SlowedBody>& slowed);

}  // namespace shove::detail
