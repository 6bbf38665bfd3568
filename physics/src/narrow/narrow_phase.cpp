#include "narrow/narrow_phase.hpp"

#include <limits>

#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

/// With the movers' moves made, and that `turn` of each stride.
Gap measure_parts(const State& state, const Frame& frame, const Pair& pair, float Turn::* turn) {
  Gap best{std::numeric_limits<float>::infinity()};
  if (pair.role == Role::link) return best;
  const Vec2 move = frame.movers[pair.mover_b].move - frame.movers[pair.mover_a].move;
  for_each_part_pair(state, pair.a, pair.b, [&](PartPair parts) {
    parts.turn_a = frame.turn_of(state.strides[pair.a]).*turn;
    parts.turn_b = frame.turn_of(state.strides[pair.b]).*turn;
    const Nearest found = Obstacle(state, parts).nearest(DVec2(pair.offset) + DVec2(move));
    if (found.distance < best.distance) best = {static_cast<float>(found.distance), found.normal};
  });
  return best;
}

}  // namespace

PairRun NarrowPhase::run_of(State& state, Frame& frame, const Batch& batch) {
  return {state.bodies.data(),
          {state.contacts.data(), &spare_},
          frame.movers.data(),
          &frame.pairs[batch.first_pair],
          rows_.data(),
          rows_.size(),
          &frame.notable[batch.first_pair]};
}

std::span<Row> NarrowPhase::measure_before(State& state, Frame& frame, const Batch& batch) {
  rows_.resize(batch.end_pair - batch.first_pair);
  for (std::uint32_t island = batch.first_island; island < batch.end_island; ++island) {
    frame.movers[frame.islands[island].first_mover] = {};
  }
  const PairRun run = run_of(state, frame, batch);
  for (const std::uint32_t i : std::span(run.listed, kernels_for(state.settings).draw_pairs(run))) {
    run.pairs[i].moved = measure_parts(state, frame, run.pairs[i], &Turn::own);
  }
  return rows_;
}

void NarrowPhase::measure_after(State& state, Frame& frame, Batch& batch) {
  const PairRun run = run_of(state, frame, batch);
  const Finished finished = kernels_for(state.settings).finish_pairs(run);
  batch.notable_count = static_cast<std::uint32_t>(finished.listed);
  batch.deepest_overlap = finished.deepest_overlap;
  for (const std::uint32_t i : std::span(run.listed, finished.listed)) {
    Pair& pair = run.pairs[i];
    if ((rows_[i].marks & Mark::general) == 0) continue;
    pair.end_distance = measure_parts(state, frame, pair, &Turn::solved).distance;
    if (pair.contact != none)
      state.contacts[pair.contact].depth = std::max(-pair.end_distance, 0.0F);
  }
}

}  // namespace shove::detail
