#pragma once

#include <string>

#include "document/map_source.hpp"

// What a map says of its things, for the Map tab and for tooltips.

namespace shove::editor {

/// Its name, or else its class, or else its kind. On one line, and short.
[[nodiscard]] std::string object_caption(const scene::MapObject& object);

/// Its class, layer, place and properties.
void draw_object_facts(const MapSource& map, const scene::MapObject& object);
/// The object, or the cells and the tile, that a body came from.
void draw_origin_facts(const MapSource& map, const scene::MapOrigin& origin);

}  // namespace shove::editor
