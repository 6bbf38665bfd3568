#pragma once

#include <array>
#include <cstddef>

#include <shove/shape.hpp>

#include "geometry/vector_math.hpp"

namespace shove::detail {

/// A rounded convex polygon on the stack. Doubles keep the short sides of a long wall square.
struct Hull {
  std::array<DVec2, 2 * max_polygon_points> points;  ///< Counter-clockwise.
  std::size_t count = 0;
  double radius = 0;

  void add(DVec2 point) { points[count++] = point; }
  [[nodiscard]] std::size_t edge_count() const { return count > 1 ? count : 0; }
  [[nodiscard]] DVec2 edge(std::size_t i) const {
    return points[i + 1 == count ? 0 : i + 1] - points[i];
  }
  [[nodiscard]] DVec2 edge_normal(std::size_t i) const {
    const DVec2 along = edge(i);
    return -perpendicular(along) / length(along);
  }
};

/// The range that a hull's furthest vertex or edge in some direction covers across that direction.
struct Extreme {
  double height = 0;  ///< Along the direction, radius included.
  double low = 0;     ///< Along perpendicular(direction).
  double high = 0;
};

[[nodiscard]] std::size_t part_count(const Shape& shape);

/// One convex part of a valid shape, turned by `rotation` about the body's origin.
[[nodiscard]] Hull hull_of(const Shape& shape, std::size_t part, DVec2 rotation);
/// With no copy of its points.
[[nodiscard]] Hull hull_of(const Polygon& polygon);
/// A disk when `half` is zero, otherwise a box.
[[nodiscard]] Hull simple_hull(DVec2 half, double radius, DVec2 rotation);

/// How far the hull reaches along a unit direction.
[[nodiscard]] double support(const Hull& hull, DVec2 direction);
[[nodiscard]] Extreme extreme(const Hull& hull, DVec2 direction);
[[nodiscard]] Aabb bounds_of(const Hull& hull);
/// The least distance between two parallel lines that hold it.
[[nodiscard]] double width_of(const Hull& hull);
/// The mean of its vertices: a point inside.
[[nodiscard]] DVec2 middle_of(const Hull& hull);

struct Moments {
  double area = 0;
  double second = 0;  ///< The integral of the squared distance from the origin.

  /// For a hull moved by `shift`. A capsule counts as the box of its own area.
  void add(const Hull& hull, DVec2 shift);
  [[nodiscard]] float gyration() const { return static_cast<float>(second / area); }
};

/// Midway between the surfaces that face each other along `normal`, relative to a's origin.
/// `offset` is b's origin less a's.
[[nodiscard]] DVec2 contact_point(const Hull& a, const Hull& b, DVec2 offset, DVec2 normal);

}  // namespace shove::detail
