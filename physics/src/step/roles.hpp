#pragma once

#include <cmath>

#include "storage/frame.hpp"

// What two bodies are to each other: layers, sensors, pair rules, door frames and switches.

namespace shove::detail {

/// The value that Body::filtered should have.
[[nodiscard]] bool is_filtered(const State& state, std::uint32_t slot);

[[nodiscard]] Role filtered_role(const State& state, std::uint32_t a, std::uint32_t b);

/// Never Role::link.
[[nodiscard]] inline Role role_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return state.bodies[a].filtered || state.bodies[b].filtered ? filtered_role(state, a, b)
                                                              : Role::solid;
}

[[nodiscard]] inline bool is_present(const State& state, std::uint32_t slot) {
  return state.extras(slot).enabled && !state.bodies[slot].broken;
}

[[nodiscard]] inline bool is_linked(const State& state, std::uint32_t a, std::uint32_t b,
                                    PairRule rule) {
  return std::isfinite(rule.max_distance) && is_present(state, a) && is_present(state, b);
}

/// After a change to a body: ends the contacts that it may no longer have, and wakes the bodies
/// that are linked to it.
void refilter(State& state, std::uint32_t slot);

}  // namespace shove::detail
