#pragma once

#include "model/map.hpp"
#include "model/reading.hpp"

namespace shove::scene::maps {

/// Reads a Tiled map and all the files that it names. Throws Error, or Misread.
[[nodiscard]] Map read_tiled_map(const Document& file, const Reading& reading);

}  // namespace shove::scene::maps
