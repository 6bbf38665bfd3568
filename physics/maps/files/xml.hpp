#pragma once

#include <string>

#include "json/value.hpp"

namespace shove::scene::maps {

/// A map, tileset or template in XML, as the tree that its JSON form has, so that one reader serves
/// both. Tile data, points and numbers but those of properties stay text. Elements that could hold
/// shapes and are not known become the list "unknown". A single value that is a member of a class
/// holds its stated type, which JSON lacks, as its one item. Throws json::SyntaxError.
[[nodiscard]] json::Value parse_xml(const std::string& text);

}  // namespace shove::scene::maps
