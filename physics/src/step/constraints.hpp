#pragma once

#include "storage/state.hpp"

// Constraints come into the table and leave it only through these.
namespace shove::detail {

/// As both parts of a key: see trait::whole.
inline constexpr std::uint8_t whole_body = 0xff;

/// Whether neither may push the other, though a push could move one. See trait::blocking.
[[nodiscard]] bool block_each_other(const State& state, std::uint32_t a, std::uint32_t b);

/// Whether a push between them moves both.
[[nodiscard]] inline bool both_give_way(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::min(state.bodies[a].inverse_mass, state.bodies[b].inverse_mass) > 0 &&
         !block_each_other(state, a, b);
}

/// Whether they are compounds that could need trait::whole.
[[nodiscard]] bool may_interlock(const State& state, std::uint32_t a, std::uint32_t b);

/// Two bodies that give way and overlap by more than this were put there. It is negative.
[[nodiscard]] inline float bad_start_gap(const State& state, std::uint32_t a, std::uint32_t b) {
  return -2 * tolerance::core * width_of(state.bodies[a], state.bodies[b]) -
         softness_depth(state, a, b);
}

/// Whether a constraint with that key moves its first body.
[[nodiscard]] inline bool moves_first(const State& state, const ConstraintKey& key) {
  return !state.bodies[key.a].wall && (key.link || !block_each_other(state, key.a, key.b));
}

/// With no impulse. Neither body may have that colour yet. Returns its id.
std::uint32_t add_constraint(State& state, const ConstraintKey& key, std::uint32_t colour);

/// Its pair is watched again.
void remove_constraint(State& state, std::uint32_t id);

/// Removes each of a body's constraints that `goes` accepts, by id.
void remove_constraints_of(State& state, std::uint32_t slot, auto goes) {
  // A removal moves only those that come later.
  for (std::size_t i = state.table.edges_of(slot).size(); i-- > 0;) {
    if (const std::uint32_t id = state.table.edges_of(slot)[i].id; goes(id))
      remove_constraint(state, id);
  }
  for (std::size_t i = state.table.anchors_of(slot).size(); i-- > 0;) {
    if (const std::uint32_t id = state.table.anchors_of(slot)[i]; goes(id))
      remove_constraint(state, id);
  }
}

inline void remove_constraints_of(State& state, std::uint32_t slot) {
  remove_constraints_of(state, slot, [](std::uint32_t /*id*/) { return true; });
}

}  // namespace shove::detail
