#pragma once

#include "files/effort.hpp"
#include "model/map.hpp"

namespace shove::scene::maps {

/// Reads `file` and, through `documents`, all that it names. Throws Error, or Misread.
[[nodiscard]] Map read_map(const Document& file, Documents& documents, Report& report,
                           Effort& effort);

}  // namespace shove::scene::maps
