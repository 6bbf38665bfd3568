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

std::span<const CachedPair> merge_pairs(std::span<const CachedPair> cached, Slots& near,
                                        Buffer<CachedPair>& pairs) {
  if (near.empty()) return cached;
  std::sort(near.begin(), near.end());
  pairs.clear();
  auto next = cached.begin();
  for (const std::uint32_t other : near) {
    while (next != cached.end() && next->other <= other) pairs.append() = *next++;
    if (next == cached.begin() || next[-1].other != other) pairs.append() = {other};
  }
  while (next != cached.end()) pairs.append() = *next++;
  return pairs;
}

}  // namespace shove::detail
