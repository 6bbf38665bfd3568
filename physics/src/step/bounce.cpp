#include "step/bounce.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "step/contacts.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"
#include "step/strides.hpp"
#include "step/strike.hpp"

namespace shove::detail {
namespace {

constexpr int max_ricochets = 16;

/// A wall never starts to move, and an infinite mass is deflected only by another.
bool can_bounce_off(const Body& body, const Body& other) {
  return body.bounces && !body.wall && (body.inverse_mass > 0 || other.inverse_mass == 0);
}

float restitution(const State& state, std::uint32_t a, std::uint32_t b) {
  return 1 + std::max(state.details[a].bounce, state.details[b].bounce);
}

/// `normal` points from the other body to this one.
void reflect(State& state, std::uint32_t slot, std::uint32_t other_slot, Vec2 normal) {
  Body& body = state.bodies[slot];
  const Body& other = state.bodies[other_slot];
  // The other's real speed, except that giving way to this very push does not soften the bounce.
  const float real = dot(other.last_move, normal);
  const float own = dot(other.intended, normal);
  const float speed = std::max(real, std::min(own, 0.0F)) * state.settings.steps_per_second;
  const float closing = speed - dot(body.velocity, normal);
  if (closing <= 0) return;
  body.velocity += normal * (closing * restitution(state, slot, other_slot));
  state.wake(slot);
}

void exchange(State& state, const Pair& pair) {
  Body& a = state.bodies[pair.a];
  Body& b = state.bodies[pair.b];
  const float closing = dot(a.velocity - b.velocity, pair.push_normal);
  if (closing <= 0) return;
  const float total = a.inverse_mass + b.inverse_mass;
  const Vec2 change = pair.push_normal * (closing * restitution(state, pair.a, pair.b));
  a.velocity -= change * (total > 0 ? a.inverse_mass / total : 0.5F);
  b.velocity += change * (total > 0 ? b.inverse_mass / total : 0.5F);
  state.wake(pair.a);
  state.wake(pair.b);
}

/// Begins a contact that the rest of the step will end, unless the body stays by the wall.
void touch_in_passing(State& state, std::uint32_t wall, std::uint32_t slot, Vec2 normal) {
  link(state, wall, slot);
  if (find_link(state, slot, wall)->contact != none) return;
  ContactRecord record{std::min(wall, slot), std::max(wall, slot)};
  record.normal = wall < slot ? normal : -normal;
  open_contact(state, record);
  if (state.settings.events) state.events.push_back(event_of(state, EventType::begin, record));
}

/// `near` holds the bodies along the leg.
void trip_sensors(State& state, std::uint32_t slot, Vec2 leg, const Nearby& near) {
  for (const std::uint32_t other : near) {
    if (other == slot || role_of(state, slot, other) != Role::sensor) continue;
    const DVec2 offset = DVec2(state.bodies[slot].position) - DVec2(state.bodies[other].position);
    for_each_part_pair(state, other, slot, [&](PartPair parts) {
      const Cast cast = Obstacle(state, parts).cast(offset, leg);
      if (cast.hit) touch_in_passing(state, other, slot, cast.normal);
    });
  }
}

}  // namespace

void bounce_pairs(State& state, Frame& frame) {
  for (const Island& island : frame.islands) {
    if (!island.live) continue;
    for (const Pair& pair : frame.pairs_of(island)) {
      if (pair.load <= 0 || pair.role != Role::solid) continue;
      const bool a = can_bounce_off(state.bodies[pair.a], state.bodies[pair.b]);
      const bool b = can_bounce_off(state.bodies[pair.b], state.bodies[pair.a]);
      if (a && b) {
        exchange(state, pair);
      } else if (a) {
        reflect(state, pair.a, pair.b, -pair.push_normal);
      } else if (b) {
        reflect(state, pair.b, pair.a, pair.push_normal);
      }
    }
  }
}

void ricochet(State& state, KeptPairs& kept, Stride& stride, Nearby& near, PushLog* log) {
  Body& body = state.bodies[stride.slot];
  float time_left = 1;
  const float slack = stride.slack();
  for (int i = 0; i < max_ricochets && !is_zero(stride.own); ++i) {
    const Strike hit = first_hit(state, stride.slot, stride.own, time_left, near);
    if (hit.slot == none || !state.bodies[hit.slot].wall) break;
    if (std::min(state.extras(hit.slot).strength, state.extras(stride.slot).strength) !=
        unbreakable)
      break;
    const Vec2 normal = hit.cast.normal;
    const auto fraction = static_cast<float>(hit.cast.fraction);
    trip_sensors(state, stride.slot, stride.own * fraction, near);
    const Vec2 straight_on = body.position + stride.own;
    body.position += stride.own * fraction;
    time_left *= 1 - fraction;
    touch_in_passing(state, hit.slot, stride.slot, normal);
    reflect(state, stride.slot, hit.slot, normal);
    stride.own = body.velocity / state.settings.steps_per_second * time_left;
    if (log != nullptr) {
      log->single(Stage::ricochet, hit.slot, stride.slot, body.position + stride.own - straight_on);
    }
  }
  stride.middle = 0.5F;
  set_reach(state, stride, slack);
  shorten_reach(state, stride, near);
  kept.fit(stride.slot);
}

}  // namespace shove::detail
