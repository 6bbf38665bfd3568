#pragma once

#include <algorithm>
#include <cmath>

#include "debug/vectors.hpp"

namespace shove::editor {

/// Maps the world, where y points up, to a rectangle of the screen, where it points down.
struct Camera {
  static constexpr float min_scale = 1e-7F;
  static constexpr float max_scale = 1e8F;

  Aabb screen{{0, 0}, {1, 1}};
  Vec2 centre{0, 0};
  float scale = 50;  ///< Pixels to the unit.

  [[nodiscard]] Vec2 to_screen(Vec2 point) const {
    return centre_of(screen) + (point - centre) * Vec2{scale, -scale};
  }
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const {
    return centre + (pixel - centre_of(screen)) / Vec2{scale, -scale};
  }
  [[nodiscard]] Aabb visible() const {
    return box_between(to_world(screen.min), to_world(screen.max));
  }

  void pan(Vec2 pixels) { centre -= pixels / Vec2{scale, -scale}; }

  /// The world point under `pixel` stays there.
  void zoom(float factor, Vec2 pixel) {
    const Vec2 anchor = to_world(pixel);
    scale = std::clamp(scale * factor, min_scale, max_scale);
    centre += anchor - to_world(pixel);
  }

  /// Shows all of `box`, which then takes up `fill` of the width or the height.
  void frame(const Aabb& box, float fill) {
    const Vec2 fit = size_of(screen) / (size_of(box) + 1 / max_scale);
    scale = std::clamp(std::min(fit.x, fit.y) * fill, min_scale, max_scale);
    centre = centre_of(box);
  }
};

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
[[nodiscard]] inline double round_up_nicely(double value) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= value) return power * factor;
  }
  return power * 10;
}

}  // namespace shove::editor
