#pragma once

#include <cmath>

#include "storage/state.hpp"

// What two bodies are to each other: layers, sensors, pair rules, door frames and switches.

namespace shove::detail {

/// The value that Body::filtered should have.
[[nodiscard]] bool is_filtered(const State& state, std::uint32_t slot);

[[nodiscard]] PairRole filtered_role(const State& state, std::uint32_t a, std::uint32_t b);

[[nodiscard]] inline PairRole role_by_sensors(const Body& a, const Body& b) {
  return a.sensor != b.sensor ? PairRole::sensor
         : a.sensor           ? PairRole::two_sensors
                              : PairRole::solid;
}

[[nodiscard]] inline PairRole role_of(const State& state, std::uint32_t a, std::uint32_t b) {
  const Body& body_a = state.bodies[a];
  const Body& body_b = state.bodies[b];
  if (body_a.filtered || body_b.filtered) return filtered_role(state, a, b);
  return role_by_sensors(body_a, body_b);
}

[[nodiscard]] inline bool ignore_each_other(const State& state, std::uint32_t a, std::uint32_t b) {
  return role_of(state, a, b) > PairRole::sensor;
}

[[nodiscard]] inline bool is_linked(const State& state, std::uint32_t a, std::uint32_t b,
                                    PairRule rule) {
  const auto is_free = [&](std::uint32_t slot) {
    return state.extras(slot).enabled && !state.is(slot, Options::attached);
  };
  return std::isfinite(rule.max_distance) && is_free(a) && is_free(b);
}

/// After a change to a body: ends the contacts that it may no longer have, and wakes the bodies
/// that are linked to it.
void refilter(State& state, std::uint32_t slot);

}  // namespace shove::detail
