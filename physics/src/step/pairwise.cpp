#include "step/pairwise.hpp"

#include <algorithm>
#include <limits>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "solver/link.hpp"
#include "step/predict.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

void fit_boxes(State& state, PairCache& cache, const Frame& frame) {
  for (const std::uint32_t slot : frame.slots) {
    const Placement place = final_place(state, frame, slot);
    const Aabb box =
        place.turn != 0 ? local_box_of(state, slot, place.turn) : state.bodies[slot].local_box;
    state.swept_boxes[slot] = grown(shifted(box, place.position), skin_of(state.bodies[slot]));
  }
  cache.fit(frame.slots);
}

/// Applies single pushes.
class Pusher {
 public:
  Pusher(State& state, Frame& frame, PushLog* log) : state_(state), frame_(frame), log_(log) {}

  /// `a` is the lower slot. True if anything moved.
  bool separate(std::uint32_t a, std::uint32_t b, int iteration) {
    if (role_of(state_, a, b) != PairRole::solid) return false;
    const Separation found = separation_at(state_, place(a), place(b));
    if (found.depth() <= slop_of(state_.bodies[a], state_.bodies[b])) return false;
    const bool both_infinite = !gives_way(a, b) && !gives_way(b, a);
    return apply(a, b,
                 both_infinite
                     ? stop_each_other(a, b, found)
                     : share_out(a, b, found.normal, found.depth(), found.point, found.point),
                 iteration);
  }

  bool pull(std::uint32_t a, std::uint32_t b, const PairRule& rule, int iteration) {
    const float limit = rule.max_distance;
    const Vec2 from = anchor_at(state_, place(a), rule.anchors[0]);
    const Vec2 to = anchor_at(state_, place(b), rule.anchors[1]);
    const float distance = length(to - from);
    if (distance <= limit + slop_of(state_.bodies[a], state_.bodies[b])) return false;
    return apply(a, b, share_out(a, b, (from - to) / distance, distance - limit, from, to),
                 iteration);
  }

 private:
  [[nodiscard]] Placement place(std::uint32_t slot) const {
    return final_place(state_, frame_, slot);
  }

  [[nodiscard]] bool gives_way(std::uint32_t slot, std::uint32_t to) const {
    return state_.bodies[slot].inverse_mass > 0 && state_.may_push(to, slot);
  }

  void displace(std::uint32_t slot, Vec2 move, float turn) {
    if (is_zero(move) && turn == 0) return;
    if (state_.awake_indices[slot] == none) wake_in_step(state_, frame_, slot);
    frame_.awake[state_.awake_indices[slot]].start += move;
    state_.moves[slot].turn += turn * radians_per_degree;
  }

  [[nodiscard]] PushLog::Shared share_out(std::uint32_t a, std::uint32_t b, Vec2 normal,
                                          float depth, Vec2 on_a, Vec2 on_b) const {
    const Give of_a = gives_way(a, b) ? give_of(state_, place(a), on_a, normal) : Give{};
    const Give of_b = gives_way(b, a) ? give_of(state_, place(b), on_b, normal) : Give{};
    const float total = of_a.total + of_b.total;
    if (total == 0) return {};
    const auto limited = [&](std::uint32_t slot, float turn) {
      const Vec2 range = turn_range_of(state_, slot) - place(slot).turn;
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

  /// Each infinite mass gives up its part of the motion that deepened the overlap.
  [[nodiscard]] PushLog::Shared stop_each_other(std::uint32_t a, std::uint32_t b,
                                                const Separation& found) const {
    const auto origin_of = [&](std::uint32_t slot) {
      return state_.bodies[slot].hinged ? place(slot).position : state_.bodies[slot].position;
    };
    const float before =
        separation_at(state_, {a, origin_of(a), place(a).turn}, {b, origin_of(b), place(b).turn})
            .depth();
    const float by_a = std::max(dot(place(a).position - origin_of(a), found.normal), 0.0F);
    const float by_b = std::max(-dot(place(b).position - origin_of(b), found.normal), 0.0F);
    const float depth = std::min(found.depth() - before, by_a + by_b);
    if (depth <= 0) return {};
    return {Stage::push, 0, found.normal, depth, by_a / (by_a + by_b), by_b / (by_a + by_b)};
  }

  bool apply(std::uint32_t a, std::uint32_t b, PushLog::Shared push, int iteration) {
    if (push.depth == 0) return false;
    push.iteration = iteration;
    const Vec2 push_a = -(push.normal * push.depth) * push.share_a;
    const Vec2 push_b = push.normal * push.depth * push.share_b;
    const Vec2 move_a = along_axis(state_, a, push_a);
    const Vec2 move_b = along_axis(state_, b, push_b);
    if (log_ != nullptr) {
      log_->shared(a, b, push);
      log_->add_swings(swing_of(state_, a, place(a).position, push.turn_a) + (move_a - push_a),
                       swing_of(state_, b, place(b).position, push.turn_b) + (move_b - push_b));
    }
    displace(a, move_a, push.turn_a);
    displace(b, move_b, push.turn_b);
    return true;
  }

  State& state_;
  Frame& frame_;
  PushLog* log_;
};

}  // namespace

void PairwiseSolver::find_pairs(const State& state, const Frame& frame) {
  pairs_.clear();
  for (const std::uint32_t slot : frame.slots) {
    const Aabb& box = state.swept_boxes[slot];
    for (const CachedPair& cached : state.pairs_of(slot)) {
      const Aabb& other = state.swept_boxes[cached.other];
      if ((state.awake_indices[cached.other] != none && cached.other < slot) ||
          !overlaps(box, other))
        continue;
      pairs_.push_back(std::min(SweptPair{box.min.x, slot, other.min.x, cached.other},
                                SweptPair{other.min.x, cached.other, box.min.x, slot}));
    }
  }
  std::sort(pairs_.begin(), pairs_.end());
}

void PairwiseSolver::solve(State& state, PairCache& cache, Frame& frame, int iterations,
                           PushLog* log) {
  Pusher pusher(state, frame, log);
  fit_boxes(state, cache, frame);
  bool pushed = true;
  for (int iteration = 0; iteration < iterations && pushed; ++iteration) {
    find_pairs(state, frame);
    pushed = false;
    for (const SweptPair& pair : pairs_) {
      pushed |= pusher.separate(std::min(pair.a, pair.b), std::max(pair.a, pair.b), iteration);
    }
    for (const auto& [slots, rule] : state.rules) {
      const auto [a, b] = slots;
      if (a < b && is_linked(state, a, b, rule)) pushed |= pusher.pull(a, b, rule, iteration);
    }
    if (pushed) fit_boxes(state, cache, frame);
  }
}

std::span<const Encounter> PairwiseSolver::list_encounters(const State& state, Frame& frame) {
  encounters_.clear();
  for (const std::uint32_t slot : frame.slots) {
    for (const CachedPair& cached : state.pairs_of(slot)) {
      const auto [a, b] = std::minmax(slot, cached.other);
      if ((cached.other < slot && state.awake_indices[cached.other] != none) ||
          (cached.contact == none && !overlaps(state.swept_boxes[a], state.swept_boxes[b])) ||
          role_of(state, a, b) != PairRole::solid)
        continue;
      const Gap moved = gap_at(state, predicted_place(state, a), predicted_place(state, b));
      const float closing = dot(moved.normal, frame.predicted_of(state.awake_indices[a]) -
                                                  frame.predicted_of(state.awake_indices[b]));
      encounters_.push_back(
          {{a, b, 0, moved.distance < 0 ? token_load : 0, moved.distance, moved.normal},
           moved.distance + closing});
    }
  }
  std::ranges::sort(encounters_, {}, [](const Encounter& found) {
    return std::pair(found.record.a, found.record.b);
  });
  for (const Encounter& found : encounters_) {
    if (found.record.impulse > 0)
      frame.presses.push_back({found.record.a, found.record.b, found.record.normal});
  }
  return encounters_;
}

}  // namespace shove::detail
