#pragma once

#include <glm/vec2.hpp>

namespace shove {

/// A point or direction in the game's own units. y points up.
using Vec2 = glm::vec2;

/// The largest size, coordinate or speed that the engine accepts.
inline constexpr float max_magnitude = 1e9F;

struct Pose {
  Vec2 position{0, 0};
  float angle = 0;  ///< Degrees, counter-clockwise.

  bool operator==(const Pose&) const = default;
};

/// An upright bounding box.
struct Aabb {
  Vec2 min{0, 0};
  Vec2 max{0, 0};

  bool operator==(const Aabb&) const = default;
};

/// Boxes that only touch overlap too.
[[nodiscard]] inline bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Turns `v` counter-clockwise. Exact at right angles, and the same bits on every platform.
[[nodiscard]] Vec2 rotated(Vec2 v, float degrees);

}  // namespace shove
