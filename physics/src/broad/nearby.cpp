#include "broad/nearby.hpp"

#include <algorithm>

#include "simd/kernels.hpp"

namespace shove::detail {

void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found) {
  found.clear();
  const auto test = [&](std::uint32_t slot) {
    if (overlaps(state.bodies[slot].margin_box, box)) found.append() = slot;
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

}  // namespace shove::detail
