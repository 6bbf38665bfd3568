#include "narrow/turning.hpp"

#include <algorithm>
#include <cmath>

#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

/// From 0 up to 360.
double wrapped(double degrees) {
  const double rest = std::fmod(degrees, 360.0);
  return rest < 0 ? rest + 360 : rest;
}

}  // namespace

void measure_swing(State& state, std::uint32_t slot) {
  const Vec2 position = state.bodies[slot].position;
  const DVec2 shift = unrotate(DVec2(position) - DVec2(centre_of(state, slot, position)),
                               DVec2(state.bodies[slot].rotation));
  Moments moments;
  double furthest = 0;
  for (std::size_t part = 0; part < part_count(state, slot); ++part) {
    const Hull hull = hull_of(state, slot, part, -state.details[slot].angle);
    moments.add(hull, shift);
    for (std::size_t i = 0; i < hull.count; ++i) {
      furthest = std::max(furthest, length(hull.points[i] + shift) + hull.radius);
    }
  }
  state.details[slot].gyration = moments.gyration();
  Body& body = state.bodies[slot];
  body.swing = static_cast<float>(furthest);
  const bool yields = state.extras(slot).turns || body.hinged;
  body.inverse_inertia = yields ? body.inverse_mass / state.details[slot].gyration : 0;
}

Vec2 turn_range_of(const State& state, std::uint32_t slot) {
  if (!state.bodies[slot].hinged || !state.extras(slot).hinge->limits)
    return {-max_magnitude, max_magnitude};
  const std::optional<Hinge>& hinge = state.extras(slot).hinge;
  const double span = double{hinge->limits->y} - hinge->limits->x;
  const double arc = span >= 360 ? 360 : wrapped(span);
  // Measured from the middle of the arc, an angle just outside it is near the limit that it left.
  const double off_middle =
      wrapped(state.details[slot].angle - hinge->limits->x - arc / 2 + 180) - 180;
  return {std::min(-arc / 2 - off_middle, 0.0), std::max(arc / 2 - off_middle, 0.0)};
}

float predicted_turn_of(const State& state, std::uint32_t slot) {
  if (!state.bodies[slot].spins) return 0;
  const Extras& extras = state.extras(slot);
  float turn = extras.angular_velocity / state.settings.steps_per_second;
  if (!extras.hinge) return turn;
  const Vec2 range = turn_range_of(state, slot);
  const float most = extras.hinge->closing_speed / state.settings.steps_per_second;
  auto to_closed = static_cast<float>(
      wrapped(extras.hinge->closed_angle - state.details[slot].angle + 180.0) - 180);
  if (to_closed > range.y + 1 && to_closed - 360 >= range.x - 1) to_closed -= 360;
  if (to_closed < range.x - 1 && to_closed + 360 <= range.y + 1) to_closed += 360;
  turn += std::clamp(to_closed, -most, most);
  return std::clamp(turn, range.x, range.y);
}

Vec2 swing_of(const State& state, std::uint32_t slot, Vec2 position, float turn) {
  if (turn == 0 || !state.bodies[slot].hinged) return {0, 0};
  const DVec2 arm = DVec2(position) - DVec2(centre_of(state, slot, position));
  // By what the angle really gains once rounded, or the body would creep round its hinge.
  const float angle = state.details[slot].angle;
  return rotate(arm, rotation_of(double{angle + turn} - angle)) - arm;
}

void turn_body(State& state, std::uint32_t slot, float turn) {
  Body& body = state.bodies[slot];
  BodyDetails& details = state.details[slot];
  const float before = details.angle;
  details.angle += turn;
  body.last_turn = details.angle - before;
  if (turn == 0) return;
  if (std::abs(details.angle) >= 360) details.angle = std::fmod(details.angle, 360.0F);
  if (body.kind == Kind::disk && !state.bodies[slot].hinged) return;
  if (body.kind != Kind::disk) body.rotation = rotation_of(details.angle);
  body.local_box = local_box_of(state, slot);
  // Kept a function of the pose alone, to the bit, so that a saved scene goes on exactly.
  if (state.bodies[slot].hinged) measure_swing(state, slot);
}

}  // namespace shove::detail
