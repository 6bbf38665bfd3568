#include "tiled/read_tileset.hpp"

#include <charconv>
#include <unordered_map>

#include <fmt/core.h>

#include "model/image_size.hpp"
#include "tiled/read_properties.hpp"

namespace shove::scene::maps {
namespace {

std::optional<DVec2> read_alignment(const Value& tileset) {
  const std::size_t choice =
      choice_member(tileset, "objectalignment",
                    {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                     "bottomleft", "bottom", "bottomright"});
  if (choice == 0) return std::nullopt;
  return DVec2((choice - 1) % 3, (choice - 1) / 3) / 2.0;
}

Grid read_shape_grid(const Value& tileset) {
  const Value* grid = member(tileset, "grid");
  if (grid == nullptr || choice_member(*grid, "orientation", {"orthogonal", "isometric"}) == 0) {
    return {};
  }
  return {Orientation::isometric, DVec2{whole_number(required_member(*grid, "width"), 1),
                                        whole_number(required_member(*grid, "height"), 1)}};
}

/// Before Tiled 1.2, JSON has objects of tiles by id.
std::uint32_t tile_id(const Value& tile, const Value& holder) {
  if (holder.kind == json::Kind::list) return whole_number(required_member(tile, "id"), 0);
  std::uint32_t id = 0;
  const char* end = tile.key.data() + tile.key.size();
  const auto [stop, error] = std::from_chars(tile.key.data(), end, id);
  if (error != std::errc{} || stop != end) throw Misread(tile, "the name is not a tile's id");
  return id;
}

/// A tile in a collection has its image's size, unless it states one.
DVec2 read_tile_size(const Value& value, const Image& image, const Reading& reading) {
  const DVec2 stated = vector_member(value, "width", "height", image.size);
  if (image.source.empty() || (stated.x >= 1 && stated.y >= 1)) return stated;
  const DVec2 size = vector_member(value, "width", "height", size_of(image));
  if (size.x < 1 || size.y < 1) {
    reading.report.note("tiles have their tileset's size, as that of their image is unknown",
                        excerpt(image.source));
  }
  return size;
}

Tile read_tile(const Value& value, const Document& file, ObjectReader& objects,
               const Reading& reading) {
  Tile tile;
  tile.type = text_member(value, "type");
  if (tile.type.empty()) tile.type = text_member(value, "class");
  note_class(tile.type, reading.report);
  const Value* frames = member(value, "animation");
  tile.animated = frames != nullptr && !frames->items.empty();
  tile.properties = read_properties(value, file, reading);
  tile.image = read_image(value, file, reading.report);
  tile.corner = vector_member(value, "x", "y");
  tile.size = read_tile_size(value, tile.image, reading);
  if (const Value* group = member(value, "objectgroup")) {
    // Before Tiled 1.1 the group could have properties. Tiled now gives them to the tile.
    tile.properties = read_properties(*group, file, reading).under(tile.properties);
    for (const Value& item : list_member(*group, "objects"))
      tile.shapes.push_back(objects.read(item, file));
  }
  return tile;
}

}  // namespace

Image read_image(const Value& owner, const Document& file, Report& report) {
  Image image{&file, text_member(owner, "image"),
              vector_member(owner, "imagewidth", "imageheight")};
  if (image.source.empty() && member(owner, "imageformat") != nullptr) {
    report.note("images that are embedded in the file are not drawn");
  }
  std::string_view color = text_member(owner, "transparentcolor");
  if (color.starts_with('#')) color.remove_prefix(1);
  std::uint32_t rgb = 0;
  if (std::from_chars(color.data(), color.data() + color.size(), rgb, 16).ec == std::errc{}) {
    image.transparent = rgb & 0xFFFFFFU;
  }
  return image;
}

Tileset read_tileset(const Value& value, const Document& file, ObjectReader& objects,
                     const Reading& reading) {
  Report& report = reading.report;
  Tileset tileset;
  tileset.name = text_member(value, "name");
  tileset.tile_size = vector_member(value, "tilewidth", "tileheight");
  if (const Value* offset = member(value, "tileoffset"))
    tileset.offset = vector_member(*offset, "x", "y");
  tileset.alignment = read_alignment(value);
  tileset.fills_cell = choice_member(value, "tilerendersize", {"tile", "grid"}) == 1;
  tileset.keeps_aspect = choice_member(value, "fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
  tileset.shape_grid = read_shape_grid(value);
  tileset.image = read_image(value, file, report);
  tileset.margin = number_member(value, "margin");
  tileset.spacing = number_member(value, "spacing");
  tileset.columns = number_member(value, "columns");
  if (const Value* count = member(value, "tilecount")) tileset.count = json::as_double(*count);
  if (member(value, "properties") != nullptr) {
    report.note("left out the properties of tilesets themselves", excerpt(tileset.name));
  }
  if (const Value* tiles = member(value, "tiles")) {
    for (const Value& item :
         tiles->kind == json::Kind::object ? tiles->items : json::as_list(*tiles)) {
      const std::uint32_t id = tile_id(item, *tiles);
      if (!tileset.tiles.emplace(id, read_tile(item, file, objects, reading)).second) {
        throw Misread(item, fmt::format("tile {} is given twice", id));
      }
    }
  }
  if (const Value* by_id = member(value, "tileproperties")) {
    std::unordered_map<std::string_view, const Value*> types;
    if (const Value* listed = json::find(value, "tilepropertytypes")) {
      for (const Value& item : listed->items) types[item.key] = &item;
    }
    std::unordered_map<std::uint32_t, Properties> own;
    for (const Value& item : by_id->items)
      own[tile_id(item, *by_id)] =
          reading.properties.sort(list_properties(&item, types[item.key], file, report));
    for (const auto& [id, properties] : own) {
      tileset.tiles[id].properties = tileset.tiles[id].properties.under(properties);
    }
  }
  return tileset;
}

}  // namespace shove::scene::maps
