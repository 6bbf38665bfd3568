#pragma once

#include <numbers>

#include "narrow/axes.hpp"
#include "narrow/body_geometry.hpp"
#include "storage/frame.hpp"

// Bodies that turn: about their position, or about a hinge. Turns are in degrees.

namespace shove::detail {

/// The point that a body at `position` turns about.
[[nodiscard]] inline Vec2 centre_of(const State& state, std::uint32_t slot, Vec2 position) {
  return state.bodies[slot].hinged ? state.extras(slot).hinge->pivot : position;
}

/// Sets BodyDetails::gyration, Body::swing and Body::inverse_inertia.
void measure_swing(State& state, std::uint32_t slot);

/// How readily a body gives way at a point, by moving and by turning.
struct Give {
  float move = 0;
  float turn = 0;  ///< Degrees a unit of load.
  float total = 0;
};

[[nodiscard]] inline Give give_of(const State& state, const Placement& body, Vec2 point,
                                  Vec2 normal) {
  float move = state.bodies[body.slot].hinged ? 0 : state.bodies[body.slot].inverse_mass;
  if (state.is(body.slot, Options::railed))
    move *= dot(along_axis(state, body.slot, normal), normal);
  const float arm = cross(point - centre_of(state, body.slot, body.position), normal);
  const float inverse_inertia = state.bodies[body.slot].inverse_inertia;
  return {move, inverse_inertia * arm / radians_per_degree, move + inverse_inertia * arm * arm};
}

/// The least and the most that its hinge lets it turn; zero is always between them.
[[nodiscard]] Vec2 turn_range_of(const State& state, std::uint32_t slot);

/// The same near other bodies, for one whose predicted turn is that.
[[nodiscard]] inline Vec2 turn_limits_of(const State& state, std::uint32_t slot, float predicted) {
  const Body& body = state.bodies[slot];
  const bool matters = rim_of(body) > 0;
  const float most = matters ? tolerance::most_turn : max_magnitude;
  const float pushed = body.inverse_inertia == 0 ? 0 : matters ? tolerance::pushed_turn : most;
  const Vec2 range = turn_range_of(state, slot);
  return {std::max({range.x, -most, std::min(predicted, 0.0F) - pushed}),
          std::min({range.y, most, std::max(predicted, 0.0F) + pushed})};
}

/// Likewise in radians, in this step.
[[nodiscard]] inline Vec2 turn_limits_of(const State& state, const Frame& frame,
                                         std::uint32_t slot) {
  return turn_limits_of(state, slot, frame.turn_of(state.awake_indices[slot]).predicted) *
         radians_per_degree;
}

/// What it would turn in a step alone.
[[nodiscard]] float predicted_turn_of(const State& state, std::uint32_t slot);

/// How a turn moves a body's position from `position`: not at all without a hinge.
[[nodiscard]] Vec2 swing_of(const State& state, std::uint32_t slot, Vec2 position, float turn);

/// How far a turn carries the body's furthest point.
[[nodiscard]] inline float sweep_of(const State& state, std::uint32_t slot, float turn) {
  return std::abs(turn) * radians_per_degree * state.bodies[slot].swing;
}

/// Where an awake body ends the step, as solved so far.
[[nodiscard]] inline Vec2 final_position(const State& state, const Frame& frame,
                                         std::uint32_t index) {
  const AwakeBody& body = frame.awake[index];
  if (state.bodies[body.slot].hinged) [[unlikely]]
    return body.start + swing_of(state, body.slot, body.start, frame.turn_of(index).solved);
  return body.start + (frame.move_of(index) + state.leftovers[body.slot].remainder);
}

/// Likewise of any body, with its turn.
[[nodiscard]] inline Placement final_place(const State& state, const Frame& frame,
                                           std::uint32_t slot) {
  const std::uint32_t index = state.awake_indices[slot];
  if (index == none) return {slot, state.bodies[slot].position};
  return {slot, final_position(state, frame, index), frame.turn_of(index).solved};
}

/// Adds to the angle, and leaves the position alone.
void turn_body(State& state, std::uint32_t slot, float turn);

}  // namespace shove::detail
