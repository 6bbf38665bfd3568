#pragma once

#include <numbers>

#include "storage/frame.hpp"

// Bodies that turn: about their position, or about a hinge. Turns are in degrees.

namespace shove::detail {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

/// The point that a body at `position` turns about.
[[nodiscard]] inline Vec2 centre_of(const State& state, std::uint32_t slot, Vec2 position) {
  const std::optional<Hinge>& hinge = state.extras(slot).hinge;
  return hinge ? hinge->pivot : position;
}

/// Sets BodyDetails::gyration and ::swing.
void measure_swing(State& state, std::uint32_t slot);

/// Zero unless a push can turn it.
[[nodiscard]] float inverse_inertia_of(const State& state, std::uint32_t slot);

/// The least and the most that its hinge lets it turn; zero is always between them.
[[nodiscard]] Vec2 turn_range_of(const State& state, std::uint32_t slot);

/// What it would turn in a step alone.
[[nodiscard]] float own_turn_of(const State& state, std::uint32_t slot);

/// How a turn moves a body's position from `position`: not at all without a hinge.
[[nodiscard]] Vec2 swing_of(const State& state, std::uint32_t slot, Vec2 position, float turn);

/// How far a turn carries the body's furthest point.
[[nodiscard]] inline float sweep_of(const State& state, std::uint32_t slot, float turn) {
  return std::abs(turn) * radians_per_degree * state.details[slot].swing;
}

/// Holds the body at any angle, halfway through its own move.
[[nodiscard]] Aabb swing_box(const State& state, const Stride& stride);

[[nodiscard]] inline Vec2 final_position(const State& state, const Frame& frame,
                                         std::uint32_t stride) {
  const std::uint32_t slot = frame.slots[stride];
  const Body& body = state.bodies[slot];
  if (body.turning && state.extras(slot).hinge) [[unlikely]] {
    return body.position + swing_of(state, slot, body.position, frame.turns[stride].solved);
  }
  return body.position + frame.move_of(stride);
}

/// Adds to the angle, and leaves the position alone.
void turn_body(State& state, std::uint32_t slot, float turn);

void commit_turn(State& state, std::uint32_t slot, const Turn& turn);

}  // namespace shove::detail
