#include "ldtk/read_project.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <ranges>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "files/tile_data.hpp"
#include "format/file_type.hpp"
#include "ldtk/definitions.hpp"
#include "ldtk/fields.hpp"
#include "ldtk/sprites.hpp"
#include "ldtk/worlds.hpp"

namespace shove::scene::maps {
namespace {

/// A later minor version only adds to the format.
void check_project_version(const Value& root) {
  const Value* value = member(root, "jsonVersion");
  if (value == nullptr) return;
  const std::string& text = json::as_text(*value);
  const char* end = text.data() + text.size();
  std::pair<int, int> version{0, 0};
  const auto [dot, error] = std::from_chars(text.data(), end, version.first);
  if (error != std::errc{}) json::refuse(*value, R"(a version such as "1.5.3")");
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  if (version.first > 1) {
    throw Misread(
        *value,
        fmt::format("version {} is newer than this release, which reads version 1", excerpt(text)));
  }
  if (version < std::pair(0, 8)) {
    throw Misread(*value,
                  fmt::format("version {} is older than 0.8; save the project in a later LDtk",
                              excerpt(text)));
  }
}

class ProjectReader {
 public:
  ProjectReader(const Document& file, Map& map, const Reading& reading)
      : file_(file),
        map_(map),
        reading_(reading),
        definitions_(file, map, reading),
        sprites_(file, map, definitions_, reading) {}

  void read_level(std::size_t index) {
    const Level& level = map_.levels[index];
    area_ = {level.edge[0], level.edge[2]};
    const Value& content = content_of(*level.source);
    sprites_.add_background(content, area_);
    // LDtk lists the topmost first.
    for (const Value& instance :
         std::views::reverse(json::as_list(required_member(content, "layerInstances")))) {
      read_layer(instance, index);
    }
  }

 private:
  const Value& content_of(const Value&& level) = delete;
  const Value& content_of(const Value& level) {
    const Value* path = member(level, "externalRelPath");
    if (path == nullptr || member(level, "layerInstances") != nullptr) return level;
    const Document& file = reading_.documents.open(file_, *path, ldtk_level);
    if (!level_files_.insert(&file).second) throw Misread(*path, "two levels have the same file");
    return file.root;
  }

  void read_layer(const Value& instance, std::size_t level) {
    size_.add_layer(instance);
    const LayerDefinition& definition = definitions_.layer_of(instance);
    Layer& layer = map_.layers[definition.index];
    LayerPart& part = layer.parts.emplace_back(LayerPart{&instance, level, map_.grid});
    part.grid.cell = size_member(instance, "__gridSize", "__gridSize", 1);
    part.offset = area_.low + vector_member(instance, "__pxTotalOffsetX", "__pxTotalOffsetY");
    part.visible = flag_member(instance, "visible", true);
    const double opacity = part.visible ? number_member(instance, "__opacity", 1) : 0;
    if (layer.kind == MapLayer::Kind::objects) {
      for (const Value& entity : json::as_list(required_member(instance, "entityInstances")))
        part.objects.push_back(read_entity(entity, part.offset, opacity));
      return;
    }
    if (layer.values != nullptr) {
      part.table = definition.values;
      part.chunks.push_back(read_values(instance, layer));
    }
    read_tiles(instance, definition, part, opacity);
  }

  /// With the layer's size, which counts towards the limit, and no cells as yet.
  Chunk empty_chunk(const Value& instance, const Value& source) {
    Chunk chunk{&source,
                {0, 0},
                whole_number(required_member(instance, "__cWid"), 0),
                whole_number(required_member(instance, "__cHei"), 0)};
    chunk.gids.resize(size_.add_cells(chunk.width, chunk.height, instance));
    if (chunk.gids.empty()) chunk.height = 0;
    return chunk;
  }

  Chunk read_values(const Value& instance, Layer& layer) {
    const Value& cells = required_member(instance, "intGridCsv");
    Chunk chunk = empty_chunk(instance, cells);
    chunk.gids = read_gids(cells, {}, chunk.gids.size());
    std::uint32_t last = 0;
    for (const std::uint32_t number : chunk.gids) {
      if (number != 0 && std::exchange(last, number) != number)
        definitions_.value(layer, number, cells);
    }
    return chunk;
  }

  void read_tiles(const Value& instance, const LayerDefinition& definition, LayerPart& part,
                  double opacity) {
    const Value* uid = member(instance, "__tilesetDefUid");
    for (const char* list : {"autoLayerTiles", "gridTiles"}) {
      // With no tileset, LDtk keeps the tiles and shows none.
      if (list_member(instance, list).empty() || uid == nullptr) continue;
      const TilesetDefinition& tiles = *definitions_.tileset(uid);
      // The tiles of an IntGrid layer only show its values.
      const bool are_cells = definition.values == nullptr;
      if (are_cells && part.chunks.empty()) {
        part.table = tiles.table;
        part.chunks.push_back(empty_chunk(instance, *member(instance, list)));
      }
      const DVec2 shift = definition.tile_pivot * (part.grid.cell - tiles.tileset->tile_size);
      for (const Value& tile : list_member(instance, list)) {
        reading_.effort.advance();
        if (are_cells) put_in_cell(tile, part);
        if (opacity > 0)
          sprites_.add_tile(tile, *tiles.tileset, part.offset + shift, area_, opacity);
      }
    }
  }

  /// Of the tiles that are stacked in a cell it keeps a solid one, or else one with tags, or else
  /// the topmost.
  static void put_in_cell(const Value& tile, LayerPart& part) {
    const auto rank = [&](std::uint32_t gid) {
      const Properties& properties = properties_of(part.table->look_up(gid));
      return properties.solid == true ? 2 : properties.lists.empty() ? 0 : 1;
    };
    const auto gid = static_cast<std::uint32_t>(
        json::as_unsigned(required_member(tile, "t"), ~flip_bits - 1) + 1);
    Chunk& chunk = part.chunks[0];
    const DVec2 at = pair_member(tile, "px") / part.grid.cell + 0.5;
    if (at.x < 0 || at.y < 0 || at.x >= chunk.width || at.y >= chunk.height) return;
    std::uint32_t& held =
        chunk.gids[static_cast<std::size_t>(at.y) * chunk.width + static_cast<std::size_t>(at.x)];
    if (rank(gid) >= rank(held)) held = gid;
  }

  Object read_entity(const Value& value, DVec2 offset, double opacity) {
    constexpr std::size_t entity_cost = 400;
    reading_.effort.spend(entity_cost, value);
    reading_.effort.advance();
    const EntityDefinition& definition = definitions_.entity_of(value);
    Object entity{.source = &value, .id = text_member(value, "iid")};
    entity.name = entity.type = json::as_text(required_member(value, "__identifier"));
    entity.form = definition.is_round ? Object::Form::ellipse : Object::Form::rectangle;
    entity.size = size_member(value, "width", "height", 0);
    const DVec2 pivot = pair_member(value, "__pivot");
    entity.position = pair_member(value, "px") - pivot * entity.size;
    entity.properties = reading_.properties.sort(read_fields(value, file_));
    if (!list_member(value, "__tags").empty()) {
      entity.properties.lists.push_back(std::make_shared<const std::vector<Property>>(
          1, Property{"__tags", "Array<String>", member(value, "__tags"), &file_}));
    }
    if (opacity > 0) {
      sprites_.add_entity(value, definition, Extent::from(offset + entity.position, entity.size),
                          pivot, opacity);
    }
    return entity;
  }

  const Document& file_;
  Map& map_;
  const Reading& reading_;
  Definitions definitions_;
  SpritePlacer sprites_;
  MapSize size_;
  Extent area_;  ///< Of the level that is being read.
  std::unordered_set<const Document*> level_files_;
};

}  // namespace

Map read_ldtk_project(const Document& file, const Reading& reading) {
  check_project_version(file.root);
  Map map{.source = &file.root, .from_ldtk = true};
  map.grid.unit = whole_number(required_member(file.root, "defaultGridSize"), 1);
  map.grid.pixels = reading.options.pixels;
  map.grid.cell = DVec2(map.grid.unit);
  map.levels = read_levels(file, map.grid.unit, reading);
  // From the deepest up, as they are drawn.
  std::vector<std::size_t> order(map.levels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return map.levels[index].depth; });
  ProjectReader reader(file, map, reading);
  for (const std::size_t index : order) {
    if (map.levels[index].taken) reader.read_level(index);
  }
  return map;
}

}  // namespace shove::scene::maps
