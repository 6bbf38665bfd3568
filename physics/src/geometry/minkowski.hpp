#pragma once

#include <shove/geometry.hpp>

#include "geometry/hull.hpp"

// With both hulls given about their own origins, a pair overlaps exactly when the offset of b's
// origin from a's lies in their difference. So a pair's geometry is that of a point and one hull.

namespace shove::detail {

/// A + (-B).
[[nodiscard]] Hull difference(const Hull& a, const Hull& b);

struct Nearest {
  double distance = 0;  ///< Negative inside.
  DVec2 normal{1, 0};   ///< Outward, at the nearest boundary point.
  bool on_edge = false;
};

[[nodiscard]] Nearest nearest(const Hull& hull, DVec2 point);

struct Cast {
  bool hit = false;
  double fraction = 1;  ///< Of the move; 0 if the point starts inside.
  /// On a hit, the outward normal there. On a miss, that of a line between the hull and the path.
  DVec2 normal{1, 0};
};

[[nodiscard]] Cast cast(const Hull& hull, DVec2 from, DVec2 move);

struct PlacedHull {
  const Hull& hull;
  Vec2 origin;
  std::size_t part;
};

/// Replaces `best` if these two parts are nearer, or deeper in each other.
void keep_nearer(Separation& best, const PlacedHull& a, const PlacedHull& b);

}  // namespace shove::detail
