#pragma once

#include <string_view>

#include "json/value.hpp"

// Tells scenes from the files of Tiled and LDtk, so that each reader can say what it was given.

namespace shove::scene {

inline constexpr std::string_view ldtk_project = "LDtk project";
inline constexpr std::string_view ldtk_level = "LDtk level";

/// One of those two, or such as "scene", "map", "tileset" or "template", as the file spells it;
/// empty if it is not known.
[[nodiscard]] std::string_view document_type(const json::Value& root);
/// `text` is UTF-8.
[[nodiscard]] bool starts_as_xml(std::string_view text);
/// As json::parse, with the long lists of numbers that the map's editor writes packed.
[[nodiscard]] json::Value parse_map_json(std::string_view text);
/// Whether the tree is that of any file of Tiled's or LDtk's.
[[nodiscard]] bool is_from_map_editor(const json::Value& root);
/// Whether the bytes are XML, or JSON from Tiled or LDtk, be it whole or not.
[[nodiscard]] bool comes_from_map_editor(std::string_view bytes);

}  // namespace shove::scene
