#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "model/map.hpp"

namespace shove::scene::maps {

/// Gives the tiles their places in ImportedMap::tiles.
class TileList {
 public:
  /// None for an empty cell.
  std::optional<std::size_t> index_of(const PlacedTile& tile) {
    if (tile.tileset == nullptr) return std::nullopt;
    const auto [known, is_new] = indices_.emplace(std::pair(tile.tileset, tile.id), tiles_.size());
    if (is_new) tiles_.push_back(tile);
    return known->second;
  }

  [[nodiscard]] const std::vector<PlacedTile>& tiles() const { return tiles_; }

 private:
  std::map<std::pair<const Tileset*, std::uint32_t>, std::size_t> indices_;
  std::vector<PlacedTile> tiles_;
};

}  // namespace shove::scene::maps
