#pragma once

#include <cstddef>
#include <vector>

#include <shove/math.hpp>
#include <shove/shape.hpp>

/// @file
/// Exact geometry on shapes, with no world. Each function throws Error for an invalid shape, or a
/// pose that is not finite.

namespace shove {

/// Every point within `radius` of a convex polygon. One point makes a disk, and two a capsule.
struct RoundedPolygon {
  std::vector<Vec2> points;  ///< Counter-clockwise.
  float radius = 0;          ///< 0 for sharp corners.
};

/// What the nearest boundary point of a Minkowski difference lies on.
enum class Feature { edge, corner };

/// How two shapes stand to each other.
struct Separation {
  float distance = 0;               ///< The gap, or minus the depth of the overlap.
  Vec2 normal{1, 0};                ///< Unit vector from a to b.
  Vec2 point{0, 0};                 ///< In the world, midway between the two surfaces.
  Feature feature = Feature::edge;  ///< Where on the Minkowski difference nearest() lies.
  std::size_t part_a = 0;  ///< Which piece of a's outline() decided: the deepest or nearest.
  std::size_t part_b = 0;  ///< Likewise of b.

  /// Of the overlap. Zero when they are apart.
  [[nodiscard]] float depth() const { return distance < 0 ? -distance : 0; }
  /// Moving b by this separates the pair. Zero when they are apart.
  [[nodiscard]] Vec2 mtv() const { return normal * depth(); }
  /// The boundary point of the Minkowski difference that is nearest the origin.
  [[nodiscard]] Vec2 nearest() const { return normal * -distance; }
};

/// The shape in the world: one piece for each part of a compound, otherwise just one.
[[nodiscard]] std::vector<RoundedPolygon> outline(const Shape& shape, Pose pose);

/// The smallest upright box that holds the shape.
[[nodiscard]] Aabb bounding_box(const Shape& shape, Pose pose);

/// The mean squared distance of the shape's area from `centre`. Times a body's mass, it is the
/// inertia with which it resists turning about that point.
[[nodiscard]] float gyration(const Shape& shape, Pose pose, Vec2 centre);

/// True inside and on the boundary.
[[nodiscard]] bool contains(const Shape& shape, Pose pose, Vec2 point);

/// A + (-B). It holds the origin exactly when the two overlap. Takes pieces as outline() gives
/// them, and throws Error unless each has 1 to max_polygon_points points.
[[nodiscard]] RoundedPolygon minkowski_difference(const RoundedPolygon& a, const RoundedPolygon& b);

/// Splits a simple outline, in either winding, into few convex pieces: a Polygon if it is convex,
/// or else a Compound. Throws Error if it crosses itself, is degenerate or needs too many parts.
[[nodiscard]] Shape split_outline(const std::vector<Vec2>& points);

/// The gap or overlap between two shapes. Of compounds, that of the deepest or nearest two parts.
[[nodiscard]] Separation separation(const Shape& a, Pose pose_a, const Shape& b, Pose pose_b);

}  // namespace shove
