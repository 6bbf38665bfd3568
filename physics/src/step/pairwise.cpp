#include "step/pairwise.hpp"

#include <algorithm>
#include <limits>

#include "narrow/body_geometry.hpp"
#include "step/islands.hpp"

namespace shove::detail {
namespace {

/// Rule 6: each infinite mass gives up its part of the motion that deepened the overlap.
PushLog::Shared stop_each_other(const State& state, const Frame& frame, std::uint32_t slot_a,
                                std::uint32_t slot_b, const Separation& found) {
  const auto origin_of = [&](const Body& body) {
    return body.stride == none ? body.position : frame.strides[body.stride].origin;
  };
  const Body& a = state.bodies[slot_a];
  const Body& b = state.bodies[slot_b];
  const float before = separation_at(state, slot_a, origin_of(a), slot_b, origin_of(b)).depth();
  const float by_a = std::max(dot(a.position - origin_of(a), found.normal), 0.0F);
  const float by_b = std::max(-dot(b.position - origin_of(b), found.normal), 0.0F);
  const float depth = std::min(found.depth() - before, by_a + by_b);
  if (depth <= 0) return {};
  return {.normal = found.normal,
          .depth = depth,
          .share_a = by_a / (by_a + by_b),
          .share_b = by_b / (by_a + by_b)};
}

}  // namespace

void PairwiseSolver::find_pairs(const State& state, const Frame& frame) {
  pairs_.clear();
  for (const Stride& stride : frame.strides) {
    const Aabb& box = state.bodies[stride.slot].reach;
    for (const Link& link : state.links_of(stride.slot)) {
      const Body& other = state.bodies[link.other];
      if ((other.stride != none && link.other < stride.slot) || !overlaps(box, other.reach))
        continue;
      pairs_.push_back(std::min(SweptPair{box.min.x, stride.slot, other.reach.min.x, link.other},
                                SweptPair{other.reach.min.x, link.other, box.min.x, stride.slot}));
    }
  }
  std::sort(pairs_.begin(), pairs_.end());
}

void PairwiseSolver::solve(State& state, KeptPairs& kept, Frame& frame, int iterations,
                           PushLog* log) {
  for (const Stride& stride : frame.strides) state.bodies[stride.slot].position += stride.own;
  const auto displace = [&](std::uint32_t slot, Vec2 move) {
    if (is_zero(move)) return;
    if (state.bodies[slot].stride == none) begin_stride(state, frame, slot);
    state.bodies[slot].position += move;
  };
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (const Stride& stride : frame.strides) kept.settle(stride.slot);
    find_pairs(state, frame);
    bool pushed = false;
    for (const SweptPair& pair : pairs_) {
      const auto [a, b] = std::minmax(pair.a, pair.b);
      const Separation found = separation_of(state, a, b);
      const float inverse_a = state.bodies[a].inverse_mass;
      const float inverse_b = state.bodies[b].inverse_mass;
      if (found.depth() <= slop_of(state.bodies[a], state.bodies[b])) continue;
      const float total = inverse_a + inverse_b;
      PushLog::Shared push = total > 0 ? PushLog::Shared{Stage::push,       0,
                                                         found.normal,      found.depth(),
                                                         inverse_a / total, inverse_b / total}
                                       : stop_each_other(state, frame, a, b, found);
      if (push.depth == 0) continue;
      push.iteration = iteration;
      displace(a, -(push.normal * push.depth) * push.share_a);
      displace(b, push.normal * push.depth * push.share_b);
      if (log != nullptr) log->shared(a, b, push);
      pushed = true;
    }
    if (!pushed) break;
  }
  for (Stride& stride : frame.strides) {
    stride.own = (stride.origin + stride.own) - state.bodies[stride.slot].position;
    stride.slack = 0;
  }
}

void accept_pairwise_result(Frame& frame, const Island& island) {
  for (Mover& mover : frame.movers_of(island)) mover.move = {0, 0};
  for (Pair& pair : frame.pairs_of(island)) {
    pair.load = pair.moved.distance < 0 ? std::numeric_limits<float>::min() : 0;
    pair.end.normal = pair.moved.normal;
  }
}

}  // namespace shove::detail
