#include "solver/island.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {

void Island::gather(const State& state, std::uint32_t seed) {
  bodies.clear();
  constraints.clear();
  bodies.insert(seed);
  for (std::uint32_t next = 0; next < bodies.size(); ++next) {
    for (const ContactTable::Edge& edge : state.table.edges_of(bodies[next])) {
      if (edge.is_b) constraints.append() = edge.id;
      if (!edge.anchored) bodies.insert(edge.other);
    }
  }
}

float Island::cost(const State& state) const {
  const auto most = static_cast<float>(tolerance::most_exact_pushes);
  if (bodies.size() > tolerance::most_exact_pushes) return static_cast<float>(bodies.size()) / most;
  float pushes = 0;
  float rows = 0;
  for (const std::uint32_t id : constraints) {
    const Lane lane = state.table.lane(id);
    if (lane.push() <= 0) continue;
    pushes += 1;
    rows += lane.manifold() == nullptr ? 1.0F : lane[&ManifoldBlock::friction] > 0 ? 4.0F : 2.0F;
  }
  if (pushes == 0) return 0;
  const auto loaded = static_cast<float>(std::ranges::count_if(bodies, [&](std::uint32_t slot) {
    return std::ranges::any_of(state.table.lanes_of(slot),
                               [](Lane lane) { return lane.load() > 0; });
  }));
  const std::uint32_t most_loops =
      tolerance::most_exact_loops / (bodies.size() > tolerance::small_crowd ? 3 : 1);
  return std::max(rows / most, (pushes - loaded) * rows / pushes / static_cast<float>(most_loops));
}

float Island::launch_limit(const State& state, const Frame& frame) const {
  float deepest = 0;
  for (const std::uint32_t id : constraints)
    deepest = std::max(deepest, -state.table.lane(id).bound());
  float drive = 0;
  float longest_aim = 0;  // It comes of pushes, so multiplying it would launch twice over.
  for (const std::uint32_t slot : bodies) {
    drive = std::max(drive,
                     length(state.moves[slot].predicted) +
                         sweep_of(state, slot, frame.turn_of(state.awake_indices[slot]).predicted));
    longest_aim = std::max(longest_aim, length(aim_of(state, frame, slot)));
  }
  // A wedge may throw a body or two that far, but a whole heap would pop.
  const float brisk = tolerance::heap_launch * drive;
  const auto thrown = static_cast<float>(std::ranges::count_if(
      bodies, [&](std::uint32_t slot) { return length(state.moves[slot].move) > brisk; }));
  const float share = tolerance::heap_launch / std::max(thrown, tolerance::heap_launch);
  return std::max(brisk + share * (tolerance::launch * drive - brisk), longest_aim) +
         tolerance::heap_launch * deepest;
}

void Island::sum_loads(State& state) const {
  for (const std::uint32_t slot : bodies) {
    float& load = state.moves[slot].load = 0;
    for (const Lane lane : state.table.lanes_of(slot))
      load += std::max(lane.push(), lane.correction() > 0 ? token_load : 0);
  }
}

Vec2 aim_of(const State& state, const Frame& frame, std::uint32_t slot) {
  const StepMove& move = state.moves[slot];
  const bool parts =
      state.is(slot, Options::soft) && length(move.correction) < state.bodies[slot].width &&
      std::ranges::any_of(
          state.table.lanes_of(slot), [](Lane lane) { return lane.correction() > 0; });
  return move.predicted + frame.pressing_of(slot) + (parts ? move.correction : Vec2(0, 0));
}

}  // namespace shove::detail
