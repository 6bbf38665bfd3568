#pragma once

#include "model/map.hpp"
#include "tiled/read_object.hpp"

namespace shove::scene::maps {

/// `value` is in `file`: its root, or a tileset embedded in a map.
[[nodiscard]] Tileset read_tileset(const Value& value, const Document& file, ObjectReader& objects,
                                   const Reading& reading);

/// The image of a tileset, a tile or an image layer.
[[nodiscard]] Image read_image(const Value& owner, const Document& file, Report& report);

}  // namespace shove::scene::maps
