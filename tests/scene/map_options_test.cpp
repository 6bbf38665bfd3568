// Maps in their own coordinates and from memory, and properties that hold others.

#include <map>

#include <shove/geometry.hpp>

#include "geometry/vector_math.hpp"
#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

std::string sensor_attached_to(const std::string& id) {
  return "<object id='1' name='sight' width='16' height='16'><properties>"
         "<property name='sensor' type='bool' value='true'/>"
         "<property name='attach' type='class'><properties>"
         "<property name='to' type='object' value='" +
         id + "'/></properties></property></properties></object>";
}

}  // namespace

TEST_CASE_FIXTURE(MapFolder, "in pixels a map is the same, scaled and mirrored") {
  const std::string content =
      tileset(R"(<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
                 <tile id="2"><objectgroup><object width="4" height="8"/></objectgroup></tile>)") +
      tile_layer("walls", "1,2,2,3,0,2147483651,1,0", 2) +
      object_layer(R"(<object x="10" y="5" width="40" height="20" rotation="30"/>
        <object x="3" y="9" rotation="-20"><polygon points="0,0 32,0 32,16 16,16 16,32 0,32"/></object>
        <object x="16"><polyline points="0,0 16,0 16,32"/></object>
        <object gid="3" x="20" y="30" rotation="70"/>)");
  for (const std::string grid : {"orthogonal", "isometric", "staggered"}) {
    CAPTURE(grid);
    const std::string text =
        xml_map(content, (square_grid + " width='4' height='2' orientation='").append(grid) + "'");
    const ImportedMap tiles = import(text, {.pictures = true, .bounds = true});
    const ImportedMap pixels = import(text, {.pictures = true, .bounds = true, .pixels = true});
    const auto check_same = [](Aabb in_tiles, Aabb in_pixels) {
      CHECK(detail::length(Vec2(in_tiles.min.x, -in_tiles.max.y) * 16.F - in_pixels.min) < 1e-3);
      CHECK(detail::length(Vec2(in_tiles.max.x, -in_tiles.min.y) * 16.F - in_pixels.max) < 1e-3);
    };
    REQUIRE(tiles.scene.bodies.size() == pixels.scene.bodies.size());
    for (std::size_t i = 0; i < tiles.scene.bodies.size(); ++i) {
      const BodyDef& a = tiles.scene.bodies[i].def;
      const BodyDef& b = pixels.scene.bodies[i].def;
      check_same(bounding_box(a.shape, a.pose()), bounding_box(b.shape, b.pose()));
    }
    for (std::size_t i = 0; i < tiles.objects.size(); ++i) {
      const MapObject& a = tiles.objects[i];
      const MapObject& b = pixels.objects.at(i);
      check_same(bounding_box(a.shape.value(), a.pose), bounding_box(b.shape.value(), b.pose));
    }
    check_same(tiles.scene.settings.bounds.value(), pixels.scene.settings.bounds.value());
    check_same(tiles.levels.at(0).box, pixels.levels.at(0).box);
    CHECK(pixels.objects[0].pose.angle == 30);
    CHECK(import(text).report.size() == import(text, {.pixels = true}).report.size());
  }
}

TEST_CASE("a map and its files are read from memory") {
  std::map<std::filesystem::path, std::string> files{
      {"maps/a.json", R"({"type": "map", "tilewidth": 16, "tileheight": 16,
         "tilesets": [{"firstgid": 1, "source": "../tiles/b.tsx"}],
         "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]})"},
      {"tiles/b.tsx",
       "<tileset><tile id='0'>" + with_property("solid", "true") + "</tile></tileset>"}};
  const MapOptions options{.reader = [&](const std::filesystem::path& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
  CHECK(is_map("maps/a.json", options.reader));
  CHECK(import_map("maps/a.json", options).scene.bodies.size() == 1);
  files.erase("tiles/b.tsx");
  CHECK_THROWS_WITH(static_cast<void>(import_map("maps/a.json", options)),
                    doctest::Contains("tiles/b.tsx: cannot read"));
}

TEST_CASE_FIXTURE(MapFolder,
                  "members keep their types, a list may be empty, and a URL stays whole") {
  const ImportedMap map = import(xml_map(object_layer(R"(<object id="1"><properties>
      <property name="switch" type="class"><properties>
        <property name="opens" type="object" value="2"/>
        <property name="sound" type="file" value="sfx/click.ogg"/>
        <property name="tint" type="color" value="#ff00ff00"/>
        <property name="delay" type="float" value="2"/></properties></property>
      <property name="site" type="file" value="https://example.org/a.ogg"/>
      <property name="loot" type="list"/></properties></object><object id="2"/>)")));
  using Type = MapProperty::Type;
  const std::vector<MapProperty>& all = map.objects.at(0).properties;
  const std::vector<MapProperty>& members = all.at(0).items;
  CHECK((members.at(0).type == Type::object && members[0].object == 1));
  CHECK((members.at(1).type == Type::file && members[1].text.ends_with("/sfx/click.ogg")));
  CHECK(members.at(2) == MapProperty{"tint", Type::color, 0xff00ff00});
  CHECK(members.at(3) == MapProperty{"delay", Type::number, 2});
  CHECK(all.at(1) == MapProperty{"site", Type::file, 0, "https://example.org/a.ogg"});
  CHECK(all.at(2) == MapProperty{"loot", Type::list});
}

TEST_CASE_FIXTURE(MapFolder, "a sensor is attached to the object that was picked") {
  const std::string others =
      "<object id='3' name='2' width='8' height='8'/><object id='2' name='guard' width='8' "
      "height='8'/>";
  const auto map_with = [&](const char* id) {
    return xml_map(object_layer(sensor_attached_to(id) + others));
  };
  CHECK(import(map_with("2")).scene.bodies.at(0).attached_to == "guard");
  CHECK(!import(map_with("0")).scene.bodies.at(0).def.attach);
  check_refusal(map_with("9"), "m.tmx:2", "which is no body");
}

TEST_CASE_FIXTURE(MapFolder, "LDtk's simplified export is told from a map") {
  check_refusal(R"({"identifier": "Level_0", "uniqueIdentifer": "a", "layers": ["Walls.png"]})",
                "m.tmx:1", "open the .ldtk");
}

}  // namespace shove::scene::testing
