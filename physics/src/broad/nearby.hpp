#pragma once

#include "storage/state.hpp"

namespace shove::detail {

/// Replaces `found` with the slots whose margin boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, Nearby& found);
void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found);

}  // namespace shove::detail
