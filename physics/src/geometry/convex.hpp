#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/minkowski.hpp"

// The geometry that a step uses. It works on corners that were prepared once, and builds no
// Minkowski difference; the tests hold it to the results of one.

namespace shove::detail {

struct Corner {
  DVec2 point{0, 0};
  DVec2 normal{1, 0};  ///< Of the edge to the next corner.
};

inline constexpr std::array<Corner, 4> unit_box{
    {{{-1, -1}, {0, -1}}, {{1, -1}, {1, 0}}, {{1, 1}, {0, 1}}, {{-1, 1}, {-1, 0}}}};
inline constexpr std::array<Corner, 1> origin_point{};

/// A view of a rounded convex polygon, turned about its body's origin.
struct Convex {
  std::span<const Corner> corners = origin_point;  ///< Counter-clockwise.
  DVec2 scale{1, 1};                               ///< Only for `unit_box`.
  double radius = 0;
  DVec2 rotation{1, 0};

  [[nodiscard]] std::size_t edge_count() const { return corners.size() > 1 ? corners.size() : 0; }
  [[nodiscard]] std::size_t next(std::size_t i) const {
    return i + 1 == corners.size() ? 0 : i + 1;
  }
  [[nodiscard]] DVec2 local_point(std::size_t i) const { return corners[i].point * scale; }
  [[nodiscard]] DVec2 point(std::size_t i) const { return rotate(local_point(i), rotation); }
  [[nodiscard]] DVec2 normal(std::size_t i) const { return rotate(corners[i].normal, rotation); }

  /// How far its corners reach along a unit direction of its own frame.
  [[nodiscard]] double local_support(DVec2 local) const {
    if (corners.data() == unit_box.data())
      return std::abs(local.x) * scale.x + std::abs(local.y) * scale.y;
    double furthest = dot(corners[0].point, local);
    for (const Corner& corner : corners.subspan(1))
      furthest = std::max(furthest, dot(corner.point, local));
    return furthest;
  }
  /// How far it reaches along a unit direction.
  [[nodiscard]] double support(DVec2 direction) const {
    return local_support(unrotate(direction, rotation)) + radius;
  }
  [[nodiscard]] Aabb bounds() const {
    if (corners.data() == unit_box.data()) {
      const Vec2 half{support({1, 0}), support({0, 1})};
      return {-half, half};
    }
    DVec2 low = point(0);
    DVec2 high = low;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const DVec2 corner = point(i);
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    return {low - radius, high + radius};
  }
};

/// A shape with the corners of each convex part, in the body's frame.
struct PreparedShape {
  struct Piece {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    double radius = 0;
    DVec2 middle{0, 0};  ///< A point inside.
    double extent = 0;   ///< Its furthest distance from `middle`.
    /// It has a corner so flat that a small turn can put the next edge in front.
    bool blunt = false;
  };

  explicit PreparedShape(Shape shape);

  [[nodiscard]] Convex convex(std::size_t part, DVec2 rotation) const {
    const Piece& piece = pieces[part];
    return {{corners.data() + piece.first, piece.count}, {1, 1}, piece.radius, rotation};
  }

  std::vector<Piece> pieces;
  std::vector<Corner> corners;
  Shape source;
};

// In each of these, `offset` is b's origin less a's, and normals point from a to b.

/// The distance, or the depth as a negative one, and its direction.
[[nodiscard]] Nearest closest(const Convex& a, const Convex& b, DVec2 offset);

[[nodiscard]] inline double gap_along(const Convex& a, const Convex& b, DVec2 offset,
                                      DVec2 normal) {
  return dot(offset, normal) - a.support(normal) - b.support(-normal);
}

/// The side or corner of a shape that is furthest in some direction.
struct Facing {
  double low = 0;  ///< Along `across`.
  double high = 0;
  double drop_at_low = 0;  ///< Below the furthest point.
  double drop_at_high = 0;

  /// Just its furthest end, unless it is level to within the rounding of a float normal.
  [[nodiscard]] Facing furthest() const {
    const double level = 1e-5 * (high - low);
    return {drop_at_low > level ? high : low, drop_at_high > level ? low : high};
  }
  [[nodiscard]] double tip() const { return (furthest().low + furthest().high) / 2; }
};

[[nodiscard]] Facing facing_of(const Convex& shape, DVec2 direction, DVec2 across);

}  // namespace shove::detail
