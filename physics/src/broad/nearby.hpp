#pragma once

#include "storage/state.hpp"

namespace shove::detail {

/// Replaces `found` with the slots whose fat boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, Nearby& found);
void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found);

/// The cached pairs and a new one for each other slot of `near`, in order. `pairs` may hold them.
[[nodiscard]] std::span<const CachedPair> merge_pairs(std::span<const CachedPair> cached,
                                                      Slots& near, Buffer<CachedPair>& pairs);

/// The body's cached pairs, in order; for a roaming one, also the solid bodies in its swept box
/// that `matters` accepts. `near` and `pairs` are scratch, and may hold the result.
[[nodiscard]] std::span<const CachedPair> neighbours_of(const State& state, std::uint32_t slot,
                                                        Nearby& near, Buffer<CachedPair>& pairs,
                                                        auto matters) {
  if (!has_bit(state.roaming_bits, slot)) return state.pairs_of(slot);
  const Aabb box = state.swept_boxes[slot];
  find_near_in_any_order(state, box, near);
  const auto keep = [&](auto wanted) {
    std::uint32_t* end = near.begin();
    for (const std::uint32_t other : near) {
      *end = other;
      end += wanted(other) ? 1 : 0;
    }
    near.resize(end - near.begin());
  };
  keep([&](std::uint32_t other) {
    // As `overlaps`, without branches that a processor could only guess at.
    const Aabb& swept = state.swept_boxes[other];
    const float apart = std::max(std::max(box.min.x - swept.max.x, swept.min.x - box.max.x),
                                 std::max(box.min.y - swept.max.y, swept.min.y - box.max.y));
    return static_cast<int>(has_bit(state.sensor_bits, other)) < static_cast<int>(apart <= 0);
  });
  keep(matters);
  return merge_pairs(state.pairs_of(slot), near, pairs);
}

[[nodiscard]] inline std::span<const CachedPair> neighbours_of(const State& state,
                                                               std::uint32_t slot, Nearby& near,
                                                               Buffer<CachedPair>& pairs) {
  return neighbours_of(state, slot, near, pairs, [](std::uint32_t) { return true; });
}

}  // namespace shove::detail
