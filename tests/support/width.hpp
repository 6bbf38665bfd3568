#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <shove/geometry.hpp>

namespace shove::test {

/// Across its narrowest part.
inline float width_of(const Shape& shape) {
  float width = std::numeric_limits<float>::max();
  for (const RoundedPolygon& piece : outline(shape, {})) {
    if (piece.points.size() < 3) width = std::min(width, 2 * piece.radius);
    for (std::size_t i = 0; piece.points.size() >= 3 && i < piece.points.size(); ++i) {
      const Vec2 edge = piece.points[(i + 1) % piece.points.size()] - piece.points[i];
      float height = 0;
      for (const Vec2 point : piece.points) {
        const Vec2 out = point - piece.points[i];
        height = std::max(height, (edge.x * out.y - edge.y * out.x) / std::hypot(edge.x, edge.y));
      }
      width = std::min(width, height);
    }
  }
  return width;
}

}  // namespace shove::test
