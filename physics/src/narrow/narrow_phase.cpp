#include "narrow/narrow_phase.hpp"

#include <limits>

#include "broad/kept_pairs.hpp"
#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

Gap measure_parts(const State& state, const Frame& frame, const Pair& pair, Vec2 relative_move,
                  float Stride::* turn) {
  Gap best{std::numeric_limits<float>::infinity()};
  if (pair.role == Role::link) return best;
  const auto turn_of = [&](std::uint32_t slot) {
    const std::uint32_t stride = state.bodies[slot].stride;
    return stride == none ? 0 : frame.strides[stride].*turn;
  };
  for_each_part_pair(state, pair.a, pair.b, [&](PartPair parts) {
    parts.turn_a = turn_of(pair.a);
    parts.turn_b = turn_of(pair.b);
    const Nearest found = Obstacle(state, parts).nearest(DVec2(pair.offset) + DVec2(relative_move));
    if (found.distance < best.distance) best = {static_cast<float>(found.distance), found.normal};
  });
  return best;
}

template <typename Visit>
void for_each_pair(Frame& frame, std::span<const Island> islands, Visit visit) {
  for (const Island& island : islands) {
    const Mover* movers = frame.movers_of(island).data();
    for (Pair& pair : frame.pairs_of(island)) {
      visit(pair, movers[pair.mover_b].move - movers[pair.mover_a].move);
    }
  }
}

}  // namespace

inline void NarrowPhase::load(const State& state, Pair& pair, Vec2 relative_move) {
  const Body& a = state.bodies[pair.a];
  const Body& b = state.bodies[pair.b];
  pair.offset = b.position - a.position;
  pair.width = std::min(a.width, b.width);
  pair.slop = slop_of(a, b);
  pair.fast_move = tolerance::fast * (a.width + b.width);
  if (a.kind > Kind::box || b.kind > Kind::box || a.turning || b.turning ||
      pair.role != Role::solid)
    return;

  // Which kind comes next cannot be predicted, so both are handled without a branch.
  const auto box_a = static_cast<std::uint32_t>(a.kind == Kind::box);
  const auto box_b = static_cast<std::uint32_t>(b.kind == Kind::box);
  const std::uint32_t boxes = box_a & box_b;
  const std::uint32_t swapped = box_b & ~box_a;
  const auto box_lane = static_cast<std::uint32_t>(capacity_ / 2) + box_count_;
  const std::uint32_t lane = round_count_ + boxes * (box_lane - round_count_);
  box_count_ += boxes;
  round_count_ += 1 - boxes;
  pair.lane = lane;

  const Body& first = state.bodies[pair.a + swapped * (pair.b - pair.a)];
  const float direction = 1 - 2 * static_cast<float>(swapped);
  const Vec2 start = pair.offset * direction;
  const Vec2 later = (pair.offset + relative_move) * direction;
  float* out = lanes_.data() + lane;
  const std::size_t stride = capacity_;
  out[cos_a * stride] = first.rotation.x;
  out[sin_a * stride] = first.rotation.y;
  out[half_ax * stride] = first.half.x;
  out[half_ay * stride] = first.half.y;
  out[radius * stride] = a.radius + b.radius;
  out[cos_b * stride] = b.rotation.x;
  out[sin_b * stride] = b.rotation.y;
  out[half_bx * stride] = b.half.x;
  out[half_by * stride] = b.half.y;
  out[sign * stride] = direction;
  out[start_x * stride] = start.x;
  out[start_y * stride] = start.y;
  out[later_x * stride] = later.x;
  out[later_y * stride] = later.y;
}

void NarrowPhase::run(const State& state, Field offset, Field gap) {
  const auto lanes_from = [&](std::size_t lane) {
    const auto at = [&](std::size_t index) { return field(index) + lane; };
    return PairLanes{at(cos_a),      at(sin_a), at(half_ax), at(half_ay), at(radius),
                     at(cos_b),      at(sin_b), at(half_bx), at(half_by), at(offset),
                     at(offset + 1), at(gap),   at(gap + 1), at(gap + 2)};
  };
  const Kernels& kernels = kernels_for(state.settings);
  kernels.measure_round(lanes_from(0), round_count_);
  kernels.measure_boxes(lanes_from(capacity_ / 2), box_count_);
}

inline Gap NarrowPhase::read(Field gap, std::uint32_t lane) {
  return {field(gap)[lane], Vec2(field(gap + 1)[lane], field(gap + 2)[lane]) * field(sign)[lane]};
}

void NarrowPhase::measure_before(const State& state, Frame& frame,
                                 std::span<const Island> islands) {
  const std::size_t count = islands.back().end_pair - islands.front().first_pair;
  if (capacity_ < 2 * (count + max_lanes)) {
    // An odd number of cache lines, so that the arrays do not compete for the same cache sets.
    capacity_ = ((3 * (count + max_lanes) / 16 + 1) | 1U) * 16;
    lanes_.resize(capacity_ * field_count);
  }
  round_count_ = 0;
  box_count_ = 0;
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) { load(state, pair, move); });
  run(state, start_x, start_gap);
  run(state, later_x, later_gap);
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) {
    if (pair.lane == none) {
      pair.moved = measure_parts(state, frame, pair, move, &Stride::own_turn);
    } else {
      pair.start = read(start_gap, pair.lane);
      pair.moved = read(later_gap, pair.lane);
    }
  });
}

void NarrowPhase::measure_after(const State& state, Frame& frame, std::span<const Island> islands) {
  for_each_pair(frame, islands, [&](const Pair& pair, Vec2 move) {
    if (pair.lane == none) return;
    const Vec2 offset = (pair.offset + move) * field(sign)[pair.lane];
    field(later_x)[pair.lane] = offset.x;
    field(later_y)[pair.lane] = offset.y;
  });
  run(state, later_x, later_gap);
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) {
    const Gap gap = pair.lane == none ? measure_parts(state, frame, pair, move, &Stride::turn)
                                      : read(later_gap, pair.lane);
    pair.end = {gap.distance, pair.load > 0 ? pair.end.normal : gap.normal};
  });
}

}  // namespace shove::detail
