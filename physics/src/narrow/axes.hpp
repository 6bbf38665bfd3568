#pragma once

#include "storage/state.hpp"

namespace shove::detail {

/// The unit direction in which a body with an axis runs when it is pushed that way.
[[nodiscard]] inline Vec2 axis_of(const State& state, std::uint32_t slot, Vec2 push) {
  const auto* direction = std::get_if<Vec2>(&*state.extras(slot).axis);
  const DVec2 rotation = rotation_of(state.details[slot].angle);
  if (direction != nullptr) return rotate(DVec2(*direction) / length(DVec2(*direction)), rotation);
  // Rounding must not decide a diagonal.
  const DVec2 own = unrotate(DVec2(push), rotation);
  return std::abs(own.y) > 1.001 * std::abs(own.x) ? perpendicular(rotation) : rotation;
}

/// What is left of a move once the body's axis, if it has one, has had its say.
[[nodiscard]] inline Vec2 along_axis(const State& state, std::uint32_t slot, Vec2 move) {
  if (!state.is(slot, Options::railed)) return move;
  const Vec2 axis = axis_of(state, slot, move);
  return axis * dot(axis, move);
}

/// Likewise of a push on a body that may have chosen its axis by moving in this step already.
[[nodiscard]] inline Vec2 along_own_axis(const State& state, std::uint32_t slot, Vec2 push) {
  if (!state.is(slot, Options::railed)) return push;
  const Vec2 move = state.moves[slot].move;
  const Vec2 axis = axis_of(state, slot, is_zero(move) ? push : move);
  return axis * dot(axis, push);
}

}  // namespace shove::detail
