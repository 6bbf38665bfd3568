#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <shove/scene/map.hpp>

#include "files/documents.hpp"
#include "model/grid.hpp"
#include "model/properties.hpp"

// A map of either format as plain values, in pixels, with templates applied. It points into
// Documents. A cell holds a gid, as in Tiled; an IntGrid layer has a tileset of its values.

namespace shove::scene::maps {

inline constexpr std::uint32_t flipped_horizontally = 0x80000000;
inline constexpr std::uint32_t flipped_vertically = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;  ///< On hexagons: turned by 60.
inline constexpr std::uint32_t turned_120 = 0x10000000;          ///< On hexagons only.
inline constexpr std::uint32_t flip_bits = 0xF0000000;

struct Image {
  const Document* named_in = nullptr;
  std::string_view source;  ///< Empty for none.
  DVec2 size{0, 0};         ///< 0 if the file does not say.
  std::optional<std::uint32_t> transparent;
};

struct Tile;
struct Tileset;

/// What a gid stands for.
struct PlacedTile {
  const Tileset* tileset = nullptr;  ///< Null for an empty cell.
  const Tile* tile = nullptr;        ///< Null if the tileset says nothing about this one.
  std::uint32_t id = 0;
  std::uint32_t flips = 0;
};

struct Object {
  using Form = MapObject::Kind;

  const Value* source = nullptr;
  std::string_view id;
  std::string_view name;
  std::string_view type;
  std::string_view text;
  Form form = Form::rectangle;
  DVec2 position{0, 0};
  DVec2 size{0, 0};
  double rotation = 0;
  double opacity = 1;
  bool visible = true;
  std::shared_ptr<const std::vector<DVec2>> points;  ///< Shared with its template.
  Properties properties;
  std::uint32_t gid = 0;
  const Document* gid_template = nullptr;  ///< If the gid counts in a template's tileset.
  PlacedTile tile;
};

struct Tile {
  std::string_view type;
  std::string_view group;  ///< Of an IntGrid value.
  Properties properties;
  std::vector<Object> shapes;
  bool animated = false;
  Image image;         ///< In a collection of images.
  DVec2 corner{0, 0};  ///< Of its part of that image.
  DVec2 size{0, 0};
};

inline const Properties& properties_of(const PlacedTile& tile) {
  static const Properties none;
  return tile.tile != nullptr ? tile.tile->properties : none;
}

struct Tileset {
  std::string_view name;
  DVec2 tile_size{0, 0};
  DVec2 offset{0, 0};
  std::optional<DVec2> alignment;  ///< The pivot of a tile object, as a share of its size.
  bool fills_cell = false;
  bool keeps_aspect = false;
  Grid shape_grid;  ///< What the collision shapes were drawn on.
  Image image;
  double margin = 0;
  double spacing = 0;
  double columns = 0;
  std::optional<double> count;
  std::unordered_map<std::uint32_t, Tile> tiles;
};

/// Tilesets by their first gid.
struct TilesetTable {
  std::map<std::uint32_t, const Tileset*> by_first_gid;

  /// With no tileset if none holds the gid.
  [[nodiscard]] PlacedTile look_up(std::uint32_t gid) const;
  /// Throws Misread at `where` if no tileset holds the gid.
  [[nodiscard]] PlacedTile find(std::uint32_t gid, const Value& where) const;
};

/// A rectangle of cells, row by row.
struct Chunk {
  const Value* source = nullptr;
  Cell first;
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> gids;
};

/// What one level has of a layer. In Tiled, each layer has one.
struct LayerPart {
  const Value* source = nullptr;
  std::size_t level = 0;
  Grid grid;
  DVec2 offset{0, 0};
  bool visible = true;
  const TilesetTable* table = nullptr;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;

  [[nodiscard]] Affine to_world() const { return grid.to_world() * Affine::shift(offset); }
};

/// Offset, opacity, visibility and properties include those of the groups that hold it.
struct Layer {
  std::string_view name;
  MapLayer::Kind kind = MapLayer::Kind::group;
  int depth = 0;
  std::optional<std::size_t> group;  ///< Index in Map::layers.
  Properties properties;
  Tileset* values = nullptr;  ///< Of an IntGrid layer.
  bool by_rules = false;      ///< LDtk's auto-layer, which only decorates an IntGrid layer.
  bool parallax = false;
  std::vector<LayerPart> parts;

  double opacity = 1;
  bool drawn_by_height = true;
  Image image;
  bool repeats_x = false;
  bool repeats_y = false;
};

struct Level {
  const Value* source = nullptr;
  std::string_view name;
  std::string_view world;
  int depth = 0;
  bool taken = true;
  std::vector<DVec2> edge;  ///< Four corners on the screen, or none if it has no size.
  std::vector<Property> properties;
};

/// A picture that the file itself places, as LDtk's does.
struct Sprite {
  const Image* image = nullptr;
  Extent source;
  Affine to_screen;  ///< From the pixels of `source`, which starts at (0, 0).
  double opacity = 1;
};

struct Map {
  const Value* source = nullptr;
  bool from_ldtk = false;
  Grid grid;
  bool drawn_leftward = false;
  bool drawn_upward = false;
  std::deque<Tileset> tilesets;
  std::deque<TilesetTable> tables;
  std::vector<Layer> layers;  ///< From the bottom up; a group comes before its layers.
  std::vector<Level> levels;
  std::deque<Image> backgrounds;
  std::vector<Sprite> sprites;  ///< From back to front.
};

/// Counts towards the limits of one map. Each function throws Misread at `where` beyond them.
class MapSize {
 public:
  void add_layer(const Value& where);
  /// Returns how many cells that is.
  std::size_t add_cells(int width, int height, const Value& where);

 private:
  std::size_t layers_ = 0;
  std::size_t cells_ = 0;
};

/// Calls `visit(cell, gid)` for each cell that is not empty.
template <class Visit>
void for_each_cell(const Chunk& chunk, int row, Visit visit) {
  const std::size_t start = static_cast<std::size_t>(row) * static_cast<std::size_t>(chunk.width);
  for (int column = 0; column < chunk.width; ++column) {
    const std::uint32_t gid = chunk.gids[start + column];
    if ((gid & ~flip_bits) != 0) visit(Cell{chunk.first.x + column, chunk.first.y + row}, gid);
  }
}

}  // namespace shove::scene::maps
