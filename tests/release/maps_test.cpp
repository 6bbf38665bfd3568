// Objects, levels and LDtk, as a game uses them.

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/map.hpp>

#include "scratch.hpp"

namespace shove::scene {
namespace {

TEST_CASE("an LDtk project") {
  const testing::Scratch folder;
  write_file(folder / "a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 8,
    "defs": {"layers": [{"identifier": "Things", "__type": "Entities"},
      {"identifier": "Land", "__type": "IntGrid", "intGridValues": [{"value": 1, "identifier": "rock"}]}]},
    "worlds": [{"identifier": "Town", "worldLayout": "Free", "levels": [
      {"identifier": "Inn", "worldX": 8, "worldY": 0, "pxWid": 16, "pxHei": 8, "layerInstances": [
        {"__identifier": "Things", "__gridSize": 8, "entityInstances": [
          {"__identifier": "Hero", "iid": "h", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8,
           "fieldInstances": [{"__identifier": "life", "__type": "Int", "__value": 3}]}]},
        {"__identifier": "Land", "__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1]}]}]}]})");
  const ImportedMap map =
      import_map(folder / "a.ldtk",
                 {.properties = {}, .values = {"rock"}, .levels = {"Town/Inn"}, .bounds = true});
  CHECK(map.scene.bodies.at(0).def.position == Vec2{2.5F, -0.5F});
  CHECK(map.scene.settings.bounds == Aabb{{1, -1}, {3, 0}});
  const MapProperty life{.name = "life",
                         .type = MapProperty::Type::integer,
                         .number = 3,
                         .text = "",
                         .point = {0, 0},
                         .object = {},
                         .items = {}};
  CHECK(map.objects.at(0) == MapObject{.id = "h",
                                       .name = "Hero",
                                       .type = "Hero",
                                       .layer = 1,
                                       .level = 0,
                                       .kind = MapObject::Kind::rectangle,
                                       .pose = {{1.5F, -0.5F}},
                                       .shape = Box{{1, 1}},
                                       .points = {},
                                       .text = "",
                                       .tile = {},
                                       .visible = true,
                                       .properties = {life}});
  CHECK(*find_property(map.objects.at(0).properties, "life") == life);
  CHECK(map.origins.at(0) == MapOrigin{.layer = 0,
                                       .level = 0,
                                       .object = {},
                                       .tile = 0,
                                       .column = 1,
                                       .row = 0,
                                       .columns = 1,
                                       .rows = 1});
  CHECK(map.tiles.at(0) == MapTile{.tileset = "Land", .id = 1, .type = "rock", .properties = {}});
  CHECK(map.levels.at(0) == MapLevel{.name = "Inn",
                                     .world = "Town",
                                     .depth = 0,
                                     .taken = true,
                                     .box = {{1, -1}, {3, 0}},
                                     .properties = {}});
  CHECK(map.choices.at(0) == MapChoice{.name = "rock",
                                       .kind = MapChoice::Kind::value,
                                       .cells = 1,
                                       .solid = true,
                                       .likely = false});
}

TEST_CASE("a map in memory, in its own coordinates") {
  const FileReader reader = [](const std::filesystem::path&) {
    return "<map tilewidth='8' tileheight='8' width='2' height='1'/>";
  };
  CHECK(import_map("a.tmx", {.bounds = true, .pixels = true, .reader = reader})
            .scene.settings.bounds == Aabb{{0, 0}, {16, 8}});
}

template <class Enum, class... Rest>
constexpr bool counts_from_0(Enum first, Rest... rest) {
  int next = 0;
  return static_cast<int>(first) == 0 && ((static_cast<int>(rest) == ++next) && ...);
}

using PropertyType = MapProperty::Type;
static_assert(counts_from_0(PropertyType::none, PropertyType::boolean, PropertyType::integer,
                            PropertyType::number, PropertyType::text, PropertyType::color,
                            PropertyType::file, PropertyType::object, PropertyType::point,
                            PropertyType::list, PropertyType::record));
using ObjectKind = MapObject::Kind;
static_assert(counts_from_0(ObjectKind::rectangle, ObjectKind::ellipse, ObjectKind::capsule,
                            ObjectKind::polygon, ObjectKind::polyline, ObjectKind::point,
                            ObjectKind::text, ObjectKind::unknown));
static_assert(counts_from_0(MapChoice::Kind::property, MapChoice::Kind::value));
static_assert(max_map_levels >= 4096);

}  // namespace
}  // namespace shove::scene
