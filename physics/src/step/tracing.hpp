#pragma once

#include <shove/trace.hpp>

#include "solver/push_log.hpp"
#include "step/roles.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Writes the bodies, pairs and pushes of a step that is solved but not yet committed.
void trace_step(const State& state, Frame& frame, const PushLog& log, Trace& trace);

/// See World::survey.
void survey(const State& state, Trace& trace);

/// Calls `visit` with the slots of each two bodies whose bounding boxes overlap now, in order;
/// pairs of walls and pairs that ignore each other aside.
template <typename Visit>
void for_each_box_overlap(const State& state, Visit visit) {
  const auto box_of = [&](std::uint32_t slot) {
    return slot < side_count ? state.reaches[slot] : state.bodies[slot].box();
  };
  for (std::uint32_t a = 0; a < state.bodies.size(); ++a) {
    for (const Link& link : state.links_of(a)) {
      if (link.other < a || (state.bodies[a].wall && state.bodies[link.other].wall)) continue;
      if (overlaps(box_of(a), box_of(link.other)) && role_of(state, a, link.other) != Role::ignored)
        visit(a, link.other);
    }
  }
}

}  // namespace shove::detail
