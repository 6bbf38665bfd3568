#include "broad/nearby.hpp"

#include <algorithm>

#include "simd/kernels.hpp"

namespace shove::detail {

void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found) {
  found.clear();
  const auto test = [&](std::uint32_t slot) {
    if (overlaps(state.bodies[slot].fat_box, box)) found.append() = slot;
  };
  for (std::uint32_t side = 0; side < side_count && state.settings.bounds; ++side) test(side);
  if (state.settings.broad_phase == BroadPhase::brute_force) {
    state.for_each_body(test);
  } else {
    kernels_for(state.settings).find_overlaps(state.grid, box, found);
  }
}

void find_near(const State& state, const Aabb& box, Nearby& found) {
  find_near_in_any_order(state, box, found);
  std::sort(found.begin(), found.end());
}

std::span<const CachedPair> neighbours_of(const State& state, std::uint32_t slot, Nearby& near,
                                          std::vector<CachedPair>& pairs) {
  const std::span<const CachedPair> cached = state.pairs_of(slot);
  if (!has_bit(state.roaming_bits, slot)) return cached;
  const Aabb box = state.swept_boxes[slot];
  find_near_in_any_order(state, box, near);
  std::uint32_t* end = near.begin();
  for (const std::uint32_t other : near) {
    *end = other;
    end += !has_bit(state.sensor_bits, other) && overlaps(box, state.swept_boxes[other]) ? 1 : 0;
  }
  near.resize(end - near.begin());
  std::sort(near.begin(), near.end());
  pairs.clear();
  auto next = cached.begin();
  for (const std::uint32_t other : near) {
    while (next != cached.end() && next->other <= other) pairs.push_back(*next++);
    if (pairs.empty() || pairs.back().other != other) pairs.push_back({other});
  }
  pairs.insert(pairs.end(), next, cached.end());
  return pairs;
}

}  // namespace shove::detail
