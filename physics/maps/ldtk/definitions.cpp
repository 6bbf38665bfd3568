#include "ldtk/definitions.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "ldtk/fields.hpp"

namespace shove::scene::maps {
namespace {

enum class LayerType { int_grid, entities, tiles, auto_layer };

/// The enum tags of each tile are its true properties, and its custom data is the text `data`.
std::map<int, std::vector<Property>> read_tile_properties(const Value& tileset,
                                                          const Document& project) {
  static const Value yes{json::Kind::boolean, 1, {}, "true", {}};
  std::map<int, std::vector<Property>> by_tile;
  for (const Value& tag : list_member(tileset, "enumTags")) {
    const std::string_view name = name_member(tag, "enumValueId");
    for (const Value& id : list_member(tag, "tileIds"))
      by_tile[whole_number(id, 0)].push_back({name, "Bool", &yes, &project});
  }
  for (const Value& entry : list_member(tileset, "customData")) {
    by_tile[whole_number(required_member(entry, "tileId"), 0)].push_back(
        {"data", "String", member(entry, "data"), &project});
  }
  return by_tile;
}

}  // namespace

Definitions::Definitions(const Document& project, Map& map, const Reading& reading)
    : map_(map), reading_(reading) {
  const Value* defs = member(project.root, "defs");
  if (defs == nullptr) return;
  for (const Value& value : list_member(*defs, "tilesets")) add_tileset(value, project);
  for (const Value& value : list_member(*defs, "entities")) add_entity(value);
  // LDtk lists the topmost first.
  for (const Value& value : std::views::reverse(list_member(*defs, "layers"))) {
    const std::string_view name = name_member(value, "identifier");
    if (layers_.contains(name)) {
      throw Misread(value, fmt::format("the layer {} is given twice", excerpt(name)));
    }
    add_layer(name, value);
  }
}

const LayerDefinition& Definitions::layer_of(const Value& instance) {
  static_cast<void>(required_member(instance, "__identifier"));
  const std::string_view name = name_member(instance, "__identifier");
  const auto known = layers_.find(name);
  return known != layers_.end() ? known->second : add_layer(name, instance);
}

const EntityDefinition& Definitions::entity_of(const Value& instance) {
  return entities_[text_member(instance, "__identifier")];
}

const TilesetDefinition* Definitions::tileset(const Value* uid) const {
  if (uid == nullptr) return nullptr;
  const auto known = tilesets_.find(json::as_int(*uid));
  if (known == tilesets_.end()) json::refuse(*uid, "the uid of one of the project's tilesets");
  return &known->second;
}

Tile& Definitions::value(Layer& layer, std::uint32_t number, const Value& where) const {
  constexpr std::size_t value_cost = 2000;
  constexpr std::uint32_t highest = ~flip_bits;
  if (number > highest) {
    throw Misread(where, fmt::format("expected values from 0 to {}, found {}", highest,
                                     static_cast<std::int32_t>(number)));
  }
  const auto [known, is_new] = layer.values->tiles.try_emplace(number);
  if (is_new) reading_.effort.spend(value_cost + 16 * layer.name.size(), where);
  return known->second;
}

void Definitions::add_tileset(const Value& value, const Document& project) {
  Tileset& tileset = map_.tilesets.emplace_back();
  tileset.name = name_member(value, "identifier");
  tileset.tile_size = size_member(value, "tileGridSize", "tileGridSize", 1);
  tileset.image = {&project, text_member(value, "relPath"), vector_member(value, "pxWid", "pxHei")};
  for (auto& [id, properties] : read_tile_properties(value, project)) {
    constexpr std::size_t tile_cost = 1000;
    reading_.effort.spend(tile_cost, value);
    Properties& sorted = tileset.tiles[id].properties =
        reading_.properties.sort(std::move(properties));
    // A tag has no value to give a body field that happens to share its name.
    sorted.traits.clear();
  }
  TilesetTable& table = map_.tables.emplace_back(TilesetTable{{{1, &tileset}}});
  const Value& uid = required_member(value, "uid");
  if (!tilesets_.emplace(json::as_int(uid), TilesetDefinition{&tileset, &table}).second) {
    throw Misread(uid, "two tilesets have the same uid");
  }
}

const LayerDefinition& Definitions::add_layer(std::string_view name, const Value& value) {
  if (map_.layers.size() == max_map_layers) {
    throw Misread(value, fmt::format("over the limit of {} layers", max_map_layers));
  }
  LayerDefinition& definition = layers_[name];
  definition.index = map_.layers.size();
  definition.tile_pivot = vector_member(value, "tilePivotX", "tilePivotY");
  const auto type = static_cast<LayerType>(json::as_choice(
      required_member(value, "__type"),
      std::array<std::string_view, 4>{"IntGrid", "Entities", "Tiles", "AutoLayer"}));
  Layer& layer = map_.layers.emplace_back();
  layer.name = name;
  layer.kind = type == LayerType::entities ? MapLayer::Kind::objects : MapLayer::Kind::tiles;
  layer.by_rules = type == LayerType::auto_layer;
  layer.parallax = vector_member(value, "parallaxFactorX", "parallaxFactorY") != DVec2{0, 0};
  if (type == LayerType::int_grid) {
    layer.values = &map_.tilesets.emplace_back(Tileset{.name = name});
    definition.values = &map_.tables.emplace_back(TilesetTable{{{0, layer.values}}});
    add_values(layer, value);
  }
  return definition;
}

void Definitions::add_values(Layer& layer, const Value& definition) const {
  std::map<double, std::string_view> groups;
  for (const Value& group : list_member(definition, "intGridValuesGroups"))
    groups[number_member(group, "uid")] = name_member(group, "identifier");
  // Which stands for no group.
  groups.erase(0);
  for (const Value& entry : list_member(definition, "intGridValues")) {
    Tile& tile = value(layer, whole_number(required_member(entry, "value"), 1), entry);
    tile.type = name_member(entry, "identifier");
    tile.group = groups[number_member(entry, "groupUid")];
    reading_.effort.spend(16 * tile.group.size(), entry);
  }
}

void Definitions::add_entity(const Value& value) {
  EntityDefinition& entity = entities_[text_member(value, "identifier")];
  entity.is_round = json::same_word(text_member(value, "renderMode"), "Ellipse");
  if (!reading_.options.pictures) return;
  // Before LDtk 0.8.1 there was only "Crop" beside "Stretch".
  const std::size_t fit =
      choice_member(value, "tileRenderMode",
                    {"Stretch", "FitInside", "Cover", "Repeat", "FullSizeCropped",
                     "FullSizeUncropped", "NineSlice", "Crop"});
  entity.fit = fit <= static_cast<std::size_t>(EntityDefinition::Fit::nine_slice)
                   ? static_cast<EntityDefinition::Fit>(fit)
                   : EntityDefinition::Fit::cover;
  entity.tile_opacity = number_member(value, "tileOpacity", 1);
  if (!list_member(value, "nineSliceBorders").empty()) {
    std::ranges::copy(numbers_in(*member(value, "nineSliceBorders"), entity.borders.size()),
                      entity.borders.begin());
  }
}

}  // namespace shove::scene::maps
