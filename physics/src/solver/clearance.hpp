#pragma once

#include "storage/frame.hpp"

// What moves and turns leave of a constraint's gap, by the true outlines.
namespace shove::detail {

/// b's start less a's.
[[nodiscard]] inline DVec2 offset_of(const State& state, const ConstraintKey& key) {
  return DVec2(state.step_bodies[key.b].start) - DVec2(state.step_bodies[key.a].start);
}

/// The part of their predicted moves that takes its bodies to its line; 1 if they stay clear.
[[nodiscard]] inline float fraction_to_line(const State& state, const Frame& frame, Lane lane) {
  const float approach = dot(lane.normal(), frame.predicted_of(state.awake_indices[lane.a()]) -
                                                frame.predicted_of(state.awake_indices[lane.b()]));
  const float gap = std::max(lane.bound(), 0.0F);
  return approach > gap + lane.slop() ? gap / approach : 1;
}

/// Whether that gap makes it a bad start.
[[nodiscard]] inline bool is_deep(Lane lane, float gap) {
  return gap < -(tolerance::deep * lane.width() + lane.slop());
}

/// `move` is b's less a's, and the turns are in radians. Past `enough`, it is a lower bound.
[[nodiscard]] double gap_after(const State& state, std::uint32_t id, DVec2 normal, DVec2 move,
                               double turn_a, double turn_b, double enough);

struct Clearance {
  float gap = 0;
  Vec2 normal{1, 0};

  float arm_a = 0;  ///< Of the point that has least.
  float arm_b = 0;
};

[[nodiscard]] Clearance clearance_with_turns(const State& state, const ConstraintKey& key,
                                             Lane lane, float enough);

[[nodiscard]] Clearance clearance_of_link(const State& state, Lane lane);

/// For the moves that the bodies have now.
[[nodiscard]] inline Clearance clearance_of(const State& state, const ConstraintKey& key, Lane lane,
                                            float enough) {
  if (lane.manifold() != nullptr) return clearance_with_turns(state, key, lane, enough);
  if (key.link) return clearance_of_link(state, lane);
  const Vec2 of_a = state.moves[lane.moved_a()].move;
  return {lane.gap() + dot(lane.normal(), state.moves[key.b].move - of_a), lane.normal()};
}

}  // namespace shove::detail
