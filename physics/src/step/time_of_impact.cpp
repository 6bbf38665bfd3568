#include "step/time_of_impact.hpp"

#include "broad/nearby.hpp"
#include "narrow/body_geometry.hpp"
#include "step/predict.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

Impact first_among(const State& state, const Frame& frame, const AwakeBody& awake, Vec2 leg,
                   float time_left, Nearby& near, auto counts) {
  const std::uint32_t slot = awake.slot;
  const Body& body = state.bodies[slot];
  const Aabb box = shifted(body.local_box, awake.start);
  const Aabb way = merged(box, shifted(box, leg));
  find_near(state, way, near);
  Impact first;
  for (const std::uint32_t other_slot : near) {
    if (other_slot == slot || !counts(other_slot) ||
        !overlaps(way, state.swept_boxes[other_slot]) ||
        role_of(state, slot, other_slot) != PairRole::solid)
      continue;
    const Body& other = state.bodies[other_slot];
    const DVec2 offset = DVec2(awake.start) - DVec2(other.position);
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
      const Vec2 other_move = frame.predicted_of(state.awake_indices[other_slot]);
      if (is_zero(other_move)) return;
      const Vec2 relative = leg - other_move * time_left;
      consider(obstacle.cast(offset - DVec2(other_move * (1 - time_left)), relative), relative);
    });
  }
  return first;
}

}  // namespace

Impact first_hit(const State& state, const Frame& frame, const AwakeBody& awake, float time_left,
                 Nearby& near) {
  return first_among(state, frame, awake, awake.predicted, time_left, near,
                     [](std::uint32_t) { return true; });
}

void shorten_sweep(State& state, const Frame& frame, AwakeBody& awake, Nearby& near) {
  const Body& body = state.bodies[awake.slot];
  const float distance = length(awake.predicted);
  // Far from its own origin, a small shape's box can round to nothing.
  const float first_leg =
      tolerance::far_sweep * std::max(largest(body.local_box.max - body.local_box.min), body.width);
  if (distance <= 2 * first_leg || body.turning) return;
  const auto holds = [&](std::uint32_t other) {
    return state.bodies[other].wall && state.extras(other).strength == unbreakable;
  };
  // Longer and longer legs, so that the search costs no more than the box that it finds.
  for (float leg = first_leg; leg < distance;) {
    leg = std::min(2 * leg, distance);
    const float part = leg / distance;
    const Impact hit = first_among(state, frame, awake, awake.predicted * part, 1, near, holds);
    if (hit.slot == none) continue;
    awake.middle = 0.5F * part * static_cast<float>(hit.cast.fraction);
    set_swept_box(state, awake,
                  std::max(first_leg / 2, 2 * tolerance::slack_per_move * awake.middle * distance));
    return;
  }
}

}  // namespace shove::detail
