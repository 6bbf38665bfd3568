#pragma once

#include <optional>
#include <vector>

#include "reach/box_tree.hpp"

// Lengths in this folder are in the units of a Level, of which whole numbers are exact enough.

namespace shove::scene::reach {

/// The positions at which one convex part of the body overlaps one of another body: their
/// Minkowski difference.
struct Obstacle {
  std::vector<Point> core;  ///< Convex and counter-clockwise.
  double radius = 0;        ///< It holds all that is this near its core.
  Rect box{};
};

/// Where two obstacles are nearest. Between parallel sides that is a stretch.
struct Narrows {
  Point normal{1, 0};  ///< From the first to the second.
  double gap = 0;      ///< Negative if they overlap.
  Point first{0};      ///< The ends of the stretch, midway between the two.
  Point last{0};
};

[[nodiscard]] inline Point left_of(Point way) { return {-way.y, way.x}; }
[[nodiscard]] Point nearest_on_segment(Point from, Point to, Point point);
/// The point itself, if it is inside.
[[nodiscard]] Point nearest_in_core(const Obstacle& obstacle, Point point);
/// None if their cores meet.
[[nodiscard]] std::optional<Narrows> narrows_between(const Obstacle& a, const Obstacle& b);
/// Counter-clockwise, with chords that stay within `error` of its arcs.
[[nodiscard]] std::vector<Point> corners_of(const Obstacle& obstacle, double error);
/// Unit normals of a corner of the core, from that of the side before it to that of the side after
/// it, at most `most_angle` radians apart.
[[nodiscard]] std::vector<Point> normals_at(const Obstacle& obstacle, std::size_t corner,
                                            double most_angle);

}  // namespace shove::scene::reach
