#include "step/bounce.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "narrow/passage.hpp"
#include "solver/clearance.hpp"

namespace shove::detail {
namespace {

/// A wall never starts to move, and an infinite mass is deflected only by another.
bool can_bounce_off(const Body& body, const Body& other) {
  return body.bounces && !body.wall && (body.inverse_mass > 0 || other.inverse_mass == 0);
}

/// `normal` points from the other body to this one.
void reflect(State& state, std::uint32_t slot, std::uint32_t other_slot, Vec2 normal) {
  Body& body = state.bodies[slot];
  const Body& other = state.bodies[other_slot];
  // The other's real speed, except that giving way to this very push does not soften the bounce.
  const float real = dot(other.last_move, normal);
  const float intended = dot(other.intended, normal);
  const float speed = std::max(real, std::min(intended, 0.0F)) * state.settings.steps_per_second;
  const float closing = speed - dot(body.velocity, normal);
  if (closing > 0) body.velocity += normal * (closing * restitution_of(state, slot, other_slot));
}

void exchange(State& state, const Press& pair) {
  Body& a = state.bodies[pair.a];
  Body& b = state.bodies[pair.b];
  const float closing = dot(a.velocity - b.velocity, pair.normal);
  if (closing <= 0) return;
  const float total = a.inverse_mass + b.inverse_mass;
  const Vec2 change = pair.normal * (closing * restitution_of(state, pair.a, pair.b));
  a.velocity -= change * (total > 0 ? a.inverse_mass / total : 0.5F);
  b.velocity += change * (total > 0 ? b.inverse_mass / total : 0.5F);
}

}  // namespace

Press press_of(const State& state, std::uint32_t id) {
  const ConstraintKey& key = state.table[id];
  const Lane lane = state.table.lane(id);
  Press press{key.a, key.b, lane.normal()};
  // A face has one normal, and a seam has that of its surface.
  if (lane.radii() == 0 || lane.has(trait::at_side | trait::whole) || lane.is(status::covered))
    return press;
  const DVec2 offset = offset_of(state, key);
  const DVec2 move = state.moves[key.b].predicted - state.moves[key.a].predicted;
  if (lane.kind != BlockKind::disks) {
    const Cast cast = Obstacle(state, {key.a, key.b, key.part_a, key.part_b}).cast(offset, move);
    if (cast.hit) press.normal = cast.normal;
  } else if (const auto passage = passage_of_disks(offset, move, lane.radii())) {
    if (const DVec2 touch = offset + move * double{passage->enters}; touch != DVec2(0, 0))
      press.normal = touch / length(touch);
  }
  return press;
}

void bounce_pairs(State& state, const Frame& frame) {
  for (const Press& pair : frame.presses) {
    const bool a = can_bounce_off(state.bodies[pair.a], state.bodies[pair.b]);
    const bool b = can_bounce_off(state.bodies[pair.b], state.bodies[pair.a]);
    if (a && b) {
      exchange(state, pair);
    } else if (a) {
      reflect(state, pair.a, pair.b, -pair.normal);
    } else if (b) {
      reflect(state, pair.b, pair.a, pair.normal);
    }
    if (a) state.wake(pair.a);
    if (b) state.wake(pair.b);
  }
}

}  // namespace shove::detail
