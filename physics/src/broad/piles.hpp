#pragma once

#include "storage/state.hpp"

// Where dozens of bodies are put on one spot, each overlaps all the others, and their pairs would
// cost the square of their number. So two bodies that both stand in a pile are no pair. They
// scatter instead, until the solver can afford to part them.
namespace shove::detail {

[[nodiscard]] inline bool can_pile(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  return body.inverse_mass > 0 && !body.sensor && !body.hinged;
}

/// A matter of geometry alone. `near` must hold all the bodies whose boxes overlap its own.
[[nodiscard]] bool stands_in_pile(const State& state, std::uint32_t slot,
                                  std::span<const std::uint32_t> near);

/// A point of the unit disk. Those of successive bodies cover it evenly. It changes now and then,
/// or those that it sends into a corner would pile up there.
[[nodiscard]] Vec2 scatter_of(const State& state, std::uint32_t slot);

}  // namespace shove::detail
