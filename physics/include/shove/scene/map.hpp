#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shove/error.hpp>
#include <shove/math.hpp>
#include <shove/scene/check.hpp>
#include <shove/scene/scene.hpp>
#include <shove/shape.hpp>

/// @file
/// Maps made in Tiled or LDtk, as scenes and objects. docs/maps.md says what becomes solid. The
/// map's first cell has its top-left corner at the origin. Without MapOptions::pixels, one unit is
/// one tile's height and y points up.

namespace shove::scene {

/// The bytes of a file in an archive or in memory, or none if there is no such file. A path is the
/// map's own, or is relative to it as the map says, with `.` and `..` resolved.
using FileReader = std::function<std::optional<std::string>(const std::filesystem::path& path)>;

/// What to take from a map. A name that nothing has exactly may differ in letter case.
struct MapOptions {
  /// Marks the layers and groups with these names, and takes no bodies from any other. Empty: the
  /// map's own marks decide.
  std::vector<std::string> layers;
  /// Makes bodies only of the objects with one of these names or classes; of LDtk's, in any layer.
  std::vector<std::string> objects;
  bool pictures = false;  ///< Whether to fill ImportedMap::images and ImportedMap::pictures.
  Progress progress;      ///< Optional. If it returns false, import_map throws Error.
  /// The properties that say "solid": NAME if it is true, or NAME=VALUE. Empty: `collides`,
  /// `collidable` and `solid`.
  std::vector<std::string> properties{};
  /// LDtk's solid IntGrid values: a name, a number or a group, each also as LAYER/NAME. Empty: the
  /// names of values and layers decide.
  std::vector<std::string> values{};
  /// LDtk's levels to take: LEVEL, WORLD or WORLD/LEVEL. Empty: all of depth 0.
  std::vector<std::string> levels{};
  /// Closes the map's edge, with Settings::bounds and with walls where the map does not fill them.
  bool bounds = false;
  /// Keeps the map's own coordinates: pixels, with y pointing down.
  bool pixels = false;
  FileReader reader{};  ///< Optional. It takes the place of the file system.
};

/// One layer or group of the map, in all its levels, and what came of it.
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

/// A custom property of Tiled's or a field of LDtk's. The type says which members hold its value.
struct MapProperty {
  enum class Type {
    none,     ///< A field that is null.
    boolean,  ///< `number` is 0 or 1.
    integer,  ///< `number`.
    number,   ///< `number`.
    text,     ///< `text`. So is an enum's value, and whatever does not suit its stated type.
    color,    ///< `number` is 0xaarrggbb.
    file,     ///< `text` is a path that is ready to open, or empty.
    object,   ///< `text` is its id, and `object` is set if it was imported.
    point,    ///< `point`, in the world: the centre of LDtk's cell.
    list,     ///< `items`, which have no names.
    record,   ///< `items`: the members of a class.
  };

  std::string name;
  Type type = Type::none;
  double number = 0;
  std::string text{};
  Vec2 point{0, 0};
  std::optional<std::size_t> object{};  ///< Index in ImportedMap::objects.
  std::vector<MapProperty> items{};

  bool operator==(const MapProperty&) const = default;
};

/// The one with exactly that name, or null.
[[nodiscard]] const MapProperty* find_property(std::span<const MapProperty> properties,
                                               std::string_view name);

/// An object of Tiled's or an entity of LDtk's, whether or not it is solid.
struct MapObject {
  enum class Kind { rectangle, ellipse, capsule, polygon, polyline, point, text, unknown };

  std::string id;         ///< Tiled's number, or LDtk's iid. It may be empty.
  std::string name;       ///< An entity's is its class.
  std::string type;       ///< Its class.
  std::size_t layer = 0;  ///< Index in ImportedMap::layers.
  std::size_t level = 0;  ///< Index in ImportedMap::levels.
  Kind kind = Kind::rectangle;
  Pose pose{};  ///< Its centre; of a polygon or polyline, the place that the map gives it.
  /// At `pose`, ready for a body. None for a point, or for what no one body can be.
  std::optional<Shape> shape{};
  std::vector<Vec2> points{};             ///< Of a polygon or polyline, in the world.
  std::string text{};                     ///< Of a text.
  std::optional<std::size_t> tile{};      ///< Of a tile object, a rectangle: in ImportedMap::tiles.
  bool visible = true;                    ///< False if it or its layer is hidden.
  std::vector<MapProperty> properties{};  ///< With those of its template and its tile.

  bool operator==(const MapObject&) const = default;
};

/// A tile of a tileset, or a value of an IntGrid layer.
struct MapTile {
  std::string tileset;   ///< Or that layer's name.
  std::uint32_t id = 0;  ///< In its tileset; or the value.
  std::string type;      ///< Its class, or the value's name.
  std::vector<MapProperty> properties{};

  bool operator==(const MapTile&) const = default;
};

/// Where a body came from. The first four are indices in the lists of ImportedMap.
struct MapOrigin {
  std::optional<std::size_t> layer{};  ///< None for a wall that MapOptions::bounds added.
  std::size_t level = 0;
  std::optional<std::size_t> object{};
  std::optional<std::size_t> tile{};  ///< None too where different tiles have merged.
  int column = 0;                     ///< Of the first of its cells, in its layer and level.
  int row = 0;
  int columns = 0;  ///< 0 unless it came from cells.
  int rows = 0;

  bool operator==(const MapOrigin&) const = default;
};

/// A level of an LDtk project. A Tiled map is one level, with no name.
struct MapLevel {
  std::string name;
  std::string world;  ///< Empty unless the project has named worlds.
  int depth = 0;
  bool taken = true;
  Aabb box{};  ///< In the world. All 0 if a map has neither a size nor cells.
  std::vector<MapProperty> properties{};

  bool operator==(const MapLevel&) const = default;
};

/// Something that the map's cells have, and that may be called solid.
struct MapChoice {
  enum class Kind { property, value };

  std::string name;  ///< As MapOptions::properties or MapOptions::values takes it.
  Kind kind = Kind::property;
  std::size_t cells = 0;  ///< That have it, tile objects included.
  bool solid = false;     ///< Under the options that were given.
  bool likely = false;    ///< Its name suggests collision.

  bool operator==(const MapChoice&) const = default;
};

/// All that import_map made of a map.
struct ImportedMap {
  Scene scene;                   ///< Valid. It has no bodies if nothing in the map is solid.
  std::vector<MapLayer> layers;  ///< From the bottom up; a group comes before its layers.
  /// Lines for people to read, in UTF-8: what was taken, and what was skipped and why. The last may
  /// start with "warning: ".
  std::vector<std::string> report;
  std::vector<MapImage> images;      ///< Each one once.
  std::vector<MapPicture> pictures;  ///< Of all visible layers, chosen or not; back to front.
  std::vector<MapObject> objects{};  ///< All of the levels taken, chosen or not; layer by layer.
  std::vector<MapOrigin> origins{};  ///< One for each of `scene.bodies`.
  std::vector<MapTile> tiles{};      ///< Those that objects and origins name, each once.
  std::vector<MapLevel> levels{};    ///< Taken or not.
  std::vector<MapChoice> choices{};
};

/// Whether import_map, and not load, is the way to open the file: it is named .tmx, .tmj, .ldtk or
/// .ldtkl, or holds XML, or JSON from Tiled or LDtk. Never throws Error: a file that cannot be read
/// is judged by its name.
[[nodiscard]] bool is_map(const std::filesystem::path& path, const FileReader& reader = {});

/// Reads a Tiled map in XML or JSON, or an LDtk project, and the files that it names. Throws Error,
/// naming file, line and cause, if one is missing, broken, unsupported or beyond limits.hpp, or if
/// `options` names a layer, value or level that the map lacks. A shape that cannot be a body is
/// only reported.
[[nodiscard]] ImportedMap import_map(const std::filesystem::path& path,
                                     const MapOptions& options = {});

}  // namespace shove::scene
