#pragma once

#include <string>

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>

#include "scratch.hpp"

namespace shove::scene::testing {

/// A folder in which to write and import maps. Their tiles have 16 pixels unless they say
/// otherwise.
struct MapFolder : shove::testing::Scratch {
  void write(const std::string& name, const std::string& text) const;
  /// Imports the text as the file "m.tmx".
  [[nodiscard]] ImportedMap import(const std::string& text, const MapOptions& options = {}) const;
  /// Checks that the message, from the file's name on, has that start and holds `cause`.
  void check_refusal(const std::string& text, const std::string& start, const std::string& cause,
                     const MapOptions& options = {}) const;
};

inline const std::string square_grid = R"(tilewidth="16" tileheight="16")";

/// `content` starts on line 2.
std::string xml_map(const std::string& content, const std::string& attributes = square_grid);
/// A marked layer.
std::string object_layer(const std::string& objects);
/// `gids` is one row, unless `height` says otherwise.
std::string tile_layer(const std::string& name, const std::string& gids, int height = 1);
/// Eight tiles from gid 1, in four columns.
std::string tileset(const std::string& tiles = "", const std::string& attributes = square_grid);
std::string with_property(const std::string& name, const std::string& value);

// These speak in Tiled's pixels: sixteen to the unit, y down.

/// How many bodies hold the point.
int bodies_at(const ImportedMap& map, Vec2 pixel);
/// Of all bodies, overlaps counted twice.
double pixel_area(const ImportedMap& map);
/// Checks the box around all bodies.
void check_extent(const ImportedMap& map, Vec2 top_left, Vec2 bottom_right);
void check_reported(const ImportedMap& map, const std::string& part);

}  // namespace shove::scene::testing
