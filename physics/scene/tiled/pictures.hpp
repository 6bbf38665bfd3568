#pragma once

#include <shove/scene/tiled.hpp>

#include "tiled/effort.hpp"
#include "tiled/map.hpp"

namespace shove::scene::tiled {

/// Fills `result.images` and `result.pictures`. What cannot be drawn is told to `report`.
void add_pictures(const Map& map, ImportedMap& result, Report& report, Effort& effort);

}  // namespace shove::scene::tiled
