#pragma once

#include <optional>

#include "import/bodies.hpp"
#include "model/map.hpp"

// The edge is the outline of all the levels that are taken, together.

namespace shove::scene::maps {

/// In the world. All 0 for a level with no size.
[[nodiscard]] Aabb box_of(const Level& level, const Map& map);

/// Gives the box round the edge, and adds walls where the levels do not fill it. Throws Misread if
/// the map has no size, or one out of range.
[[nodiscard]] Aabb close_edge(const Map& map, BodyList& bodies);

/// Tells `warnings` of the gaps that the walls of `result` leave in the edge.
void warn_of_open_edge(const Map& map, const ImportedMap& result, Report& warnings);

}  // namespace shove::scene::maps
