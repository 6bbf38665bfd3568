#include "step/strike.hpp"

#include "broad/nearby.hpp"
#include "narrow/body_geometry.hpp"
#include "step/roles.hpp"
#include "step/strides.hpp"

namespace shove::detail {
namespace {

Strike first_among(const State& state, std::uint32_t slot, Vec2 leg, float time_left, Nearby& near,
                   auto counts) {
  const Body& body = state.bodies[slot];
  find_near(state, merged(body.box(), shifted(body.box(), leg)), near);
  Strike first;
  for (const std::uint32_t other_slot : near) {
    if (other_slot == slot || !counts(other_slot) ||
        role_of(state, slot, other_slot) != Role::solid)
      continue;
    const Body& other = state.bodies[other_slot];
    const DVec2 offset = DVec2(body.position) - DVec2(other.position);
    const DVec2 side = perpendicular(DVec2(leg)) / length(DVec2(leg));
    const double flush = tolerance::flush * body.width + slop_of(other, body);
    for_each_part_pair(state, other_slot, slot, [&](PartPair parts) {
      const Obstacle obstacle(state, parts);
      const auto consider = [&](const Cast& cast, Vec2 move) {
        if (!cast.hit || dot(cast.normal, DVec2(move)) >= 0) return;
        if (first.slot == none || cast.fraction < first.cast.fraction) first = {other_slot, cast};
      };
      if (other_slot < side_count ||
          std::max(obstacle.gap_along(offset, side), obstacle.gap_along(offset, -side)) < -flush) {
        consider(obstacle.cast(offset, leg), leg);
      }
      if (other.wall || is_zero(other.intended)) return;
      const Vec2 relative = leg - other.intended * time_left;
      consider(obstacle.cast(offset - DVec2(other.intended * (1 - time_left)), relative), relative);
    });
  }
  return first;
}

}  // namespace

Strike first_hit(const State& state, std::uint32_t slot, Vec2 leg, float time_left, Nearby& near) {
  return first_among(state, slot, leg, time_left, near, [](std::uint32_t) { return true; });
}

void shorten_reach(State& state, Stride& stride, Nearby& near) {
  const Body& body = state.bodies[stride.slot];
  const float distance = length(stride.own);
  const float first_leg = tolerance::far_reach * largest(body.local_box.max - body.local_box.min);
  if (distance <= 2 * first_leg || body.turning) return;
  const auto holds = [&](std::uint32_t other) {
    return state.bodies[other].wall && state.extras(other).strength == unbreakable;
  };
  // Longer and longer legs, so that the search costs no more than the reach that it finds.
  for (float leg = first_leg; leg < distance;) {
    leg = std::min(2 * leg, distance);
    const float part = leg / distance;
    const Strike hit = first_among(state, stride.slot, stride.own * part, 1, near, holds);
    if (hit.slot == none) continue;
    stride.middle = 0.5F * part * static_cast<float>(hit.cast.fraction);
    set_reach(state, stride,
              std::max(first_leg / 2, 2 * slack_per_own_move * stride.middle * distance));
    return;
  }
}

}  // namespace shove::detail
