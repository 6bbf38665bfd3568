#include "broad/piles.hpp"

#include <cmath>

namespace shove::detail {
namespace {

/// A point inside the body.
Vec2 heart_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  if (body.kind != Kind::other) return body.position;
  return body.position +
         Vec2(rotate(state.details[slot].shape->pieces[0].middle, DVec2(body.rotation)));
}

}  // namespace

bool stands_in_pile(const State& state, std::uint32_t slot, std::span<const std::uint32_t> near) {
  if (near.size() < tolerance::pile_size || !can_pile(state, slot) ||
      state.settings.solver != Solver::robust || !state.settings.push)
    return false;
  const Body& body = state.bodies[slot];
  const Vec2 heart = heart_of(state, slot);
  std::uint32_t count = 0;
  for (const std::uint32_t other : near) {
    if (other == slot || !overlaps(body.box(), state.bodies[other].box()) ||
        !can_pile(state, other))
      continue;
    const Vec2 offset = heart_of(state, other) - heart;
    const float close = width_of(body, state.bodies[other]) - softness_depth(state, slot, other);
    if (dot(offset, offset) >= close * close || !state.may_meet(slot, other) ||
        !state.may_push(other, slot) || state.rules.contains({slot, other}))
      continue;
    if (++count == tolerance::pile_size) return true;
  }
  return false;
}

Vec2 scatter_of(const State& state, std::uint32_t slot) {
  // Steps of two fractions that no small whole numbers relate, in units of 2^-32.
  const std::uint32_t index =
      state.ranks[slot] * (1 + state.solver_steps / tolerance::scatter_steps % 8);
  const double turn = (index * 0xc13fa9a9U) * 0x1p-32;
  const double area = (index * 0x91e10da5U) * 0x1p-32;
  return rotation_of(360 * turn) * std::sqrt(area);
}

}  // namespace shove::detail
