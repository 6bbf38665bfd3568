#pragma once

#include <glm/vec2.hpp>

namespace shove {

/// A point or direction in the game's own units, as are all lengths. y points up. It is glm::vec2,
/// spelled so that a game's GLM_FORCE_ macros cannot change it.
using Vec2 = glm::vec<2, float, glm::packed_highp>;

/// The largest size, coordinate, speed or angle that the engine accepts. It refuses NaN everywhere.
inline constexpr float max_magnitude = 1e9F;

/// Where a shape's own frame stands: turned about its origin, then moved.
struct Pose {
  Vec2 position{0, 0};
  float angle = 0;  ///< Degrees, counter-clockwise.

  bool operator==(const Pose&) const = default;
};

/// An upright bounding box.
struct Aabb {
  Vec2 min{0, 0};  ///< The bottom-left corner.
  Vec2 max{0, 0};  ///< The top-right corner.

  bool operator==(const Aabb&) const = default;
};

/// Boxes that only touch overlap too.
[[nodiscard]] inline bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// Turns `v` counter-clockwise. Exact at right angles, and the same bits on every platform.
/// Checks nothing: a value that is not finite gives a result that is not.
[[nodiscard]] Vec2 rotated(Vec2 v, float degrees);

}  // namespace shove
