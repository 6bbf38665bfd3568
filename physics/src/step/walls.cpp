#include "step/walls.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "step/contacts.hpp"
#include "step/roles.hpp"

namespace shove::detail {

void announce_wall(State& state, std::uint32_t slot) {
  const Body& wall = state.bodies[slot];
  refilter(state, slot);
  for (const CachedPair& cached : state.pairs_of(slot)) {
    const Body& other = state.bodies[cached.other];
    if (!other.wall) {
      const bool near = cached.contact != none ||
                        overlaps(state.swept_boxes[slot], state.swept_boxes[cached.other]);
      if (near && !wall.sensor) state.wake(cached.other);
    } else if (cached.contact != none) {
      const auto [a, b] = std::minmax(slot, cached.other);
      const float limit = contact_gap(true, width_of(wall, other), slop_of(wall, other));
      if (separation_of(state, a, b).distance > limit) {
        end_contact(state, cached.contact);
      }
    }
  }
}

}  // namespace shove::detail
