#pragma once

#include <array>
#include <map>
#include <string_view>
#include <unordered_map>

#include "model/map.hpp"
#include "model/reading.hpp"

namespace shove::scene::maps {

struct EntityDefinition {
  enum class Fit { stretch, fit_inside, cover, repeat, cropped, uncropped, nine_slice };

  bool is_round = false;
  Fit fit = Fit::stretch;           ///< How its tile fills it.
  std::array<double, 4> borders{};  ///< For nine slices: top, right, bottom and left.
  double tile_opacity = 1;
};

struct TilesetDefinition {
  const Tileset* tileset = nullptr;
  const TilesetTable* table = nullptr;  ///< In which a tile's gid is its id plus one.
};

struct LayerDefinition {
  std::size_t index = 0;                 ///< In Map::layers.
  const TilesetTable* values = nullptr;  ///< In which a value is its own gid.
  DVec2 tile_pivot{0, 0};                ///< Where a tile of another size stands in its cell.
};

/// The `defs` of a project. They add the layers and tilesets to the map. What a level uses and they
/// lack has the defaults. Each function throws Misread.
class Definitions {
 public:
  Definitions(const Document& project, Map& map, const Reading& reading);

  [[nodiscard]] const LayerDefinition& layer_of(const Value& instance);
  [[nodiscard]] const EntityDefinition& entity_of(const Value& instance);
  /// Null for null. Refuses a uid that no tileset has.
  [[nodiscard]] const TilesetDefinition* tileset(const Value* uid) const;
  /// The IntGrid value of that layer, which is added if it is new.
  Tile& value(Layer& layer, std::uint32_t number, const Value& where) const;

 private:
  void add_tileset(const Value& value, const Document& project);
  const LayerDefinition& add_layer(std::string_view name, const Value& value);
  void add_values(Layer& layer, const Value& definition) const;
  void add_entity(const Value& value);

  Map& map_;
  const Reading& reading_;
  std::map<int, TilesetDefinition> tilesets_;
  std::unordered_map<std::string_view, LayerDefinition> layers_;
  std::unordered_map<std::string_view, EntityDefinition> entities_;
};

}  // namespace shove::scene::maps
