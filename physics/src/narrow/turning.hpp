#pragma once

#include <numbers>

#include "narrow/axes.hpp"
#include "narrow/body_geometry.hpp"
#include "storage/frame.hpp"

// Bodies that turn: about their position, or about a hinge. Turns are in degrees.

namespace shove::detail {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

[[nodiscard]] inline bool is_hinged(const State& state, std::uint32_t slot) {
  return state.bodies[slot].filtered && state.extras(slot).hinge;
}

/// The point that a body at `position` turns about.
[[nodiscard]] inline Vec2 centre_of(const State& state, std::uint32_t slot, Vec2 position) {
  return is_hinged(state, slot) ? state.extras(slot).hinge->pivot : position;
}

/// Sets BodyDetails::gyration and Body::swing.
void measure_swing(State& state, std::uint32_t slot);

/// Zero unless a push can turn it.
[[nodiscard]] inline float inverse_inertia_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  if (!body.turning) return 0;
  if (body.spins && !state.extras(slot).turns && !state.extras(slot).hinge) return 0;
  return body.inverse_mass / state.details[slot].gyration;
}

/// How readily a body gives way at a point, by moving and by turning.
struct Give {
  float move = 0;
  float turn = 0;  ///< Degrees a unit of load.
  float total = 0;
};

[[nodiscard]] inline Give give_of(const State& state, const Placement& body, Vec2 point,
                                  Vec2 normal) {
  float move = is_hinged(state, body.slot) ? 0 : state.bodies[body.slot].inverse_mass;
  if (state.is(body.slot, Manner::railed))
    move *= dot(along_axis(state, body.slot, normal), normal);
  const float arm = cross(point - centre_of(state, body.slot, body.position), normal);
  const float inverse_inertia = inverse_inertia_of(state, body.slot);
  return {move, inverse_inertia * arm / radians_per_degree, move + inverse_inertia * arm * arm};
}

/// The least and the most that its hinge lets it turn; zero is always between them.
[[nodiscard]] Vec2 turn_range_of(const State& state, std::uint32_t slot);

/// What it would turn in a step alone.
[[nodiscard]] float predicted_turn_of(const State& state, std::uint32_t slot);

/// How a turn moves a body's position from `position`: not at all without a hinge.
[[nodiscard]] Vec2 swing_of(const State& state, std::uint32_t slot, Vec2 position, float turn);

/// How far a turn carries the body's furthest point.
[[nodiscard]] inline float sweep_of(const State& state, std::uint32_t slot, float turn) {
  return std::abs(turn) * radians_per_degree * state.bodies[slot].swing;
}

/// Holds the body through any turn that a step can give it, when it stands at `position`.
[[nodiscard]] inline Aabb swing_box(const State& state, std::uint32_t slot, Vec2 position) {
  const Body& body = state.bodies[slot];
  const Vec2 centre = centre_of(state, slot, position);
  const Aabb any = grown({centre, centre}, body.swing);
  if (body.sensor) return any;  // It may turn with a body that it is attached to.
  const float most = std::abs(predicted_turn_of(state, slot)) + tolerance::pushed_turn;
  const Aabb near = grown(shifted(body.local_box, position), sweep_of(state, slot, most));
  return {{std::max(any.min.x, near.min.x), std::max(any.min.y, near.min.y)},
          {std::min(any.max.x, near.max.x), std::min(any.max.y, near.max.y)}};
}

/// Where an awake body ends the step, as solved so far.
[[nodiscard]] inline Vec2 final_position(const State& state, const Frame& frame,
                                         std::uint32_t index) {
  const AwakeBody& body = frame.awake[index];
  if (is_hinged(state, body.slot)) [[unlikely]]
    return body.start + swing_of(state, body.slot, body.start, frame.turn_of(index).solved);
  return body.start + frame.move_of(index);
}

/// Adds to the angle, and leaves the position alone.
void turn_body(State& state, std::uint32_t slot, float turn);

}  // namespace shove::detail
