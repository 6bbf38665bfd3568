#include "format/file_type.hpp"

#include <algorithm>

#include "json/reading.hpp"
#include "json/source.hpp"
#include "json/text.hpp"

namespace shove::scene {

std::string_view document_type(const json::Value& root) {
  if (root.kind != json::Kind::object) return {};
  if (const json::Value* type = json::find(root, "type")) return type->text;
  if (json::find(root, "format") != nullptr && json::find(root, "bodies") != nullptr) {
    return "scene";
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

bool is_from_tiled(const json::Value& root) {
  const std::string_view type = document_type(root);
  return json::same_word(type, "map") || json::same_word(type, "tileset") ||
         json::same_word(type, "template");
}

bool comes_from_tiled(std::string_view bytes) {
  std::string text;
  try {
    text = json::decode(bytes);
    if (starts_as_xml(text)) return true;
    text = lower_case(text);
    // Most scenes are told without being parsed.
    if (std::ranges::none_of(std::initializer_list{"\"tile", "\"layers\"", "\"template\""},
                             [&](const char* word) { return text.find(word) != text.npos; })) {
      return false;
    }
    return is_from_tiled(json::parse(bytes, "data"));
  } catch (const json::SyntaxError&) {
    return !text.empty() && text.find("\"bodies\"") == text.npos &&
           text.find("shove-scene") == text.npos;
  }
}

}  // namespace shove::scene
