#pragma once

#include "model/map.hpp"

// Where Tiled draws things. Each transform leads to the screen, without the layer's offset.

namespace shove::scene::maps {

/// In the pixels of its image.
[[nodiscard]] DVec2 size_of(const PlacedTile& tile, const Grid& grid);

/// From the tile's pixels, for a cell whose anchor is at (0, 0).
[[nodiscard]] Affine place_in_cell(const PlacedTile& tile, const Grid& grid);

/// From the pixels of the object's tile.
[[nodiscard]] Affine place_tile_object(const Object& object, const Grid& grid);

/// From the frame of an object that is no tile, which has the object's (x, y) at (0, 0).
[[nodiscard]] Affine place_shape(const Object& object, const Grid& grid);

/// The same for one of a tile's own shapes, but leading to the tile's pixels.
[[nodiscard]] Affine place_on_tile(const Object& shape, const PlacedTile& tile, const Grid& grid);

}  // namespace shove::scene::maps
