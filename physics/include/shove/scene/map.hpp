#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <shove/error.hpp>
#include <shove/math.hpp>
#include <shove/scene/check.hpp>
#include <shove/scene/scene.hpp>

// Maps made in Tiled, as scenes. docs/tiled.md says what becomes solid. One unit is one tile's
// height, y points up, and the map's first cell has its top-left corner at the origin.

namespace shove::scene {

/// What to take from a map.
struct MapOptions {
  /// Marks the layers and groups with these names, and takes nothing from any other. Empty: the
  /// map's own marks decide. A name that no layer has exactly may differ in letter case.
  std::vector<std::string> layers;
  /// Keeps only the objects with one of these names or classes. Empty keeps all.
  std::vector<std::string> objects;
  bool pictures = false;  ///< Whether to fill ImportedMap::images and ImportedMap::pictures.
  Progress progress;      ///< Optional. If it returns false, import_map throws Error.
};

/// One layer or group of the map, and what came of it.
struct MapLayer {
  enum class Kind { tiles, objects, image, group };

  std::string name;  ///< UTF-8. It may be empty, and layers may share one.
  Kind kind = Kind::tiles;
  int depth = 0;           ///< How many groups hold it.
  bool marked = false;     ///< By MapOptions::layers or else by the map; a group marks its layers.
  std::size_t bodies = 0;  ///< How many it gave. 0 for a group.

  bool operator==(const MapLayer&) const = default;
};

/// An image file that the map draws from.
struct MapImage {
  std::filesystem::path path;  ///< Ready to open. The file may be missing, or not be an image.
  std::optional<std::uint32_t> transparent;  ///< 0xrrggbb: pixels of this colour are not drawn.

  bool operator==(const MapImage&) const = default;
};

/// A rectangle of an image, placed in the world: a tile, a tile object or an image layer.
struct MapPicture {
  std::size_t image = 0;  ///< Index in ImportedMap::images.
  /// In pixels from the image's top-left, y down. A stale map may reach outside its image.
  Aabb source;
  /// Where the top-left, top-right, bottom-right and bottom-left of `source` lie in the world, with
  /// flips, scale and rotation applied. A flip reverses their winding.
  std::array<Vec2, 4> corners{};
  float opacity = 1;  ///< Above 0, and at most 1.

  bool operator==(const MapPicture&) const = default;
};

/// All that import_map made of a map.
struct ImportedMap {
  Scene scene;                   ///< Valid. It has no bodies if nothing in the map is solid.
  std::vector<MapLayer> layers;  ///< From the bottom up; a group comes before its layers.
  /// Lines for people to read, in UTF-8: what was taken, and what was skipped and why.
  std::vector<std::string> report;
  std::vector<MapImage> images;      ///< Each one once.
  std::vector<MapPicture> pictures;  ///< Of all visible layers, chosen or not; back to front.
};

/// Whether import_map, and not load, is the way to open the file: it is named .tmx or .tmj, or
/// holds XML, or JSON from Tiled. Never throws Error: a file that cannot be read is judged by its
/// name.
[[nodiscard]] bool is_map(const std::filesystem::path& path);

/// Reads a map in XML or JSON, and the tilesets and templates that it names. Throws Error, naming
/// file, line and cause, if one is missing, broken, unsupported or beyond limits.hpp, or if
/// `options` names a layer that the map lacks. A shape that cannot be a body is only reported.
[[nodiscard]] ImportedMap import_map(const std::filesystem::path& path,
                                     const MapOptions& options = {});

}  // namespace shove::scene
