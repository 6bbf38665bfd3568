#include "format/file_type.hpp"

#include <algorithm>
#include <array>

#include <shove/scene/text.hpp>

#include "json/reading.hpp"
#include "json/source.hpp"

namespace shove::scene {

std::string_view document_type(const json::Value& root) {
  if (root.kind != json::Kind::object) return {};
  if (const json::Value* type = json::find(root, "type")) return type->text;
  if (json::find(root, "format") != nullptr && json::find(root, "bodies") != nullptr) {
    return "scene";
  }
  if (json::find(root, "layerInstances") != nullptr) return ldtk_level;
  if (json::find(root, "jsonVersion") != nullptr || json::find(root, "defs") != nullptr) {
    return ldtk_project;
  }
  // Files from before Tiled 1.0 do not state their type.
  if (json::find(root, "layers") != nullptr) return "map";
  if (json::find(root, "object") != nullptr) return "template";
  return json::find(root, "tilewidth") != nullptr ? "tileset" : "";
}

bool starts_as_xml(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return start != std::string_view::npos && text[start] == '<';
}

json::Value parse_map_json(std::string_view text) {
  constexpr std::array<std::string_view, 1> of_tiled{"data"};
  constexpr std::array<std::string_view, 4> of_ldtk{"intGridCsv", "px", "src", "d"};
  const bool ldtk = text.find("\"layerInstances\"") != std::string_view::npos;
  return ldtk ? json::parse(text, of_ldtk) : json::parse(text, of_tiled);
}

bool is_from_map_editor(const json::Value& root) {
  const std::string_view type = document_type(root);
  return json::same_word(type, "map") || json::same_word(type, "tileset") ||
         json::same_word(type, "template") || type == ldtk_project || type == ldtk_level;
}

bool comes_from_map_editor(std::string_view bytes) {
  std::string text;
  try {
    text = json::decode(bytes);
    if (starts_as_xml(text)) return true;
    const std::string lowered = lower_case(text);
    // Most scenes are told without being parsed.
    const auto words = {"\"tile", "\"layers\"", "\"template\"", "\"layerinstances\"", "\"ldtk\""};
    if (std::ranges::none_of(words, [&](auto word) { return lowered.find(word) != text.npos; })) {
      return false;
    }
    return is_from_map_editor(parse_map_json(text));
  } catch (const json::SyntaxError&) {
    text = lower_case(text);
    return !text.empty() && text.find("\"bodies\"") == text.npos &&
           text.find("shove-scene") == text.npos;
  }
}

}  // namespace shove::scene
