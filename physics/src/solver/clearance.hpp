#pragma once

#include "storage/frame.hpp"

// What moves and turns leave of a constraint's gap, by the true outlines.
namespace shove::detail {

/// b's start less a's.
[[nodiscard]] inline DVec2 offset_of(const State& state, const ConstraintKey& key) {
  return DVec2(state.step_bodies[key.b].start) - DVec2(state.step_bodies[key.a].start);
}

/// The part of their predicted moves that takes its bodies to its plane; 1 if they stay clear.
[[nodiscard]] inline float fraction_to_plane(const State& state, const Frame& frame, Lane lane) {
  const float approach = dot(lane.normal(), frame.predicted_of(state.awake_indices[lane.a()]) -
                                                frame.predicted_of(state.awake_indices[lane.b()]));
  const float gap = std::max(lane.bound(), 0.0F);
  return approach > gap + lane.slop() ? gap / approach : 1;
}

/// Whether that gap would make it a bad start.
[[nodiscard]] inline bool is_deep(Lane lane, float gap) {
  return gap < -(lane[&DiskBlock::deep] + lane.slop());
}

/// However slowly it is undone.
[[nodiscard]] inline bool is_bad_start(Lane lane) {
  return lane.bound() < 0 && !lane.is(status::moved) && is_deep(lane, lane.gap() + lane.softness());
}

/// A link whose two rows hold both ways.
[[nodiscard]] inline bool is_hitch(Lane lane) {
  return lane.has(trait::hitch) && !is_bad_start(lane);
}

struct Clearance {
  float gap = 0;
  Vec2 normal{1, 0};

  float arm_a = 0;  ///< Of the point that has least.
  float arm_b = 0;
};

[[nodiscard]] Clearance clearance_with_turns(const State& state, Lane lane, float enough);
[[nodiscard]] Clearance clearance_of_link(const State& state, Lane lane);

/// For the moves that the bodies have now. It is exact whenever it is below `enough`.
[[nodiscard]] inline Clearance clearance_of(const State& state, Lane lane, float enough) {
  if (lane.kind == BlockKind::manifolds) return clearance_with_turns(state, lane, enough);
  if (lane.kind == BlockKind::links) return clearance_of_link(state, lane);
  return {lane.gap() +
              dot(lane.normal(), state.moves[lane.b()].move - state.moves[lane.moved_a()].move),
          lane.normal()};
}

/// The same for its bound, which has softness and slop added.
[[nodiscard]] inline float room_left(const State& state, Lane lane, float enough) {
  const float allowance = lane.bound() - lane.gap();
  return allowance + clearance_of(state, lane, enough - allowance).gap;
}

/// Its bound, by the true shapes where its plane may lie far from them.
[[nodiscard]] float room_at_start(const State& state, Lane lane);

}  // namespace shove::detail
