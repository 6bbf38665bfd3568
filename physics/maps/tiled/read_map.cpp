#include "tiled/read_map.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "files/tile_data.hpp"
#include "tiled/read_grid.hpp"
#include "tiled/read_object.hpp"
#include "tiled/read_properties.hpp"
#include "tiled/read_tileset.hpp"

namespace shove::scene::maps {
namespace {

/// A later minor version only adds to the format, and what is not known is reported.
void check_map_version(const Value& map) {
  const std::string_view version = text_member(map, "version");
  int major = 1;
  std::from_chars(version.data(), version.data() + version.size(), major);
  if (major > 1) {
    throw Misread(*member(map, "version"),
                  fmt::format("version {} is newer than this release, which reads version 1",
                              excerpt(version)));
  }
}

class MapReader {
 public:
  MapReader(const Document& file, const Reading& reading)
      : file_(file), reading_(reading), objects_(reading) {}

  Map read() {
    const Value& root = file_.root;
    map_.source = &root;
    check_map_version(root);
    map_.grid = read_grid(root);
    map_.grid.pixels = reading_.options.pixels;
    const std::size_t order =
        choice_member(root, "renderorder", {"right-down", "right-up", "left-down", "left-up"});
    map_.drawn_upward = order % 2 == 1;
    map_.drawn_leftward = order >= 2;
    rows_ = stated_size(root).y;
    infinite_ = flag_member(root, "infinite");
    TilesetTable& table = map_.tables.emplace_back();
    for (const Value& entry : list_member(root, "tilesets")) add_tileset(entry, file_, table);
    note_unknown(root);
    read_layers(root, std::nullopt);
    Level& level = map_.levels.emplace_back(Level{.source = &root, .edge = read_edge(root, map_)});
    level.properties = list_properties(root, file_, reading_.report);
    return std::move(map_);
  }

 private:
  void add_tileset(const Value& entry, const Document& file, TilesetTable& table) {
    const Value& first_gid = required_member(entry, "firstgid");
    if (!table.by_first_gid.emplace(whole_number(first_gid, 1), &tileset(entry, file)).second) {
      throw Misread(first_gid, "two tilesets start at the same tile");
    }
  }

  const Tileset& tileset(const Value& entry, const Document& file) {
    const std::string_view source = text_member(entry, "source");
    if (source.empty())
      return map_.tilesets.emplace_back(read_tileset(entry, file, objects_, reading_));
    if (source.starts_with(":/") || source.starts_with("qrc:")) {
      reading_.report.note("tilesets that are built into Tiled have no shapes here",
                           excerpt(source));
      return map_.tilesets.emplace_back();
    }
    const Document& external = reading_.documents.open(file, *member(entry, "source"), "tileset");
    const Tileset*& known = external_tilesets_[&external];
    if (known == nullptr) {
      if (const Value* onward = member(external.root, "source")) {
        throw Misread(*onward, "a tileset's file cannot refer to a tileset");
      }
      known =
          &map_.tilesets.emplace_back(read_tileset(external.root, external, objects_, reading_));
    }
    return *known;
  }

  const TilesetTable& table_of(const Document* object_template) {
    if (object_template == nullptr) return map_.tables.front();
    const auto [known, is_new] = template_tables_.try_emplace(object_template);
    const Value* entry = is_new ? member(object_template->root, "tileset") : nullptr;
    if (entry != nullptr) add_tileset(*entry, *object_template, known->second);
    return known->second;
  }

  void note_unknown(const Value& value) {
    for (const Value& name : list_member(value, "unknown")) {
      reading_.report.note("skipped unknown elements", excerpt(name.text));
    }
  }

  void read_layers(const Value& holder, std::optional<std::size_t> group) {
    constexpr std::array<std::string_view, 4> kinds{"tilelayer", "objectgroup", "imagelayer",
                                                    "group"};
    for (const Value& value : list_member(holder, "layers")) {
      const std::string& type = json::as_text(required_member(value, "type"));
      const auto kind =
          std::ranges::find_if(kinds, [&](auto name) { return json::same_word(name, type); });
      if (kind == kinds.end()) {
        reading_.report.note("skipped layers of an unknown type", excerpt(type));
        continue;
      }
      size_.add_layer(value);
      Layer layer = read_common(value, group);
      layer.kind = static_cast<MapLayer::Kind>(kind - kinds.begin());
      read_content(value, layer);
      map_.layers.push_back(std::move(layer));
      if (*kind == "group") read_layers(value, map_.layers.size() - 1);
    }
  }

  Layer read_common(const Value& value, std::optional<std::size_t> group) {
    note_unknown(value);
    Layer layer{.name = text_member(value, "name"), .group = group};
    LayerPart& part = layer.parts.emplace_back(
        LayerPart{.source = &value, .grid = map_.grid, .table = &map_.tables.front()});
    part.offset = vector_member(value, "offsetx", "offsety");
    layer.opacity = std::clamp(number_member(value, "opacity", 1), 0.0, 1.0);
    part.visible = flag_member(value, "visible", true);
    layer.parallax = vector_member(value, "parallaxx", "parallaxy", {1, 1}) != DVec2{1, 1};
    note_class(text_member(value, "class"), reading_.report);
    layer.properties = read_properties(value, file_, reading_);
    if (!group) return layer;
    const Layer& outer = map_.layers[*group];
    layer.depth = outer.depth + 1;
    part.offset += outer.parts[0].offset;
    layer.opacity *= outer.opacity;
    part.visible = part.visible && outer.parts[0].visible;
    layer.parallax = layer.parallax || outer.parallax;
    layer.properties = outer.properties.under(layer.properties);
    return layer;
  }

  void read_content(const Value& value, Layer& layer) {
    LayerPart& part = layer.parts[0];
    if (layer.kind == MapLayer::Kind::tiles) {
      read_chunks(value, part);
    } else if (layer.kind == MapLayer::Kind::objects) {
      layer.drawn_by_height = choice_member(value, "draworder", {"topdown", "index"}) == 0;
      for (const Value& item : list_member(value, "objects")) {
        Object& object = part.objects.emplace_back(objects_.read(item, file_));
        object.tile = table_of(object.gid_template).find(object.gid, item);
        if (object.type.empty() && object.tile.tile != nullptr)
          object.type = object.tile.tile->type;
      }
    } else if (layer.kind == MapLayer::Kind::image) {
      layer.image = read_image(value, file_, reading_.report);
      layer.repeats_x = flag_member(value, "repeatx");
      layer.repeats_y = flag_member(value, "repeaty");
      // Before Tiled 0.15 these stood for the offset.
      part.offset += vector_member(value, "x", "y");
      // It starts at the left of Tiled's view, which is the diamond's leftmost corner.
      if (map_.grid.orientation == Orientation::isometric)
        part.offset.x -= rows_ * map_.grid.cell.x / 2;
    }
  }

  void read_chunks(const Value& value, LayerPart& part) {
    const TileEncoding encoding = read_encoding(value);
    if (const Value* chunks = member(value, "chunks")) {
      for (const Value& chunk : json::as_list(*chunks))
        part.chunks.push_back(read_chunk(chunk, encoding));
      return;
    }
    // An empty layer of an infinite map states a size, and has no cells.
    const Value* data = member(value, "data");
    const bool blank =
        data == nullptr ||
        (data->items.empty() && data->text.find_first_not_of(" \t\r\n") == std::string::npos);
    if (!infinite_ || !blank) part.chunks.push_back(read_chunk(value, encoding));
  }

  Chunk read_chunk(const Value& value, TileEncoding encoding) {
    constexpr int farthest = -1'000'000'000;
    constexpr std::size_t chunk_cost = 400;
    const auto coordinate = [&](std::string_view name) {
      const Value* given = member(value, name);
      return given != nullptr ? whole_number(*given, farthest) : 0;
    };
    Chunk chunk{&required_member(value, "data"),
                {coordinate("x"), coordinate("y")},
                whole_number(required_member(value, "width"), 0),
                whole_number(required_member(value, "height"), 0)};
    const std::size_t count = size_.add_cells(chunk.width, chunk.height, value);
    reading_.effort.spend(chunk_cost, value);
    reading_.effort.advance();
    chunk.gids = read_gids(*chunk.source, encoding, count);
    if (count == 0) chunk.height = 0;
    return chunk;
  }

  const Document& file_;
  const Reading& reading_;
  ObjectReader objects_;
  Map map_;
  int rows_ = 0;
  bool infinite_ = false;
  MapSize size_;
  std::unordered_map<const Document*, const Tileset*> external_tilesets_;
  std::unordered_map<const Document*, TilesetTable> template_tables_;
};

}  // namespace

Map read_tiled_map(const Document& file, const Reading& reading) {
  return MapReader(file, reading).read();
}

}  // namespace shove::scene::maps
