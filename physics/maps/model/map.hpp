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

// A map as plain values, in Tiled's pixels, with templates applied. It points into Documents.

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
  enum class Form { rectangle, ellipse, capsule, polygon, polyline, point, text, unknown };

  const Value* source = nullptr;
  std::string_view id;
  std::string_view name;
  std::string_view type;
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
  Properties properties;
  std::vector<Object> shapes;
  bool animated = false;
  Image image;         ///< In a collection of images.
  DVec2 corner{0, 0};  ///< Of its part of that image.
  DVec2 size{0, 0};
};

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

/// Offset, opacity, visibility and traits include those of the groups that hold it.
struct Layer {
  const Value* source = nullptr;
  std::string_view name;
  MapLayer::Kind kind = MapLayer::Kind::group;
  int depth = 0;
  std::optional<std::size_t> group;  ///< Index in Map::layers.
  DVec2 offset{0, 0};
  double opacity = 1;
  bool visible = true;
  bool parallax = false;
  Properties properties;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  bool drawn_by_height = true;
  Image image;
  bool repeats_x = false;
  bool repeats_y = false;
};

struct Map {
  Grid grid;
  bool drawn_leftward = false;
  bool drawn_upward = false;
  std::deque<Tileset> tilesets;
  TilesetTable table;
  std::vector<Layer> layers;  ///< From the bottom up; a group comes before its layers.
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
