#include <algorithm>
#include <tuple>

#include "narrow/axes.hpp"
#include "narrow/turning.hpp"
#include "step/roles.hpp"
#include "step/steering.hpp"

namespace shove::detail {
namespace {

float area_of(const Body& body) {
  const Vec2 size = body.local_box.max - body.local_box.min;
  return size.x * size.y;
}

Nearest nearest_edge(const State& state, std::uint32_t slot, Vec2 point) {
  const DVec2 offset = DVec2(point) - DVec2(state.bodies[slot].position);
  Nearest best = nearest(hull_of(state, slot, 0), offset);
  for (std::size_t part = 1; part < part_count(state, slot); ++part) {
    const Nearest found = nearest(hull_of(state, slot, part), offset);
    if (found.distance < best.distance) best = found;
  }
  return best;
}

bool bears(const State& state, std::uint32_t carrier, std::uint32_t rider, Vec2 point) {
  return role_of(state, carrier, rider) == PairRole::sensor &&
         nearest_edge(state, carrier, point).distance <= 0;
}

}  // namespace

/// The smallest carrier under a body has it alone, as a raft on a river does. The largest come
/// first in the result, so that a raft has been carried before it carries.
void Steering::find_rides() {
  rides_.clear();
  state_.for_each_sensor(Options::carries, [&](std::uint32_t carrier) {
    const float area = area_of(state_.bodies[carrier]);
    find_near_in_any_order(state_, state_.bodies[carrier].box(), near_);
    for (const std::uint32_t slot : near_) {
      const Body& body = state_.bodies[slot];
      if (body.inverse_mass == 0 || body.hinged || state_.is(slot, Options::attached) ||
          (state_.is(slot, Options::carries) && area_of(body) >= area))
        continue;
      // A shape need not hold its own position.
      if (bears(state_, carrier, slot, body.position) &&
          (body.kind != Kind::other ||
           gap_at(state_, {carrier, state_.bodies[carrier].position}, {slot, body.position})
                   .distance <= 0))
        rides_.push_back({area, carrier, slot});
    }
  });
  std::ranges::sort(
      rides_, {}, [](const Ride& ride) { return std::tuple(ride.rider, ride.area, ride.carrier); });
  rides_.erase(std::ranges::unique(rides_, {}, &Ride::rider).begin(), rides_.end());
  std::ranges::sort(rides_, {}, [](const Ride& ride) { return std::pair(-ride.area, ride.rider); });
}

/// A body that walks against a carrier would step on and be thrown off by turns. So for such a body
/// the carrying fades towards an edge, unless another carrier lies beyond.
float Steering::carried_part(const Ride& ride, Vec2 move) {
  if (dot(frame_.predicted_of(state_.awake_indices[ride.rider]), move) >= 0) return 1;
  const Vec2 position = state_.bodies[ride.rider].position;
  const Nearest edge = nearest_edge(state_, ride.carrier, position);
  const double fade = tolerance::fading_steps * length(move);
  if (-edge.distance >= fade) return 1;
  const Vec2 beyond = position + Vec2(edge.normal * fade);
  find_near_in_any_order(state_, {beyond, beyond}, near_);
  const bool goes_on = std::ranges::any_of(near_, [&](std::uint32_t other) {
    return state_.is(other, Options::carries) && bears(state_, other, ride.rider, beyond);
  });
  return goes_on ? 1 : static_cast<float>(-edge.distance / fade);
}

void Steering::carry() {
  find_rides();
  for (const Ride& ride : rides_) {
    const std::uint32_t index = state_.awake_indices[ride.carrier];
    const Vec2 arm = state_.bodies[ride.rider].position -
                     centre_of(state_, ride.carrier, state_.bodies[ride.carrier].position);
    const Vec2 swing =
        rotate(DVec2(arm), rotation_of(frame_.turn_of(index).predicted)) - DVec2(arm);
    const Vec2 surface =
        rotated(state_.extras(ride.carrier).surface_velocity, state_.details[ride.carrier].angle);
    const Vec2 underfoot = swing + surface / state_.settings.steps_per_second;
    add(Stage::carry, ride.rider,
        {ride.carrier,
         along_axis(state_, ride.carrier, frame_.predicted_of(index)) +
             underfoot * carried_part(ride, underfoot),
         state_.extras(ride.rider).turns ? frame_.turn_of(index).predicted : 0});
  }
}

}  // namespace shove::detail
