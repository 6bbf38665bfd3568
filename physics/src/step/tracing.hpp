#pragma once

#include <shove/trace.hpp>

#include "broad/nearby.hpp"
#include "solver/push_log.hpp"
#include "step/roles.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Writes the bodies, pairs and pushes of a step that is solved but not yet committed.
void trace_step(const State& state, const Frame& frame, const PushLog& log, Trace& trace);

/// See World::survey.
void survey(const State& state, Trace& trace);

/// Calls `visit` with the slots of each two bodies whose bounding boxes overlap now, in order but
/// for sensors; pairs of walls and pairs that ignore each other aside.
template <typename Visit>
void for_each_box_overlap(const State& state, Nearby& near, Buffer<CachedPair>& neighbours,
                          Visit visit) {
  const auto box_of = [&](std::uint32_t slot) {
    return slot < side_count ? state.swept_boxes[slot] : state.bodies[slot].box();
  };
  for (std::uint32_t a = 0; a < state.bodies.size(); ++a) {
    const bool roams = has_bit(state.roaming_bits, a);
    const bool piled = has_bit(state.pile_bits, a);
    if (piled) find_near(state, box_of(a), near);
    for (const CachedPair& cached : piled ? merge_pairs(state.pairs_of(a), near, neighbours)
                                          : neighbours_of(state, a, near, neighbours)) {
      // Only the roaming one of a pair is sure to find it.
      if (has_bit(state.roaming_bits, cached.other) || (cached.other <= a && !roams) ||
          (state.bodies[a].wall && state.bodies[cached.other].wall))
        continue;
      if (overlaps(box_of(a), box_of(cached.other)) && !ignore_each_other(state, a, cached.other))
        visit(std::min(a, cached.other), std::max(a, cached.other));
    }
  }
}

}  // namespace shove::detail
