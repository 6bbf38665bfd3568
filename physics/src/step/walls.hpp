#pragma once

#include <cstdint>

#include "broad/kept_pairs.hpp"

namespace shove::detail {

/// A wall takes no part in steps, so when one appears or changes this stands in for it: it wakes
/// the bodies around it, and ends its contacts with walls that it has left.
void announce_wall(State& state, std::uint32_t slot);

/// Call when a body's mass or velocity has changed.
inline void update_wall_status(State& state, KeptPairs& kept, std::uint32_t slot) {
  Body& body = state.bodies[slot];
  const bool wall = body.inverse_mass == 0 && is_zero(body.velocity);
  if (wall == body.wall) return;
  body.wall = wall;
  body.reach = grown(body.box(), skin_of(body));
  kept.refit(slot);
  if (wall) announce_wall(state, slot);
}

}  // namespace shove::detail
