#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "model/affine.hpp"

namespace shove::scene::maps {

/// An upright box. It starts out empty.
struct Extent {
  DVec2 low{HUGE_VAL, HUGE_VAL};
  DVec2 high{-HUGE_VAL, -HUGE_VAL};

  static Extent from(DVec2 corner, DVec2 size) { return {corner, corner + size}; }

  void add(DVec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  void add(std::span<const DVec2> points) {
    for (const DVec2 point : points) add(point);
  }

  [[nodiscard]] DVec2 size() const { return high - low; }
  [[nodiscard]] bool has_area() const { return low.x < high.x && low.y < high.y; }
  [[nodiscard]] Extent within(const Extent& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  /// Clockwise on the screen.
  [[nodiscard]] std::vector<DVec2> corners() const {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }
};

/// What is out of range stays so, for the engine to name. There is no negative zero.
[[nodiscard]] inline Vec2 to_floats(DVec2 v) {
  constexpr double far = 1e30;
  return Vec2(std::clamp(v.x, -far, far), std::clamp(v.y, -far, far)) + 0.0F;
}

}  // namespace shove::scene::maps
