#pragma once

#include "geometry/vector_math.hpp"

namespace shove::scene::maps {

using shove::detail::DVec2;

/// Takes (u, v) to origin + u * x + v * y.
struct Affine {
  DVec2 x{1, 0};
  DVec2 y{0, 1};
  DVec2 origin{0, 0};

  static Affine shift(DVec2 by) { return {.origin = by}; }
  static Affine scale(DVec2 by) { return {{by.x, 0}, {0, by.y}}; }
  /// Clockwise on the screen, where y points down.
  static Affine turn(double degrees) {
    const DVec2 rotation = shove::detail::rotation_of(degrees);
    return {rotation, shove::detail::perpendicular(rotation)};
  }

  [[nodiscard]] DVec2 along(DVec2 v) const { return x * v.x + y * v.y; }
  DVec2 operator()(DVec2 point) const { return origin + along(point); }
  /// `first` applies first.
  Affine operator*(const Affine& first) const {
    return {along(first.x), along(first.y), (*this)(first.origin)};
  }
};

}  // namespace shove::scene::maps
