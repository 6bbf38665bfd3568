#pragma once

#include <vector>

#include <shove/scene/map.hpp>

#include "model/map.hpp"

namespace shove::scene::maps {

/// How often a layer places a tile that its tileset says something about.
struct TileUse {
  const Tile* tile = nullptr;
  std::uint32_t id = 0;
  std::size_t cells = 0;  ///< Tile objects included.
};

/// What the options and the map's own marks make of one layer.
struct LayerRule {
  bool marked = false;
  bool is_read = false;       ///< It may give bodies.
  bool all_solid = false;     ///< Also what does not say so itself.
  std::vector<TileUse> uses;  ///< In order of first use.

  [[nodiscard]] bool takes(const Tile& tile) const {
    return is_read && (all_solid || tile.properties.solid == true || !tile.shapes.empty());
  }
};

/// One for each layer. It also sets which IntGrid values are solid. Throws Misread if the options
/// name a layer or a value that the map lacks.
[[nodiscard]] std::vector<LayerRule> apply_options(Map& map, const MapOptions& options);

/// As MapOptions::values takes it.
[[nodiscard]] std::string name_of_value(const Layer& layer, const Tile& value, std::uint32_t id);

}  // namespace shove::scene::maps
