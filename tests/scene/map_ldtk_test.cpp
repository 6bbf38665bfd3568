#include <algorithm>

#include <shove/scene/limits.hpp>

#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

using std::to_string;

const std::string ldtk_defs = R"("defs": {"layers": [
 {"identifier": "Things", "__type": "Entities", "type": "Entities"},
 {"identifier": "Ground", "__type": "IntGrid", "intGridValuesGroups": [{"uid": 1, "identifier": "wet"}], "intGridValues": [
  {"value": 2, "identifier": "water", "groupUid": 1}, {"value": 1, "identifier": "Walls"}, {"value": 3, "identifier": null, "groupUid": 1}]},
 {"identifier": "Collisions", "__type": "IntGrid", "intGridValues": [{"value": 1, "identifier": "rock"}]},
 {"identifier": "Wall", "__type": "AutoLayer"}, {"identifier": "Floor", "__type": "Tiles"}],
 "entities": [{"identifier": "Barrel", "renderMode": "Ellipse", "tileRenderMode": "Stretch", "nineSliceBorders": [2, 2, 2, 2]}],
 "tilesets": [{"uid": 8, "tileGridSize": 16, "identifier": "Icons", "relPath": null}, {"uid": 7, "identifier": "Set", "relPath": "art/set.png", "pxWid": 64, "pxHei": 32, "tileGridSize": 16, "enumTags": [{"enumValueId": "Blocks", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "hi"}]}]})";

/// `content` starts on line 9.
std::string project_with(const std::string& content) {
  return R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, )" + ldtk_defs + ",\n" + content + "}";
}

std::string world_of(const std::string& layout, const std::string& levels) {
  return R"("worldLayout": ")" + layout + R"(", "levels": [)" + levels + "]";
}

/// Four cells by two, unless `size` says otherwise.
std::string ldtk_level(const std::string& name, const std::string& layers, int x = 0, int y = 0,
                       const std::string& size = R"("pxWid": 64, "pxHei": 32)") {
  return R"({"identifier": ")" + name + R"(", "worldX": )" + to_string(x) + R"(, "worldY": )" +
         to_string(y) + ", " + size + R"(, "layerInstances": [)" + layers + "]}";
}

std::string one_level(const std::string& layers) {
  return project_with(world_of("Free", ldtk_level("A", layers)));
}

std::string int_grid(const std::string& name, const std::string& values, int rows = 1) {
  return R"({"__identifier": ")" + name + R"(", "__gridSize": 16, "__cWid": )" +
         to_string((std::ranges::count(values, ',') + 1) / rows) + R"(, "__cHei": )" +
         to_string(rows) + R"(, "intGridCsv": [)" + values + "]}";
}

std::string entity_layer(const std::string& entities) {
  return R"({"__identifier": "Things", "__gridSize": 16, "entityInstances": [)" + entities + "]}";
}

/// It stands on the pixel (24, 32), and is one cell wide and two high.
std::string entity(const std::string& name, const std::string& fields = "") {
  return R"({"__identifier": ")" + name + R"(", "iid": "id-)" + name +
         R"(", "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 32, "fieldInstances": [)" +
         fields + "]}";
}

std::string ldtk_field(const std::string& name, const std::string& type, const std::string& value) {
  return R"({"__identifier": ")" + name + R"(", "__type": ")" + type + R"(", "__value": )" + value +
         "}";
}

std::string ldtk_tiles(const std::string& name, const std::string& list, const std::string& tiles) {
  return R"({"__identifier": ")" + name +
         R"(", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 7, ")" + list +
         R"(": [)" + tiles + "]}";
}

const std::string corner_wall = int_grid("Ground", "1");

std::vector<Vec2> places_of(const ImportedMap& map) {
  std::vector<Vec2> places;
  places.reserve(map.scene.bodies.size());
  for (const Body& body : map.scene.bodies) places.push_back(body.def.position + Vec2{-0.5, 0.5});
  return places;
}

}  // namespace

TEST_CASE_FIXTURE(MapFolder, "LDtk: a value is solid by its name, by its layer's, or when named") {
  const std::string text =
      one_level(int_grid("Ground", "1,1,2,3") + ',' + int_grid("Collisions", "0,0,1,9"));
  const auto cells = [&](const MapOptions& options) {
    const ImportedMap map = import(text, options);
    std::string found;
    for (const float x : {8.F, 24.F, 40.F, 56.F}) found += to_string(bodies_at(map, {x, 8}));
    return found;
  };
  CHECK(cells({}) == "1111");
  CHECK(cells({.layers = {"ground"}}) == "1100");
  CHECK(cells({.values = {"WATER"}}) == "0010");
  CHECK(cells({.values = {"wet"}}) == "0011");
  CHECK(cells({.values = {"1"}}) == "1110");
  CHECK(cells({.values = {"Ground/1", "Collisions/9"}}) == "1101");
  CHECK(cells({.layers = {"Collisions"}, .values = {"1"}}) == "0010");
  check_refusal(text, "m.tmx:1: ",
                R"(no IntGrid value named "lava"; the map has "rock", "Collisions/9", "Walls")",
                {.values = {"lava"}});

  const ImportedMap map = import(text);
  using Kind = MapLayer::Kind;
  CHECK(map.layers == std::vector<MapLayer>{{"Floor"},
                                            {"Wall"},
                                            {"Collisions", Kind::tiles, 0, true, 2},
                                            {"Ground", Kind::tiles, 0, false, 1},
                                            {"Things", Kind::objects}});
  check_reported(map, R"(layer "Ground": left out the values: "water", "Ground/3")");
  CHECK(map.origins.at(2) == MapOrigin{3, 0, {}, 2, 0, 0, 2, 1});
  CHECK(map.tiles.at(2) == MapTile{"Ground", 1, "Walls"});
  const auto value = MapChoice::Kind::value;
  CHECK(map.choices == std::vector<MapChoice>{{"Collisions/9", value, 1, true, true},
                                              {"Ground/3", value, 1},
                                              {"Walls", value, 2, true, true},
                                              {"rock", value, 1, true},
                                              {"water", value, 1}});
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: the solid cells of any grid and offset lie where it says") {
  Random random(19);
  for (int round = 0; round < 20; ++round) {
    const int size = 4 << random.below(4);
    const int columns = 1 + static_cast<int>(random.below(6));
    const int rows = 1 + static_cast<int>(random.below(6));
    const glm::ivec2 level = random.within(500);
    const glm::ivec2 offset = random.within(9);
    std::string values;
    for (int n = 0; n < columns * rows; ++n)
      values += (n > 0 ? "," : "") + to_string(random.below(3));
    const std::string layer =
        replaced(int_grid("Ground", values, rows), R"("__gridSize": 16)",
                 R"("__gridSize": )" + to_string(size) + R"(, "__pxTotalOffsetX": )" +
                     to_string(offset.x) + R"(, "__pxTotalOffsetY": )" + to_string(offset.y));
    const ImportedMap map =
        import(project_with(world_of("GridVania", ldtk_level("A", layer, level.x, level.y))));
    for (int n = 0; n < columns * rows; ++n) {
      const Vec2 centre =
          Vec2(level + offset + size * glm::ivec2(n % columns, n / columns) + size / 2);
      CHECK(bodies_at(map, centre) == (values[std::size_t{2} * n] == '1' ? 1 : 0));
    }
    const auto walls = static_cast<int>(std::ranges::count(values, '1'));
    CHECK(pixel_area(map) == doctest::Approx(walls * size * size));
  }
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: levels lie where their world puts them, and can be chosen") {
  const std::string levels =
      ldtk_level("A", corner_wall, -32, 16, R"("pxWid": 40, "pxHei": 24)") + ',' +
      ldtk_level("B", corner_wall, 160, 0) + ',' +
      ldtk_level("Attic", corner_wall, 0, 0, R"("pxWid": 16, "pxHei": 16, "worldDepth": 1)");
  const auto places = [&](const char* layout, const std::vector<std::string>& names = {}) {
    return places_of(import(project_with(world_of(layout, levels)), {.levels = names}));
  };
  using Places = std::vector<Vec2>;
  CHECK(places("Free") == Places{{-2, -1}, {10, 0}});
  CHECK(places("GridVania") == places("Free"));
  CHECK(places("LinearHorizontal") == Places{{0, 0}, {2.5, 0}});
  CHECK(places("LinearVertical") == Places{{0, 0}, {0, -1.5}});
  CHECK(places("LinearVertical", {"attic", "B"}) == Places{{0, -1.5}, {0, -3.5}});

  const std::string text = project_with(world_of("Free", levels));
  const ImportedMap map = import(text);
  CHECK(map.levels == std::vector<MapLevel>{{"A", "", 0, true, {{-2, -2.5}, {0.5, -1}}},
                                            {"B", "", 0, true, {{10, -2}, {14, 0}}},
                                            {"Attic", "", 1, false, {{0, -1}, {1, 0}}}});
  CHECK(map.origins.at(1).level == 1);
  check_reported(map, R"(depth is not 0; --level takes them: "Attic")");
  check_refusal(text, "m.tmx:1: ", R"(no level named "C"; the map has "A", "B", "Attic")",
                {.levels = {"C"}});
  check_refusal(xml_map(""), "m.tmx:1: ", "has no levels", {.levels = {"A"}});
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: a way from one level into the next is no open edge") {
  const std::string levels = ldtk_level("A", int_grid("Ground", "1,1,1, 1,0,0, 1,1,1", 3), 0, 0,
                                        R"("pxWid": 48, "pxHei": 48)") +
                             ',' +
                             ldtk_level("B", int_grid("Ground", "1,1,1, 0,0,1, 1,1,1", 3), 48, 0,
                                        R"("pxWid": 48, "pxHei": 48)");
  const std::string text = project_with(world_of("Free", levels));
  CHECK_FALSE(import(text).report.back().starts_with("warning"));
  check_reported(import(text, {.levels = {"A"}}), "warning: the map's edge is open at (3, -1.5)");
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: worlds keep their own places, unless they would overlap") {
  const auto world = [](const std::string& name, const char* layout, int x) {
    return R"({"identifier": ")" + name + "\", " +
           world_of(layout, ldtk_level("A", corner_wall, x)) + "}";
  };
  const std::string text = project_with(
      R"("worldLayout": null, "levels": [], "worlds": [)" + world("Town", "Free", 16) + ',' +
      world("Cave", "LinearVertical", -1) + ',' + world("Sea", "Free", -160) + "]");
  const ImportedMap all = import(text);
  CHECK(places_of(all) == std::vector<Vec2>{{1, 0}, {9, 0}, {-10, 0}});
  CHECK(all.levels.at(1).world == "Cave");
  check_reported(all, R"(moved worlds to the right, clear of those before them: "Cave" by 9)");
  for (const char* name : {"Cave", "cave/a"})
    CHECK(places_of(import(text, {.levels = {name}})) == std::vector<Vec2>{{0, 0}});
  CHECK(import(text, {.levels = {"A"}}).scene == all.scene);
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: a level may be a file, which is read only if it is taken") {
  const auto apart = [](const std::string& name, const std::string& file) {
    return replaced(ldtk_level(name, ""), "[]", R"(null, "externalRelPath": ")" + file + '"');
  };
  const std::string text = project_with(world_of(
      "LinearHorizontal", apart("A", "lëvels\\\\A.ldtkl") + ",\n" + apart("B", "B.ldtkl")));
  write("lëvels/A.ldtkl", ldtk_level("A", corner_wall));
  CHECK(import(text, {.levels = {"A"}}).scene == import(one_level(corner_wall)).scene);
  check_refusal(text, "m.tmx:10: levels[1].externalRelPath: the LDtk level ",
                "B.ldtkl: cannot read");
  write("B.ldtkl", ldtk_level("B", "\n" + int_grid("Ground", "1,\"x\"")));
  check_refusal(text, "B.ldtkl:2: layerInstances[0].intGridCsv[0]: ", "x");
  write("B.ldtkl", text);
  check_refusal(text, "B.ldtkl:1: ", "not an LDtk level, but an LDtk project");
  check_refusal(replaced(text, "B.ldtkl", "lëvels/A.ldtkl"), "m.tmx:10: ", "the same file");
  check_refusal(ldtk_level("A", ""), "m.tmx:1: ", "open the .ldtk file");
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: entities are objects with typed fields") {
  const std::string fields =
      ldtk_field("life", "Int", "100") + ',' + ldtk_field("speed", "Float", "2") + ',' +
      ldtk_field("awake", "Bool", "true") + ',' + ldtk_field("says", "Multilines", R"("a\nb")") +
      ',' + ldtk_field("item", "LocalEnum.Item", R"("Key")") + ',' +
      ldtk_field("tint", "Color", R"("#FF8000")") + ',' +
      ldtk_field("sound", "FilePath", R"("sfx/a.ogg")") + ',' +
      ldtk_field("pet", "EntityRef", "null") + ',' +
      ldtk_field("path", "Array<Point>", R"([{"cx": 1, "cy": 2}, null])") + ',' +
      ldtk_field("aims", "Array<EntityRef>",
                 R"([{"entityIid": "id-Barrel"}, {"entityIid": "far"}])") +
      ',' + ldtk_field("icon", "Tile", R"({"tilesetUid": 7, "x": 16})");
  const std::string hero =
      replaced(entity("Hero", fields), R"("px")", R"("__tags": ["actor"], "px")");
  const std::string layer =
      replaced(entity_layer(hero + ',' + entity("Barrel")), R"("__gridSize": 16)",
               R"("__gridSize": 8, "__pxTotalOffsetY": 16)");
  const ImportedMap map = import(project_with(
      world_of("Free", ldtk_level("A", layer, 160, 0,
                                  R"("pxWid": 9, "pxHei": 9, "fieldInstances": [)" +
                                      ldtk_field("music", "String", R"("1")") + "]"))));
  using Type = MapProperty::Type;
  const std::vector<MapProperty> expected{
      {"life", Type::integer, 100},
      {"speed", Type::number, 2},
      {"awake", Type::boolean, 1},
      {"says", Type::text, 0, "a\nb"},
      {"item", Type::text, 0, "Key"},
      {"tint", Type::color, 0xFFFF8000},
      {"sound", Type::file, 0, (path() / "sfx/a.ogg").string()},
      {"pet"},
      {.name = "path",
       .type = Type::list,
       .items = {{.type = Type::point, .point = {10.75, -2.25}}, {}}},
      {.name = "aims",
       .type = Type::list,
       .items = {{.type = Type::object, .text = "id-Barrel", .object = 1},
                 {"", Type::object, 0, "far"}}},
      {.name = "icon",
       .type = Type::record,
       .items = {{"tilesetUid", Type::integer, 7}, {"x", Type::integer, 16}}},
      {.name = "__tags", .type = Type::list, .items = {{"", Type::text, 0, "actor"}}}};
  CHECK(map.objects.at(0) == MapObject{.id = "id-Hero",
                                       .name = "Hero",
                                       .type = "Hero",
                                       .layer = 4,
                                       .pose = {{11.5, -2}},
                                       .shape = Box{{1, 2}},
                                       .properties = expected});
  CHECK(map.objects.at(1).kind == MapObject::Kind::ellipse);
  CHECK(map.levels.at(0).properties == std::vector<MapProperty>{{"music", Type::text, 0, "1"}});
  CHECK(map.scene.bodies.empty());
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: entities are bodies where their layer is marked, or by name") {
  const std::string crate = entity("Crate", ldtk_field("mass", "Float", "3") + ',' +
                                                ldtk_field("strength", "Float", "null") + ',' +
                                                ldtk_field("velocity", "Array<Float>", "[1, 2]"));
  const std::string text =
      one_level(entity_layer(entity("Hero") + ',' + crate) + ',' + corner_wall);
  CHECK(import(text, {.layers = {"Things"}}).scene.bodies.size() == 2);
  CHECK(import(replaced(text, "Things", "Obstacles")).scene.bodies.size() == 3);
  const ImportedMap map = import(text, {.layers = {"Ground"}, .objects = {"Crate"}});
  REQUIRE(map.scene.bodies.size() == 2);
  CHECK(
      map.scene.bodies[1] ==
      Body{"Crate", {.shape = Box{{1, 2}}, .position = {1.5, -1}, .mass = 3, .velocity = {1, 2}}});
  CHECK((map.origins[1] == MapOrigin{4, 0, 1} && map.objects.size() == 2));
  check_refusal(
      replaced(text, R"("__value": 3)", R"("__value": 0)"),
      "m.tmx:9: levels[0].layerInstances[0].entityInstances[1].fieldInstances[0].__value: ",
      "mass must be positive", {.objects = {"Crate"}});
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: tiles are solid in a marked layer, or by their tags") {
  const std::string tiles =
      R"({"px": [0, 0], "t": 1}, {"px": [0, 0], "t": 0}, {"px": [32, 16], "t": 2})";
  const std::string text =
      one_level(ldtk_tiles("Wall", "autoLayerTiles", R"({"px": [48, 0], "t": 0})") + ',' +
                ldtk_tiles("Floor", "gridTiles", tiles));
  using Places = std::vector<Vec2>;
  const ImportedMap none = import(text);
  CHECK(none.scene.bodies.empty());
  check_reported(none, R"(looks like collision; --property takes them: "Blocks" (1 tile))");
  CHECK(places_of(import(text, {.layers = {"Wall"}})) == Places{{3, 0}});
  CHECK(places_of(import(replaced(text, "Floor", "Solid"))) == Places{{0, 0}, {2, -1}});
  const ImportedMap tagged = import(text, {.properties = {"blocks"}});
  CHECK(places_of(tagged) == Places{{0, 0}});
  using Type = MapProperty::Type;
  CHECK(tagged.tiles.at(0) ==
        MapTile{"Set", 1, "", {{"Blocks", Type::boolean, 1}, {"data", Type::text, 0, "hi"}}});
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: tiles are pictured from the bottom up, cut off at the level") {
  const std::string layers =
      replaced(ldtk_tiles("Wall", "autoLayerTiles",
                          R"({"px": [56, 0], "src": [32, 16], "t": 6, "f": 1, "a": 0.5})"),
               R"("__cWid")", R"("__opacity": 0.5, "__cWid")") +
      ',' + ldtk_tiles("Floor", "gridTiles", R"({"px": [16, 16], "src": [16, 0], "t": 1, "f": 2})");
  const std::string level =
      ldtk_level("A", layers, 0, 0, R"("pxWid": 64, "pxHei": 32, "bgRelPath": "sky.png",
      "bgPos": "Contain", "__bgPos": {"topLeftPx": [16, 0], "scale": [2, 4], "cropRect": [1, 2, 16, 8]})");
  const std::string text = project_with(world_of("Free", level));
  const ImportedMap map = import(text, {.pictures = true});
  CHECK(map.images == std::vector<MapImage>{{path() / "sky.png"}, {path() / "art/set.png"}});
  CHECK(map.pictures ==
        std::vector<MapPicture>{
            {0, {{1, 2}, {17, 10}}, {{{1, 0}, {3, 0}, {3, -2}, {1, -2}}}},
            {1, {{16, 0}, {32, 16}}, {{{1, -2}, {2, -2}, {2, -1}, {1, -1}}}},
            {1, {{40, 16}, {48, 32}}, {{{4, 0}, {3.5, 0}, {3.5, -1}, {4, -1}}}, 0.25}});
  CHECK(import(replaced(text, "Contain", "Repeat"), {.pictures = true}).pictures.size() == 16 + 2);
  CHECK(import(replaced(text, R"("__cHei")", R"("visible": false, "__cHei")"), {.pictures = true})
            .pictures.size() == 1);
  check_reported(import(replaced(text, R"(Uid": 7)", R"(Uid": 8)"), {.pictures = true}),
                 R"(not drawn: "Icons")");
  CHECK(import(text).pictures.empty());
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: an entity's tile fills it as its definition says") {
  // The entity covers the pixels from (16, 0) to (32, 32).
  const std::string text = one_level(entity_layer(
      replaced(entity("Barrel"), R"("px")",
               R"("__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 32, "h": 8}, "px")")));
  struct Expected {
    const char* mode;
    std::size_t count;
    Aabb source;  ///< Of the last picture, as is the next.
    Aabb pixels;
  };
  for (const Expected& expected :
       {Expected{"Stretch", 1, {{0, 0}, {32, 8}}, {{16, 0}, {32, 32}}},
        {"FitInside", 1, {{0, 0}, {32, 8}}, {{16, 28}, {32, 32}}},
        {"Cover", 1, {{14, 0}, {18, 8}}, {{16, 0}, {32, 32}}},
        {"FullSizeCropped", 1, {{8, 0}, {24, 8}}, {{16, 24}, {32, 32}}},
        {"FullSizeUncropped", 1, {{0, 0}, {32, 8}}, {{8, 24}, {40, 32}}},
        {"Repeat", 4, {{0, 0}, {16, 8}}, {{16, 24}, {32, 32}}},
        {"NineSlice", 3 + 21 + 3, {{30, 6}, {32, 8}}, {{30, 30}, {32, 32}}}}) {
    INFO(std::string(expected.mode));
    const ImportedMap map = import(replaced(text, "Stretch", expected.mode), {.pictures = true});
    REQUIRE(map.pictures.size() == expected.count);
    const MapPicture& last = map.pictures.back();
    CHECK(last.source == expected.source);
    CHECK(Aabb{last.corners[0] * Vec2{16, -16}, last.corners[2] * Vec2{16, -16}} ==
          expected.pixels);
  }
}

TEST_CASE_FIXTURE(MapFolder, "LDtk: a project as people save it reads alike, or names its fault") {
  const std::string text =
      one_level(entity_layer(entity("Hero")) + ",\n" + int_grid("Ground", "1,0,0,1", 2));
  const ImportedMap clean = import(text);
  for (const auto& [from, to] : {std::pair{"\n", "\r\n"},
                                 {"{\"jsonV", "\xEF\xBB\xBF// Ours\n{\"jsonV"},
                                 {"[1,0,0,1]", "[1.0, 0, 0, 1,]"},
                                 {"[1,0,0,1]", R"(["1", "0", "0", "1"])"},
                                 {"[24, 32]", R"(["24", "3.2e1"])"},
                                 {"layerInstances", "LAYERINSTANCES"},
                                 {"1.5.3", "1.9"},
                                 {"1.5.3", "0.8.1"}}) {
    const ImportedMap map = import(replaced(text, from, to));
    CHECK((map.scene == clean.scene && map.objects == clean.objects));
  }
  const auto check_change = [&](const char* from, const char* to, const std::string& start,
                                const char* cause) {
    check_refusal(replaced(text, from, to), "m.tmx:" + start, cause);
  };
  const std::string grid = "10: levels[0].layerInstances[1]";
  check_change("1.5.3", "2.0.0", "1: jsonVersion: ", "newer");
  check_change("1.5.3", "0.7.2", "1: jsonVersion: ", "save the project in a later LDtk");
  check_change("defaultGridSize", "gridSize", "1: ", R"("defaultGridSize" is missing)");
  check_change("Free", "Spiral", "9: worldLayout: ", "Spiral");
  check_change("\"worldX\": 0", "\"worldX\": null", "9: levels[0]: ", R"("worldX" is missing)");
  check_change("[24, 32]", "[24]",
               "9: levels[0].layerInstances[0].entityInstances[0].px: ", "2 numbers");
  check_change("1,0,0,1", "1,0,0,1,0", grid + ".intGridCsv: ", "holds more cells");
  check_change("1,0,0,1", "1,0,-1,1", grid + ".intGridCsv: ", "found -1");
  check_change("1,0,0,1", "1,0,0.5,1", grid + ".intGridCsv: ", "cell 3");
  check_change("\"__cHei\": 2", "\"__cHei\": 1e9", grid + ": ", "over the limit of 33554432 cells");
  for (std::size_t size = 1; size < text.size(); size += 37)
    check_refusal(text.substr(0, size), "m.tmx:", "cut off");
  std::string levels = ldtk_level("A", "");
  while (std::ranges::count(levels, '{') <= std::ptrdiff_t{max_map_levels}) levels += ',' + levels;
  check_refusal(project_with(world_of("Free", levels)), "m.tmx:9: levels[4096]: ", "4096 levels");

  write("project.json", text);
  CHECK((is_map(path() / "project.json") && is_map(path() / "lost.LDtk") &&
         is_map(path() / "a.ldtkl")));
  CHECK(refusal(text).find("shove import") != std::string::npos);
}

}  // namespace shove::scene::testing
