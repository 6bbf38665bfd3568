#pragma once

#include "tiled/effort.hpp"
#include "tiled/map.hpp"

namespace shove::scene::tiled {

/// Reads `file` and, through `documents`, all that it names. Throws Error, or Misread.
[[nodiscard]] Map read_map(const Document& file, Documents& documents, Report& report,
                           Effort& effort);

}  // namespace shove::scene::tiled
