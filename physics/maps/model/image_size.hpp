#pragma once

#include "model/map.hpp"

namespace shove::scene::maps {

/// As the map states it, or else as the file does. 0 unless that is a PNG.
[[nodiscard]] DVec2 size_of(const Image& image);

}  // namespace shove::scene::maps
