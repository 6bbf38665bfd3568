#include "step/pairwise.hpp"

#include <algorithm>
#include <limits>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "step/roles.hpp"
#include "step/strides.hpp"

namespace shove::detail {
namespace {

/// Applies single pushes straight to the bodies.
class Pusher {
 public:
  Pusher(State& state, Frame& frame, PushLog* log) : state_(state), frame_(frame), log_(log) {}

  void displace(std::uint32_t slot, Vec2 move, float turn) {
    if (is_zero(move) && turn == 0) return;
    Body& body = state_.bodies[slot];
    if (state_.strides[slot] == none) begin_stride(state_, frame_, slot);
    body.position += move + swing_of(state_, slot, body.position, turn);
    if (turn != 0) turn_body(state_, slot, turn);
  }

  /// Rule 5. `a` is the lower slot. True if anything moved.
  bool separate(std::uint32_t a, std::uint32_t b, int iteration) {
    if (role_of(state_, a, b) != Role::solid) return false;
    const Separation found = separation_of(state_, a, b);
    if (found.depth() <= slop_of(state_.bodies[a], state_.bodies[b])) return false;
    const bool both_infinite = state_.bodies[a].inverse_mass + state_.bodies[b].inverse_mass == 0;
    return apply(a, b,
                 both_infinite
                     ? stop_each_other(a, b, found)
                     : share_out(a, b, found.normal, found.depth(), found.point, found.point),
                 iteration);
  }

  bool pull(std::uint32_t a, std::uint32_t b, float limit, int iteration) {
    const Vec2 from = state_.bodies[a].position;
    const Vec2 to = state_.bodies[b].position;
    const float distance = length(to - from);
    if (distance <= limit + slop_of(state_.bodies[a], state_.bodies[b])) return false;
    return apply(a, b, share_out(a, b, (from - to) / distance, distance - limit, from, to),
                 iteration);
  }

 private:
  /// How readily a body gives way at a point, by moving and by turning.
  struct Give {
    float move = 0;
    float turn = 0;  ///< Degrees a unit of load.
    float total = 0;
  };

  [[nodiscard]] Give give_of(std::uint32_t slot, Vec2 point, Vec2 normal) const {
    const Body& body = state_.bodies[slot];
    const float move = state_.extras(slot).hinge ? 0 : body.inverse_mass;
    const float arm = cross(point - centre_of(state_, slot, body.position), normal);
    const float inverse_inertia = inverse_inertia_of(state_, slot);
    return {move, inverse_inertia * arm / radians_per_degree, move + inverse_inertia * arm * arm};
  }

  [[nodiscard]] PushLog::Shared share_out(std::uint32_t a, std::uint32_t b, Vec2 normal,
                                          float depth, Vec2 on_a, Vec2 on_b) const {
    const Give of_a = give_of(a, on_a, normal);
    const Give of_b = give_of(b, on_b, normal);
    const float total = of_a.total + of_b.total;
    if (total == 0) return {};
    const auto limited = [&](std::uint32_t slot, float turn) {
      const Vec2 range = turn_range_of(state_, slot);
      return std::clamp(turn, std::max(range.x, -45.0F), std::min(range.y, 45.0F));
    };
    return {Stage::push,
            0,
            normal,
            depth,
            of_a.move / total,
            of_b.move / total,
            limited(a, -depth * of_a.turn / total),
            limited(b, depth * of_b.turn / total)};
  }

  /// Rule 6: each infinite mass gives up its part of the motion that deepened the overlap.
  [[nodiscard]] PushLog::Shared stop_each_other(std::uint32_t a, std::uint32_t b,
                                                const Separation& found) const {
    const auto origin_of = [&](std::uint32_t slot) {
      const Body& body = state_.bodies[slot];
      const bool free = state_.strides[slot] != none && !state_.extras(slot).hinge;
      return free ? frame_.strides[state_.strides[slot]].origin : body.position;
    };
    const float before = separation_at(state_, {a, origin_of(a)}, {b, origin_of(b)}).depth();
    const float by_a = std::max(dot(state_.bodies[a].position - origin_of(a), found.normal), 0.0F);
    const float by_b = std::max(-dot(state_.bodies[b].position - origin_of(b), found.normal), 0.0F);
    const float depth = std::min(found.depth() - before, by_a + by_b);
    if (depth <= 0) return {};
    return {Stage::push, 0, found.normal, depth, by_a / (by_a + by_b), by_b / (by_a + by_b)};
  }

  bool apply(std::uint32_t a, std::uint32_t b, PushLog::Shared push, int iteration) {
    if (push.depth == 0) return false;
    push.iteration = iteration;
    if (log_ != nullptr) {
      log_->shared(a, b, push);
      log_->add_swings(swing_of(state_, a, state_.bodies[a].position, push.turn_a),
                       swing_of(state_, b, state_.bodies[b].position, push.turn_b));
    }
    displace(a, -(push.normal * push.depth) * push.share_a, push.turn_a);
    displace(b, push.normal * push.depth * push.share_b, push.turn_b);
    return true;
  }

  State& state_;
  Frame& frame_;
  PushLog* log_;
};

}  // namespace

void PairwiseSolver::find_pairs(const State& state, const Frame& frame) {
  pairs_.clear();
  for (const Stride& stride : frame.strides) {
    const Aabb& box = state.reaches[stride.slot];
    for (const Link& link : state.links_of(stride.slot)) {
      const Aabb& other = state.reaches[link.other];
      if ((state.strides[link.other] != none && link.other < stride.slot) || !overlaps(box, other))
        continue;
      pairs_.push_back(std::min(SweptPair{box.min.x, stride.slot, other.min.x, link.other},
                                SweptPair{other.min.x, link.other, box.min.x, stride.slot}));
    }
  }
  std::sort(pairs_.begin(), pairs_.end());
}

void PairwiseSolver::solve(State& state, KeptPairs& kept, Frame& frame, int iterations,
                           PushLog* log) {
  Pusher pusher(state, frame, log);
  for (std::uint32_t i = 0; i < frame.strides.size(); ++i)
    pusher.displace(frame.slots[i], frame.strides[i].own, frame.turn_of(i).own);
  bool pushed = true;
  for (int iteration = 0; iteration < iterations && pushed; ++iteration) {
    for (const Stride& stride : frame.strides) {
      check_pair_limit(state);
      kept.settle(stride.slot);
    }
    find_pairs(state, frame);
    pushed = false;
    for (const SweptPair& pair : pairs_) {
      pushed |= pusher.separate(std::min(pair.a, pair.b), std::max(pair.a, pair.b), iteration);
    }
    for (const auto& [slots, rule] : state.rules) {
      const auto [a, b] = slots;
      if (a < b && is_linked(state, a, b, rule))
        pushed |= pusher.pull(a, b, rule.max_distance, iteration);
    }
  }
  for (std::uint32_t i = 0; i < frame.strides.size(); ++i) {
    Stride& stride = frame.strides[i];
    const Body& body = state.bodies[stride.slot];
    stride.own = (stride.origin + stride.own) - body.position;
    if (!body.turning) continue;
    Turn& turn = frame.turns[i];
    stride.own += swing_of(state, stride.slot, stride.origin, turn.intended);
    turn.own = turn.origin + turn.intended - state.details[stride.slot].angle;
    turn.solved = 0;
  }
}

void accept_pairwise_result(Frame& frame, const Batch& batch, std::span<Row> drawn) {
  for (std::uint32_t island = batch.first_island; island < batch.end_island; ++island) {
    for (Mover& mover : frame.movers_of(frame.islands[island])) mover.move = {0, 0};
  }
  for (Row& row : drawn) {
    const Pair& pair = frame.pairs[batch.first_pair + row.pair];
    const bool pushed = pair.role == Role::solid && pair.moved.distance < 0;
    row.load = pushed ? std::numeric_limits<float>::min() : 0;
    row.normal = pair.moved.normal;
  }
}

}  // namespace shove::detail
