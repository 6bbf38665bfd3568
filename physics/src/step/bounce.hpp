#pragma once

#include "storage/frame.hpp"

namespace shove::detail {

/// What a bounce adds to a body's velocity, in closing speeds.
[[nodiscard]] inline float restitution_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return 1 + std::max(state.details[a].bounce, state.details[b].bounce);
}

/// A constraint that pushes, with the normal at which its bodies first touched.
[[nodiscard]] Press press_of(const State& state, std::uint32_t id);

/// Changes velocities for the step's pushes, once the bodies have their new positions.
void bounce_pairs(State& state, const Frame& frame);

}  // namespace shove::detail
