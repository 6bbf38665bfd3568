#pragma once

#include "storage/state.hpp"

// What moves and turns leave of a constraint's gap, by the true outlines.
namespace shove::detail {

/// b's start less a's.
[[nodiscard]] inline DVec2 offset_of(const State& state, const ConstraintKey& key) {
  return DVec2(state.step_bodies[key.b].start) - DVec2(state.step_bodies[key.a].start);
}

/// Whether that gap makes it a bad start.
[[nodiscard]] inline bool is_deep(Lane lane, float gap) {
  return gap < -(tolerance::deep * lane[&DiskBlock::width] + lane[&DiskBlock::slop]);
}

/// `move` is b's less a's, and the turns are in radians. Past `enough`, it is a lower bound.
/// A link without a normal is measured to its circle.
[[nodiscard]] double gap_after(const State& state, const ConstraintKey& key, DVec2 normal,
                               DVec2 move, double turn_a, double turn_b, double enough);

struct Clearance {
  float gap = 0;
  Vec2 normal{1, 0};

  float arm_a = 0;  ///< Of the point that has least.
  float arm_b = 0;
};

[[nodiscard]] Clearance clearance_with_turns(const State& state, const ConstraintKey& key,
                                             Lane lane, float enough);

/// For the moves that the bodies have now.
[[nodiscard]] inline Clearance clearance_of(const State& state, const ConstraintKey& key, Lane lane,
                                            float enough) {
  if (lane.manifold() != nullptr) return clearance_with_turns(state, key, lane, enough);
  const Vec2 of_a = state.moves[lane[&DiskBlock::move_a] / sizeof(StepMove)].move;
  const Vec2 move = state.moves[key.b].move - of_a;
  if (!key.link) return {lane[&DiskBlock::gap] + dot(lane.normal(), move), lane.normal()};
  // A hinge swings the position that it pulls at.
  const auto swing = [&](std::uint32_t slot) {
    const DVec2 centre = state.step_bodies[slot].centre;
    return centre == DVec2(0, 0)
               ? centre
               : centre - rotate(centre, rotation_of(state.moves[slot].turn / radians_per_degree));
  };
  const DVec2 end = offset_of(state, key) + DVec2(move) + swing(key.b) - swing(key.a);
  const double distance = length(end);
  return {static_cast<float>(lane[&DiskBlock::radii] - distance),
          distance > 0 ? Vec2(-end / distance) : lane.normal()};
}

}  // namespace shove::detail
