#pragma once

#include "storage/state.hpp"

namespace shove::detail {

/// Replaces `found` with the slots whose fat boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, Nearby& found);
void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found);

/// The body's cached pairs, in order; for a roaming one, also the solid bodies in its swept box.
/// The last two are scratch, and may hold the result.
[[nodiscard]] std::span<const CachedPair> neighbours_of(const State& state, std::uint32_t slot,
                                                        Nearby& near,
                                                        std::vector<CachedPair>& pairs);

}  // namespace shove::detail
