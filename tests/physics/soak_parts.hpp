#pragma once

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "physics/random_bodies.hpp"
#include "physics/soak.hpp"
#include "support/width.hpp"

// What the soak's rooms and its shots into corners share.

namespace shove::test {

/// A convex polygon of walls, with some sides made of several flush tiles.
struct Enclosure {
  Enclosure(Random& random, float radius, float unit) : centre(random.point(50 * unit)) {
    const std::size_t count = 3 + random.below(5);
    const float first = random.between(0, 360);
    const float turn = 360 / static_cast<float>(count);
    for (std::size_t side = 0; side < count; ++side) {
      const float angle = first + turn * (static_cast<float>(side) + random.between(-0.1F, 0.1F));
      const float distance = radius * (count == 3 ? 0.55F : 0.8F);
      const float thickness = (random.chance(0.4F) ? 0.05F : 1) * unit;
      const int tiles = random.chance(0.5F) ? 1 : 24;
      const float span = 4 * radius / static_cast<float>(tiles);
      const float friction = random.chance(0.5F) ? 0 : random.between(0, 1);
      for (int tile = 0; tile < tiles; ++tile) {
        const Vec2 place{distance + thickness / 2,
                         (static_cast<float>(tile) + 0.5F) * span - 2 * radius};
        walls.push_back(wall({thickness, span}, centre + rotated(place, angle), angle));
        walls.back().friction = friction;
      }
      sides.emplace_back(rotated({1, 0}, angle), distance);
    }
  }

  [[nodiscard]] bool holds(Vec2 point) const {
    return std::ranges::all_of(
        sides, [&](const auto& side) { return dot(point - centre, side.first) < side.second; });
  }

  Vec2 centre;
  std::vector<BodyDef> walls;
  std::vector<std::pair<Vec2, float>> sides;  ///< Outward normals, and distances from the centre.
};

/// A point of the body itself, which its position need not be.
inline Vec2 heart_of(const BodyDef& body) {
  const std::vector<Vec2> points = outline(body.shape, body.pose())[0].points;
  Vec2 sum{0, 0};
  for (const Vec2 point : points) sum += point - points[0];
  return points[0] + sum / static_cast<float>(points.size());
}

/// `buried` holds the pairs that did not start the step clear of each other.
inline void note_overlaps(const World& world, float unit, SoakResult& result,
                          const std::set<std::pair<BodyId, BodyId>>& buried = {}) {
  for (const Overlap& overlap : world.overlaps()) {
    if (overlap.separation.depth() < 1e-4F * unit || buried.contains({overlap.a, overlap.b}))
      continue;
    const BodyDef a = world.body(overlap.a);
    const BodyDef b = world.body(overlap.b);
    const bool wall_a = a.mass == infinite_mass;
    const bool wall_b = b.mass == infinite_mass;
    const float width =
        std::min(width_of(wall_a ? b.shape : a.shape), width_of(wall_b ? a.shape : b.shape));
    float& worst = wall_a || wall_b ? result.wall_overlap : result.body_overlap;
    const float allowed =
        wall_a || wall_b || a.hinge || b.hinge ? 0 : std::min(a.softness, b.softness);
    worst = std::max(worst, overlap.separation.depth() / width - allowed);
  }
}

/// World::overlaps leaves out pairs of infinite masses.
inline void note_infinite_overlaps(const World& world, BodyId id, SoakResult& result) {
  const BodyDef body = world.body(id);
  for (const BodyId other : world.bodies_in(world.bounding_box(id), {.ignore = id})) {
    if (world.body(other).mass != infinite_mass || world.body(other).one_way || body.one_way)
      continue;
    result.wall_overlap =
        std::max(result.wall_overlap, world.separation(id, other).depth() / width_of(body.shape));
  }
}

inline void add_features(BodyDef& body, Random& random) {
  body.turns = random.chance(0.5F);
  if (random.chance(0.1F)) body.angular_velocity = random.between(-300, 300);
  if (random.chance(0.3F)) body.friction = random.between(0, 1);
}

}  // namespace shove::test
