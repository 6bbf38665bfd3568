#include "step/bounce.hpp"

#include <algorithm>

#include "step/predict.hpp"
#include "step/time_of_impact.hpp"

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
  const float intended = dot(other.intended, normal);
  const float speed = std::max(real, std::min(intended, 0.0F)) * state.settings.steps_per_second;
  const float closing = speed - dot(body.velocity, normal);
  if (closing > 0) body.velocity += normal * (closing * restitution(state, slot, other_slot));
}

void exchange(State& state, const Press& pair) {
  Body& a = state.bodies[pair.a];
  Body& b = state.bodies[pair.b];
  const float closing = dot(a.velocity - b.velocity, pair.normal);
  if (closing <= 0) return;
  const float total = a.inverse_mass + b.inverse_mass;
  const Vec2 change = pair.normal * (closing * restitution(state, pair.a, pair.b));
  a.velocity -= change * (total > 0 ? a.inverse_mass / total : 0.5F);
  b.velocity += change * (total > 0 ? b.inverse_mass / total : 0.5F);
}

}  // namespace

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

void ricochet(State& state, PairCache& cache, Frame& frame, AwakeBody& awake, Nearby& near,
              PushLog* log) {
  const std::uint32_t slot = awake.slot;
  const Body& body = state.bodies[slot];
  if (!body.bounces || body.turning || body.sensor || !is_fast(body, awake.predicted)) return;
  const float slack = awake.slack();
  Vec2 velocity = free_motion_of(state, slot).velocity;
  float time_left = 1;
  for (int i = 0; i < max_ricochets && !is_zero(awake.predicted); ++i) {
    const Impact hit = first_hit(state, frame, awake, time_left, near);
    if (hit.slot == none || !state.bodies[hit.slot].wall) break;
    if (std::min(state.extras(hit.slot).strength, state.extras(slot).strength) != unbreakable)
      break;
    const Vec2 normal = hit.cast.normal;
    const auto fraction = static_cast<float>(hit.cast.fraction);
    const Vec2 straight_on = awake.start + awake.predicted;
    awake.start += awake.predicted * fraction;
    time_left *= 1 - fraction;
    velocity -=
        normal * (std::min(dot(velocity, normal), 0.0F) * restitution(state, slot, hit.slot));
    awake.predicted = velocity / state.settings.steps_per_second * time_left;
    frame.ricochets.push_back({slot, hit.slot, 1 - time_left, awake.start, normal, velocity});

    if (log != nullptr)
      log->single(Stage::ricochet, hit.slot, slot, awake.start + awake.predicted - straight_on);
  }
  awake.middle = 0.5F;
  set_swept_box(state, awake, slack);
  aim(state, frame, awake);
  shorten_sweep(state, frame, awake, near);
  cache.fit(slot);
}

}  // namespace shove::detail
