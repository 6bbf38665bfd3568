#include "narrow/body_geometry.hpp"

#include <limits>

namespace shove::detail {

Hull hull_of(const State& state, std::uint32_t slot, std::size_t part, float turn) {
  const Convex convex = convex_of(state, slot, part, turn);
  Hull hull;
  hull.radius = convex.radius;
  for (std::size_t i = 0; i < convex.corners.size(); ++i) hull.add(convex.point(i));
  return hull;
}

Aabb local_box_of(const State& state, std::uint32_t slot, float turn) {
  const auto box_of = [&](std::size_t part) { return convex_of(state, slot, part, turn).bounds(); };
  Aabb box = box_of(0);
  for (std::size_t part = 1; part < part_count(state, slot); ++part)
    box = merged(box, box_of(part));
  return box;
}

Obstacle::Obstacle(const State& state, PartPair pair)
    : Obstacle(state, pair.a, pair.part_a, hull_of(state, pair.b, pair.part_b)) {}

// A side's hull is a point, so for a side `hull_` is b mirrored.
Obstacle::Obstacle(const State& state, std::uint32_t a, std::size_t part_a, const Hull& b)
    : side_(a < side_count),
      side_normal_(state.bodies[a].rotation),
      hull_(difference(hull_of(state, a, part_a), b)) {}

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

PartCircles::PartCircles(const State& state, const Placement& a, const Placement& b)
    : useful_(a.slot >= side_count && part_count(state, a.slot) * part_count(state, b.slot) > 2) {
  for (std::size_t end = 0; useful_ && end < 2; ++end) {
    const Placement& placed = end == 0 ? a : b;
    const Body& body = state.bodies[placed.slot];
    circles_[end][0] = {placed.position, length(DVec2(body.half)) + body.radius};
    if (body.kind != Kind::other) continue;
    const DVec2 rotation = rotation_after(state, placed.slot, placed.turn);
    Circle* circle = circles_[end].data();
    for (const PreparedShape::Piece& piece : state.details[placed.slot].shape->pieces)
      *circle++ = {DVec2(placed.position) + rotate(piece.middle, rotation),
                   piece.extent * 1.000001};
  }
}

Gap gap_at(const State& state, const Placement& a, const Placement& b) {
  const auto measure = [&](std::size_t part_a, std::size_t part_b) {
    return closest(state, a.slot, convex_of(state, a.slot, part_a, a.turn),
                   convex_of(state, b.slot, part_b, b.turn), DVec2(b.position) - DVec2(a.position));
  };
  if (part_count(state, a.slot) * part_count(state, b.slot) == 1) {
    const Nearest found = measure(0, 0);
    return {static_cast<float>(found.distance), found.normal + 0.0};
  }
  Nearest best{std::numeric_limits<float>::max()};
  const PartCircles circles(state, a, b);
  for_each_part_pair(state, a.slot, b.slot, [&](PartPair parts) {
    if (circles.further_than(parts, best.distance)) return;
    const Nearest found = measure(parts.part_a, parts.part_b);
    if (found.distance < best.distance) best = found;
  });
  return {static_cast<float>(best.distance), best.normal + 0.0};
}

Separation separation_at(const State& state, const Placement& a, const Placement& b,
                         Frames frames) {
  Separation best{.distance = std::numeric_limits<float>::infinity()};
  const PartCircles circles(state, a, b);
  const auto measure = [&](PartPair parts) {
    if (circles.further_than(parts, best.distance)) return;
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
  };
  for_each_part_pair(state, a.slot, b.slot, measure, frames);
  return best;
}

Separation touch_at(const State& state, const Placement& a, const Placement& b) {
  const Body& body_a = state.bodies[a.slot];
  const Body& body_b = state.bodies[b.slot];
  if (body_a.kind != Kind::disk && body_b.kind != Kind::disk) return separation_at(state, a, b);
  const Gap gap = gap_at(state, a, b);
  return {gap.distance, gap.normal,
          body_b.kind == Kind::disk ? b.position - gap.normal * (body_b.radius + gap.distance / 2)
                                    : a.position + gap.normal * (body_a.radius + gap.distance / 2)};
}

Separation separation_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return separation_at(state, {a, state.bodies[a].position}, {b, state.bodies[b].position});
}

}  // namespace shove::detail
