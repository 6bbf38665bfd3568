#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <shove/math.hpp>

// Spelled out, not taken from glm, so that the order of operations is ours on every platform.

namespace shove::detail {

using DVec2 = glm::dvec2;

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

template <typename T>
using Vector = glm::vec<2, T>;

template <typename T>
T dot(Vector<T> a, Vector<T> b) {
  return a.x * b.x + a.y * b.y;
}

template <typename T>
T cross(Vector<T> a, Vector<T> b) {
  return a.x * b.y - a.y * b.x;
}

template <typename T>
T length(Vector<T> v) {
  return std::sqrt(v.x * v.x + v.y * v.y);
}

/// The larger of the components' magnitudes.
template <typename T>
T largest(Vector<T> v) {
  return std::max(std::abs(v.x), std::abs(v.y));
}

/// A quarter turn counter-clockwise.
template <typename T>
Vector<T> perpendicular(Vector<T> v) {
  return {-v.y, v.x};
}

/// `rotation` is (cosine, sine).
template <typename T>
Vector<T> rotate(Vector<T> v, Vector<T> rotation) {
  return {rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}

/// The opposite of rotate.
template <typename T>
Vector<T> unrotate(Vector<T> v, Vector<T> rotation) {
  return {dot(rotation, v), cross(rotation, v)};
}

inline bool is_zero(Vec2 v) { return v.x == 0 && v.y == 0; }

/// To a length of at most that. One that has overflowed comes to nothing.
inline Vec2 shortened(Vec2 move, float most) {
  const float distance = length(move);
  return distance <= most ? move : std::isfinite(distance) ? move * (most / distance) : Vec2(0, 0);
}

/// (cosine, sine), without libm, whose last bits differ between platforms.
DVec2 rotation_of(double degrees);
/// Likewise, for up to an eighth of a turn either way.
DVec2 small_rotation(double radians);
inline DVec2 rotation_by(double radians) {
  return std::abs(radians) <= std::numbers::pi / 4 ? small_rotation(radians)
                                                   : rotation_of(radians / radians_per_degree);
}

inline Aabb grown(const Aabb& box, float margin) { return {box.min - margin, box.max + margin}; }

inline Aabb shifted(const Aabb& box, Vec2 by) { return {box.min + by, box.max + by}; }

inline Aabb merged(const Aabb& a, const Aabb& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

inline bool encloses(const Aabb& outer, const Aabb& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
         inner.max.y <= outer.max.y;
}

}  // namespace shove::detail
