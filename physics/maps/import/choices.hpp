#pragma once

#include <span>
#include <vector>

#include "import/rules.hpp"

namespace shove::scene::maps {

/// ImportedMap::choices. Tells `warnings` of tiles that look solid and were left out.
[[nodiscard]] std::vector<MapChoice> list_choices(const Map& map, std::span<const LayerRule> rules,
                                                  const PropertySorter& properties,
                                                  Report& warnings);

}  // namespace shove::scene::maps
