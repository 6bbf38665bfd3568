#pragma once

#include <vector>

#include "files/effort.hpp"
#include "model/affine.hpp"

namespace shove::scene::maps {

using Outline = std::vector<DVec2>;

/// Convex pieces that cover what Tiled fills of any polygon, even one that crosses or touches
/// itself. Each has at most max_polygon_points. The work is charged to `source`.
[[nodiscard]] std::vector<Outline> convex_cover(const Outline& polygon, Effort& effort,
                                                const json::Value& source);

}  // namespace shove::scene::maps
