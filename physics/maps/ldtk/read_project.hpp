#pragma once

#include "model/map.hpp"
#include "model/reading.hpp"

namespace shove::scene::maps {

/// Reads an LDtk project, and the files of the levels that are taken. Throws Error, or Misread.
[[nodiscard]] Map read_ldtk_project(const Document& file, const Reading& reading);

}  // namespace shove::scene::maps
