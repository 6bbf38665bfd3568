#pragma once

#include "step/constraints.hpp"
#include "step/roles.hpp"

#include <cstdint>

#include "broad/pair_cache.hpp"
#include "broad/pair_lists.hpp"

namespace shove::detail {

/// A wall takes no part in steps, so when one appears or changes this stands in for it: it wakes
/// the bodies around it, and ends its contacts with walls that it has left.
void announce_wall(State& state, std::uint32_t slot);

/// Nothing can move it, and it does not move by itself.
[[nodiscard]] inline bool stands_as_wall(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  if (!body.filtered) return body.inverse_mass == 0 && !body.turning && is_zero(body.velocity);
  const Extras& extras = state.extras(slot);
  if (!extras.enabled || (extras.hinge && extras.hinge->locked)) return true;
  return body.inverse_mass == 0 && !body.turning && (is_zero(body.velocity) || extras.hinge);
}

/// Call when anything that stands_as_wall reads has changed.
inline void update_wall_status(State& state, PairCache& cache, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const bool wall = stands_as_wall(state, slot);
  if (wall == body.wall) return;
  cache.set_roaming(slot, false);
  remove_constraints_of(state, slot);
  state.set_wall(slot, wall);
  state.set_core(slot, 0);
  state.set_at_rest(slot);
  state.swept_boxes[slot] = resting_box(body);
  cache.refit(slot);
  watch_pairs_of(state, slot);
  if (!wall && state.uses(Options::one_way)) refilter(state, slot);
  if (!wall) return;
  state.wake(slot);
  announce_wall(state, slot);
}

}  // namespace shove::detail
