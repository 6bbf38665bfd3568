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
  // One loop over all the islands: most have a pair or two, and the end of each would be a
  // surprise.
  Pair* const end = frame.pairs.data() + islands.back().end_pair;
  for (Pair* pair = frame.pairs.data() + islands.front().first_pair; pair != end; ++pair) {
    const Mover* movers = frame.movers.data() + pair->first_mover;
    visit(*pair, movers[pair->mover_b].move - movers[pair->mover_a].move);
  }
}

void set_offset(GapLanes& gaps, std::uint32_t lane, Vec2 offset) {
  gaps.offset_x[lane % block_lanes] = offset.x;
  gaps.offset_y[lane % block_lanes] = offset.y;
}

Gap gap_in(const GapLanes& gaps, std::uint32_t lane) {
  const std::size_t i = lane % block_lanes;
  return {gaps.distance[i], {gaps.normal_x[i], gaps.normal_y[i]}};
}

std::size_t blocks_for(std::size_t lanes) { return (lanes + block_lanes - 1) / block_lanes; }

}  // namespace

void NarrowPhase::run(const State& state, GapLanes PairBlock::* moment) {
  const Kernels& kernels = kernels_for(state.settings);
  kernels.measure_round({blocks_.data(), blocks_for(round_count_)}, moment);
  kernels.measure_boxes({blocks_.data() + blocks_.size() / 2, blocks_for(box_count_)}, moment);
}

void NarrowPhase::measure_before(const State& state, Frame& frame,
                                 std::span<const Island> islands) {
  const std::size_t count = islands.back().end_pair - islands.front().first_pair;
  if (blocks_.size() < 2 * blocks_for(count)) blocks_.resize(2 * blocks_for(count));
  PairBlock* const blocks = blocks_.data();
  const Body* const bodies = state.bodies.data();
  const auto first_box_lane = static_cast<std::uint32_t>(blocks_.size() / 2 * block_lanes);
  const Pair* const last = &frame.pairs[islands.back().end_pair - 1];
  std::uint32_t next_round = 0;
  std::uint32_t next_box = first_box_lane;
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) {
    const Pair& ahead = *std::min<const Pair*>(&pair + 8, last);
    prefetch(&bodies[ahead.a]);
    prefetch(&bodies[ahead.b]);
    const Body& a = bodies[pair.a];
    const Body& b = bodies[pair.b];
    const Vec2 offset = b.position - a.position;
    pair.offset = offset;
    pair.width = std::min(a.width, b.width);
    pair.slop = slop_of(a, b);
    pair.fast_move = tolerance::fast * (a.width + b.width);
    if (std::max(a.kind, b.kind) > Kind::box || a.turning || b.turning || pair.role != Role::solid)
      return;

    // Which kind comes next cannot be predicted, so both are handled without a branch.
    const auto box_a = static_cast<std::uint32_t>(a.kind);
    const auto box_b = static_cast<std::uint32_t>(b.kind);
    const std::uint32_t boxes = box_a & box_b;
    const std::uint32_t swapped = box_b & ~box_a;
    const std::uint32_t lane = next_round + boxes * (next_box - next_round);
    next_box += boxes;
    next_round += 1 - boxes;
    pair.lane = lane;
    const Body& first = bodies[pair.a + swapped * (pair.b - pair.a)];
    PairBlock& block = blocks[lane / block_lanes];
    const std::size_t i = lane % block_lanes;
    block.cos_a[i] = first.rotation.x;
    block.sin_a[i] = first.rotation.y;
    block.half_ax[i] = first.half.x;
    block.half_ay[i] = first.half.y;
    block.radius[i] = a.radius + b.radius;
    block.cos_b[i] = b.rotation.x;
    block.sin_b[i] = b.rotation.y;
    block.half_bx[i] = b.half.x;
    block.half_by[i] = b.half.y;
    block.sign[i] = static_cast<float>(1 - 2 * static_cast<int>(swapped));
    set_offset(block.start, lane, offset);
    set_offset(block.later, lane, offset + move);
  });
  round_count_ = next_round;
  box_count_ = next_box - first_box_lane;
  run(state, &PairBlock::start);
  run(state, &PairBlock::later);
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) {
    if (pair.lane == none) [[unlikely]] {
      pair.moved = measure_parts(state, frame, pair, move, &Stride::own_turn);
    } else {
      pair.start = gap_in(blocks[pair.lane / block_lanes].start, pair.lane);
      pair.moved = gap_in(blocks[pair.lane / block_lanes].later, pair.lane);
    }
  });
}

void NarrowPhase::measure_after(const State& state, Frame& frame, std::span<const Island> islands) {
  PairBlock* const blocks = blocks_.data();
  for_each_pair(frame, islands, [&](const Pair& pair, Vec2 move) {
    if (pair.lane != none)
      set_offset(blocks[pair.lane / block_lanes].later, pair.lane, pair.offset + move);
  });
  run(state, &PairBlock::later);
  for_each_pair(frame, islands, [&](Pair& pair, Vec2 move) {
    pair.end = pair.lane == none ? measure_parts(state, frame, pair, move, &Stride::turn)
                                 : gap_in(blocks[pair.lane / block_lanes].later, pair.lane);
  });
}

}  // namespace shove::detail
