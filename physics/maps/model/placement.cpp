#include "model/placement.hpp"

#include <algorithm>

namespace shove::scene::maps {
namespace {

/// From the tile's pixels into a box of `size` that has its top-left corner at (0, 0).
Affine fit_tile(const PlacedTile& tile, DVec2 size, const Grid& grid) {
  const DVec2 own_size = size_of(tile, grid);
  DVec2 scale = size / own_size;
  if (tile.tileset->keeps_aspect) scale = DVec2(std::min(scale.x, scale.y));
  DVec2 centre = size / 2.0 + tile.tileset->offset * scale;
  const auto has = [&](std::uint32_t flip) { return (tile.flips & flip) != 0; };
  Affine flips =
      Affine::scale({has(flipped_horizontally) ? -1 : 1, has(flipped_vertically) ? -1 : 1});
  if (grid.orientation == Orientation::hexagonal) {
    flips = Affine::turn((has(flipped_diagonally) ? 60 : 0) + (has(turned_120) ? 120 : 0)) * flips;
  } else if (has(flipped_diagonally)) {
    flips = flips * Affine{{0, 1}, {1, 0}};
    // Width and height change places, and the bottom-left corner stays.
    centre += (size.y - size.x) / 2;
  }
  return Affine::shift(centre) * flips * Affine::scale(scale) * Affine::shift(-own_size / 2.0);
}

/// An object turns on the screen, after it is projected.
Affine pivot_of(const Object& object, const Grid& grid) {
  return Affine::shift(grid.projection()(object.position)) * Affine::turn(object.rotation);
}

}  // namespace

DVec2 size_of(const PlacedTile& tile, const Grid& grid) {
  const auto is_usable = [](DVec2 size) { return size.x >= 1 && size.y >= 1; };
  if (tile.tile != nullptr && is_usable(tile.tile->size)) return tile.tile->size;
  return is_usable(tile.tileset->tile_size) ? tile.tileset->tile_size : grid.cell;
}

Affine place_in_cell(const PlacedTile& tile, const Grid& grid) {
  const DVec2 size = tile.tileset->fills_cell ? grid.cell : size_of(tile, grid);
  return Affine::shift({0, -size.y}) * fit_tile(tile, size, grid);
}

Affine place_tile_object(const Object& object, const Grid& grid) {
  const DVec2 own_size = size_of(object.tile, grid);
  const DVec2 size{object.size.x != 0 ? object.size.x : own_size.x,
                   object.size.y != 0 ? object.size.y : own_size.y};
  const DVec2 usual{grid.orientation == Orientation::isometric ? 0.5 : 0, 1};
  return pivot_of(object, grid) *
         Affine::shift(-size * object.tile.tileset->alignment.value_or(usual)) *
         fit_tile(object.tile, size, grid);
}

Affine place_shape(const Object& object, const Grid& grid) {
  return pivot_of(object, grid) * grid.projection();
}

Affine place_on_tile(const Object& shape, const PlacedTile& tile, const Grid& grid) {
  const Grid& drawn_on = tile.tileset->shape_grid;
  const Affine placed = place_shape(shape, drawn_on);
  if (drawn_on.orientation != Orientation::isometric) return placed;
  // The diamond that the shapes were drawn on stands at the bottom left of the image.
  return Affine::shift({drawn_on.cell.x / 2, size_of(tile, grid).y - drawn_on.cell.y}) * placed;
}

}  // namespace shove::scene::maps
