#pragma once

#include <shove/scene/map.hpp>

#include "files/effort.hpp"
#include "model/map.hpp"

namespace shove::scene::maps {

/// Fills `result.images` and `result.pictures`. What cannot be drawn is told to `report`.
void add_pictures(const Map& map, ImportedMap& result, Report& report, Effort& effort);

}  // namespace shove::scene::maps
