#pragma once

#include <array>

#include "geometry/hull.hpp"

namespace shove::detail {

/// Where two hulls bear on each other along a normal: at both ends of their facing edges, which is
/// what lets a box lie flat.
struct Manifold {
  std::size_t count = 1;
  std::array<DVec2, 2> points{};       ///< Relative to a's origin.
  std::array<double, 2> extra_gaps{};  ///< Beyond the pair's least gap along the normal.
};

/// `a` is null for a half-plane through a's origin.
[[nodiscard]] Manifold manifold_of(const Hull* a, const Hull& b, DVec2 offset, DVec2 normal);

}  // namespace shove::detail
