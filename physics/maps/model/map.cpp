#include "model/map.hpp"

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

namespace shove::scene::maps {

PlacedTile TilesetTable::look_up(std::uint32_t gid) const {
  const std::uint32_t number = gid & ~flip_bits;
  auto holder = by_first_gid.upper_bound(number);
  if (number == 0 || holder == by_first_gid.begin()) return {};
  const auto& [first_gid, tileset] = *--holder;
  const auto tile = tileset->tiles.find(number - first_gid);
  return {tileset, tile != tileset->tiles.end() ? &tile->second : nullptr, number - first_gid,
          gid & flip_bits};
}

PlacedTile TilesetTable::find(std::uint32_t gid, const Value& where) const {
  const PlacedTile tile = look_up(gid);
  if (tile.tileset == nullptr && (gid & ~flip_bits) != 0) {
    throw Misread(where, fmt::format("tile {} is in no tileset", gid & ~flip_bits));
  }
  return tile;
}

void MapSize::add_layer(const Value& where) {
  if (++layers_ > max_map_layers) {
    throw Misread(where, fmt::format("over the limit of {} layers", max_map_layers));
  }
}

std::size_t MapSize::add_cells(int width, int height, const Value& where) {
  const std::uint64_t count = static_cast<std::uint64_t>(width) * height;
  if (count > max_map_cells - cells_) {
    throw Misread(where, fmt::format("{} by {} cells takes the map over the limit of {} cells",
                                     width, height, max_map_cells));
  }
  cells_ += static_cast<std::size_t>(count);
  return static_cast<std::size_t>(count);
}

}  // namespace shove::scene::maps
