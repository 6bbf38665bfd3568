#pragma once

#include <vector>

#include "model/map.hpp"
#include "model/reading.hpp"

namespace shove::scene::maps {

/// The levels of all the project's worlds: where they lie, and which of them are taken. The first
/// corner of a level's edge is its top left. `unit` is in pixels. Throws Misread.
[[nodiscard]] std::vector<Level> read_levels(const Document& project, double unit,
                                             const Reading& reading);

}  // namespace shove::scene::maps
