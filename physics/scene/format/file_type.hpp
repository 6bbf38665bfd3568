#pragma once

#include <string_view>

#include "json/value.hpp"

// Tells scenes from Tiled's files, so that each reader can say what it was given instead.

namespace shove::scene {

/// Such as "scene", "map", "tileset" or "template", as the file spells it; empty if it is not
/// known.
[[nodiscard]] std::string_view document_type(const json::Value& root);
/// `text` is UTF-8.
[[nodiscard]] bool starts_as_xml(std::string_view text);
/// Whether the tree is that of a map, a tileset or a template.
[[nodiscard]] bool is_from_tiled(const json::Value& root);
/// Whether the bytes are XML, or JSON from Tiled, be it whole or not.
[[nodiscard]] bool comes_from_tiled(std::string_view bytes);

}  // namespace shove::scene
