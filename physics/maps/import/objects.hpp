#pragma once

#include "import/solids.hpp"

namespace shove::scene::maps {

/// Fills `result.levels`, `result.objects` and `result.tiles`. Throws no Misread: beyond the limit
/// on work they keep only their places, and `warnings` is told.
void add_objects(const Map& map, SolidSink& sink, ImportedMap& result, Report& warnings,
                 Effort& effort);

}  // namespace shove::scene::maps
