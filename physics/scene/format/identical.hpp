#pragma once

#include <bit>
#include <cstdint>

#include <shove/math.hpp>

namespace shove::scene {

/// Unlike ==, tells 0 from -0, which a hash does too.
template <class T>
[[nodiscard]] bool identical(const T& a, const T& b) {
  return a == b;
}
[[nodiscard]] inline bool identical(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}
[[nodiscard]] inline bool identical(Vec2 a, Vec2 b) {
  return identical(a.x, b.x) && identical(a.y, b.y);
}

}  // namespace shove::scene
