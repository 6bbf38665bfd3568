#pragma once

#include <algorithm>

#include "storage/frame.hpp"
#include "storage/marks.hpp"
#include "storage/state.hpp"

namespace shove::detail {

/// Puts slots in the order in which the solver takes bodies.
inline void sort_bodies(const State& state, auto& slots) {
  std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return state.order_of(slot); });
}

/// Puts constraints in an order that owes nothing to ids or slots.
inline void sort_constraints(const State& state, auto& ids) {
  std::ranges::sort(ids, {}, [&](std::uint32_t id) {
    return std::pair(state.table[id].colour, state.order_of(state.table[id].b));
  });
}

/// Bodies that constraints join. The passes know none: an island is only looked for round a body
/// that needs more than they do.
struct Island {
  void gather(const State& state, std::uint32_t seed);
  /// What the direct solver would spend on it, as a part of what it may.
  [[nodiscard]] float cost(const State& state) const;
  /// The longest move that pushes may cause in it, for the moves as they are.
  [[nodiscard]] float launch_limit(const State& state, const Frame& frame) const;
  /// Sets each body's StepMove::load from its constraints.
  void sum_loads(State& state) const;

  Marks bodies;
  Slots constraints;
};

/// An infinite mass that moves, or a body that spins.
[[nodiscard]] inline bool is_driver(const State& state, const Frame& frame, std::uint32_t slot) {
  return state.bodies[slot].inverse_mass == 0 || state.bodies[slot].spins ||
         frame.turn_of(state.awake_indices[slot]).predicted != 0;
}

/// Its predicted move, its Pressing, and the parting from soft neighbours that the passes have
/// found.
[[nodiscard]] Vec2 aim_of(const State& state, const Frame& frame, std::uint32_t slot);

}  // namespace shove::detail
