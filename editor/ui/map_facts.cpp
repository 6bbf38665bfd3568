#include "ui/map_facts.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <shove/scene/text.hpp>

#include "debug/text.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

constexpr std::size_t longest_caption = 40;
constexpr std::size_t longest_value = 300;
constexpr std::size_t most_properties = 40;

std::string clipped_to(std::size_t bytes, std::string_view words) {
  if (words.size() <= bytes) return scene::printable(words);
  while (bytes > 0 && (words[bytes] & 0xC0) == 0x80) --bytes;
  return scene::printable(words.substr(0, bytes)) + "…";
}

template <class Number>
std::string spelt(const char* format, Number number) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), format, number);
  return digits.data();
}

const char* kind_name(const scene::MapObject& object) {
  constexpr std::array kinds{"rectangle", "ellipse", "capsule", "polygon",
                             "polyline",  "point",   "text",    "unknown shape"};
  return object.tile ? "tile" : kinds.at(static_cast<std::size_t>(object.kind));
}

std::string property_text(const MapSource& map, const scene::MapProperty& property) {
  using Type = scene::MapProperty::Type;
  switch (property.type) {
    case Type::none:
      return "none";
    case Type::boolean:
      return property.number != 0 ? "true" : "false";
    case Type::integer:
    case Type::number:
      return spelt("%.15g", property.number);
    case Type::color:
      return spelt("#%08x", static_cast<unsigned>(property.number));
    case Type::point:
      return brief(property.point);
    case Type::text:
    case Type::file:
      return '"' + clipped_to(longest_value, property.text) + '"';
    case Type::object:
      if (property.object) return "→ " + object_caption(map.objects.at(*property.object));
      return property.text.empty() ? "none" : "→ an object that was not imported";
    case Type::list:
    case Type::record:
      break;
  }
  std::string items;
  for (const scene::MapProperty& item : property.items) {
    if (items.size() > longest_value) break;
    if (!items.empty()) items += ", ";
    if (!item.name.empty()) items += clipped_to(longest_caption, item.name) + ": ";
    items += property_text(map, item);
  }
  return property.type == Type::list ? '[' + items + ']' : '{' + items + '}';
}

void draw_properties(const MapSource& map, const std::vector<scene::MapProperty>& properties) {
  const std::size_t shown = std::min(properties.size(), most_properties);
  for (std::size_t i = 0; i < shown; ++i) {
    paragraph(clipped_to(longest_caption, properties[i].name) + " = " +
                  clipped_to(longest_value, property_text(map, properties[i])),
              palette::text);
  }
  if (shown < properties.size()) paragraph("And " + grouped(properties.size() - shown) + " more.");
}

void draw_place(const MapSource& map, std::size_t layer, std::size_t level) {
  const std::string& level_name = map.levels.at(level).name;
  fact("Layer", clipped_to(longest_caption, map.layers.at(layer).name) +
                    (level_name.empty() ? "" : " in " + clipped_to(longest_caption, level_name)));
}

void draw_tile(const scene::MapTile& tile) {
  fact("Tile", std::to_string(tile.id) + " of " + clipped_to(longest_caption, tile.tileset) +
                   (tile.type.empty() ? "" : ": " + clipped_to(longest_caption, tile.type)));
}

}  // namespace

std::string object_caption(const scene::MapObject& object) {
  const std::string& name = object.name.empty() ? object.type : object.name;
  return name.empty() ? kind_name(object) : clipped_to(longest_caption, name);
}

void draw_object_facts(const MapSource& map, const scene::MapObject& object) {
  heading(object_caption(object));
  if (!object.type.empty() && object.type != object.name)
    fact("Class", clipped_to(longest_caption, object.type));
  draw_place(map, object.layer, object.level);
  fact("Shape", kind_name(object) + (" at " + brief(object.pose.position)) +
                    (object.pose.angle == 0 ? "" : ", turned " + brief(object.pose.angle) + "°"));
  if (object.tile) draw_tile(map.tiles.at(*object.tile));
  if (!object.text.empty()) fact("Text", clipped_to(longest_value, object.text));
  draw_properties(map, object.properties);
}

void draw_origin_facts(const MapSource& map, const scene::MapOrigin& origin) {
  if (origin.object) return draw_object_facts(map, map.objects.at(*origin.object));
  if (!origin.layer) return paragraph("This wall closes the map's edge.");
  draw_place(map, *origin.layer, origin.level);
  fact("Cells", std::to_string(origin.columns) + " by " + std::to_string(origin.rows) +
                    ", from column " + std::to_string(origin.column) + " and row " +
                    std::to_string(origin.row));
  if (!origin.tile) return fact("Tile", "several");
  draw_tile(map.tiles.at(*origin.tile));
  draw_properties(map, map.tiles.at(*origin.tile).properties);
}

}  // namespace shove::editor
