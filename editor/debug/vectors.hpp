#pragma once

#include <algorithm>
#include <cmath>

#include <shove/geometry.hpp>
#include <shove/math.hpp>

// Plane arithmetic for showing and placing bodies. No step of the simulation uses it.

namespace shove::editor {

inline constexpr float degrees_per_radian = 57.29577951F;

[[nodiscard]] inline float length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
[[nodiscard]] inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline Vec2 turned_left(Vec2 v) { return {-v.y, v.x}; }
[[nodiscard]] inline float heading(Vec2 v) { return std::atan2(v.y, v.x) * degrees_per_radian; }
[[nodiscard]] inline Vec2 size_of(const Aabb& box) { return box.max - box.min; }
[[nodiscard]] inline float shorter_side(const Aabb& box) {
  return std::min(size_of(box).x, size_of(box).y);
}
[[nodiscard]] inline Vec2 centre_of(const Aabb& box) { return (box.min + box.max) * 0.5F; }

[[nodiscard]] inline Aabb merged(const Aabb& a, const Aabb& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

[[nodiscard]] inline Aabb box_between(Vec2 a, Vec2 b) { return merged({a, a}, {b, b}); }
[[nodiscard]] inline Aabb grown(const Aabb& box, float by) { return {box.min - by, box.max + by}; }
[[nodiscard]] inline bool holds(const Aabb& box, Vec2 p) { return overlaps(box, {p, p}); }
/// Whether a body may stand there.
[[nodiscard]] inline bool in_range(Vec2 p) { return holds(grown({}, max_magnitude), p); }

[[nodiscard]] inline Aabb box_of(const RoundedPolygon& shape) {
  Aabb box{shape.points.front(), shape.points.front()};
  for (const Vec2 point : shape.points) box = merged(box, {point, point});
  return grown(box, shape.radius);
}

}  // namespace shove::editor
