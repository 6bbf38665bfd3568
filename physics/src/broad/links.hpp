#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/state.hpp"

// Each link stands in the lists of both its bodies.

namespace shove::detail {

/// Null if the two are not linked.
[[nodiscard]] Link* find_link(State& state, std::uint32_t from, std::uint32_t to);
/// Links two bodies, unless they are linked already.
void link(State& state, std::uint32_t a, std::uint32_t b);
/// Unless they are in contact. They must be linked.
void unlink(State& state, std::uint32_t a, std::uint32_t b);
/// Its contacts must have ended.
void unlink_all(State& state, std::uint32_t slot);
/// Links the body to those in `near`, which are in order, and to no others but its contacts. Walls
/// are not linked to walls. `merged` is scratch.
void relink(State& state, std::uint32_t slot, std::span<const std::uint32_t> near,
            std::vector<Link>& merged);

[[noreturn]] void refuse_pairs(const State& state);
/// Call before anything that may link one more body to all the others.
inline void check_pair_limit(const State& state) {
  if (state.link_count / 2 > state.max_pairs) refuse_pairs(state);
}

}  // namespace shove::detail
