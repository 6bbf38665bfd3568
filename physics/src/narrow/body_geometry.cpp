#include "narrow/body_geometry.hpp"

#include <limits>

namespace shove::detail {

std::size_t part_count(const State& state, std::uint32_t slot) {
  return state.bodies[slot].kind == Kind::other ? part_count(*state.details[slot].shape) : 1;
}

Hull hull_of(const State& state, std::uint32_t slot, std::size_t part, float turn) {
  const Body& body = state.bodies[slot];
  // Rounded as Body::rotation will be, once the turn is made.
  const Vec2 rotation =
      turn == 0 ? body.rotation : Vec2(rotation_of(state.details[slot].angle + turn));
  if (body.kind == Kind::other) return hull_of(*state.details[slot].shape, part, rotation);
  return simple_hull(body.half, body.radius, rotation);
}

Aabb local_box_of(const State& state, std::uint32_t slot, float turn) {
  Aabb box = bounds_of(hull_of(state, slot, 0, turn));
  for (std::size_t part = 1; part < part_count(state, slot); ++part) {
    box = merged(box, bounds_of(hull_of(state, slot, part, turn)));
  }
  return box;
}

Obstacle::Obstacle(const State& state, PartPair pair)
    : Obstacle(state, pair.a, pair.part_a, hull_of(state, pair.b, pair.part_b, pair.turn_b),
               pair.turn_a) {}

// A side's hull is a point, so for a side `hull_` is b mirrored.
Obstacle::Obstacle(const State& state, std::uint32_t a, std::size_t part_a, const Hull& b,
                   float turn_a)
    : side_(a < side_count),
      side_normal_(state.bodies[a].rotation),
      hull_(difference(hull_of(state, a, part_a, turn_a), b)) {}

Nearest Obstacle::nearest(DVec2 offset) const {
  if (side_) return {gap_along(offset, side_normal_), side_normal_, true};
  return detail::nearest(hull_, offset);
}

Cast Obstacle::cast(DVec2 offset, DVec2 move) const {
  if (!side_) return detail::cast(hull_, offset, move);
  const double gap = gap_along(offset, side_normal_);
  const double closing = -dot(move, side_normal_);
  if (gap <= 0) return {true, 0, side_normal_};
  return {gap <= closing, gap <= closing ? gap / closing : 1, side_normal_};
}

double Obstacle::gap_along(DVec2 offset, DVec2 normal) const {
  return dot(offset, normal) - support(hull_, normal);
}

Separation separation_at(const State& state, const Placement& a, const Placement& b) {
  Separation best{.distance = std::numeric_limits<float>::infinity()};
  for_each_part_pair(state, a.slot, b.slot, [&](PartPair parts) {
    const Hull hull_b = hull_of(state, b.slot, parts.part_b, b.turn);
    if (a.slot >= side_count) {
      keep_nearer(best, {hull_of(state, a.slot, parts.part_a, a.turn), a.position, parts.part_a},
                  {hull_b, b.position, parts.part_b});
      return;
    }
    const DVec2 normal = state.bodies[a.slot].rotation;
    const Extreme lowest = extreme(hull_b, -normal);
    const double distance = dot(DVec2(b.position) - DVec2(a.position), normal) - lowest.height;
    if (distance >= best.distance) return;
    const DVec2 point = DVec2(b.position) - normal * (lowest.height + distance / 2) -
                        perpendicular(normal) * ((lowest.low + lowest.high) / 2);
    best = {static_cast<float>(distance), normal, point, Feature::edge, 0, parts.part_b};
  });
  return best;
}

Separation separation_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return separation_at(state, {a, state.bodies[a].position}, {b, state.bodies[b].position});
}

}  // namespace shove::detail
