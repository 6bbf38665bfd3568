#include "narrow/door_frames.hpp"

#include <limits>

#include "narrow/body_geometry.hpp"

namespace shove::detail {

namespace {

double distance_from_pivot(const State& state, std::uint32_t door, std::uint32_t wall,
                           std::size_t part) {
  const DVec2 pivot = DVec2(state.extras(door).hinge->pivot) - DVec2(state.bodies[wall].position);
  return closest(state, wall, convex_of(state, wall, part), Convex{}, pivot).distance;
}

}  // namespace

bool hangs_on(const State& state, std::uint32_t door, std::uint32_t wall) {
  return is_door_at_wall(state, door, wall) &&
         distance_from_pivot(state, door, wall, 0) <= state.bodies[door].width;
}

bool is_frame(const State& state, std::uint32_t door, std::uint32_t wall, std::size_t part) {
  const Body& body = state.bodies[door];
  const Hinge& hinge = *state.extras(door).hinge;
  const Convex piece = convex_of(state, wall, part);
  const DVec2 pivot = DVec2(hinge.pivot) - DVec2(state.bodies[wall].position);
  const double from_pivot = distance_from_pivot(state, door, wall, part);
  if (from_pivot <= body.width || from_pivot > body.swing + body.width) return true;

  const DVec2 arm = DVec2(body.position) - DVec2(hinge.pivot);
  const double arm_length = length(arm);
  double tip = 0;
  for (std::size_t own = 0; own < part_count(state, door); ++own) {
    const Convex leaf = convex_of(state, door, own);
    tip = std::max(tip, arm_length > 0 ? arm_length + leaf.support(arm / arm_length) : 1e30);
  }
  const double touch = tolerance::release * body.width + slop_of(state.bodies[wall], body);
  if (from_pivot >= tip - touch && body.swing <= tip + body.width / 2) return true;

  const DVec2 to_closed = rotation_of(double{hinge.closed_angle} - state.details[door].angle);
  double when_closed = std::numeric_limits<double>::max();
  for (std::size_t own = 0; own < part_count(state, door); ++own) {
    Convex leaf = convex_of(state, door, own);
    leaf.rotation = rotate(leaf.rotation, to_closed);
    when_closed = std::min(
        when_closed, closest(state, wall, piece, leaf, pivot + rotate(arm, to_closed)).distance);
  }
  // Any deeper, and the door could not be closed there.
  return when_closed <= touch && when_closed > -body.width;
}

}  // namespace shove::detail
