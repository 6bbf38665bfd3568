#include "step/walls.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "step/contacts.hpp"
#include "step/roles.hpp"

namespace shove::detail {

void announce_wall(State& state, std::uint32_t slot) {
  const Body& wall = state.bodies[slot];
  refilter(state, slot);
  for (const Link& link : state.links_of(slot)) {
    const Body& other = state.bodies[link.other];
    if (!other.wall) {
      if (link.contact != none || overlaps(state.reaches[slot], state.reaches[link.other]))
        state.wake(link.other);
    } else if (link.contact != none) {
      const auto [a, b] = std::minmax(slot, link.other);
      const float limit = release_gap(std::min(wall.width, other.width), slop_of(wall, other));
      if (separation_of(state, a, b).distance > limit) {
        close_contact(state, link.contact, state.pending_events);
      }
    }
  }
}

}  // namespace shove::detail
