#pragma once

#include <vector>

#include "model/map.hpp"

namespace shove::scene::maps {

[[nodiscard]] Grid read_grid(const Value& map);

/// Level::edge: round the size that `root` states, or else round the cells of `map`.
[[nodiscard]] std::vector<DVec2> read_edge(const Value& root, const Map& map);

/// The size that the map states, in cells; 0 for what is not one.
[[nodiscard]] Cell stated_size(const Value& root);

}  // namespace shove::scene::maps
