// What a game gets beside the bodies, and how it says what is solid.

#include <algorithm>

#include <shove/geometry.hpp>

#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

std::string tile_with(int id, const std::string& name, const std::string& value) {
  return "<tile id='" + std::to_string(id) + "'>" + with_property(name, value) + "</tile>";
}

bool warns(const ImportedMap& map, const std::string& part) {
  return std::ranges::any_of(map.report, [&](const std::string& line) {
    return line.starts_with("warning: ") && line.find(part) != std::string::npos;
  });
}

/// Whether a small disk could stand there.
bool is_free(const ImportedMap& map, Vec2 pixel) {
  const Vec2 at = pixel / Vec2{16, -16};
  return overlaps(*map.scene.settings.bounds, {at, at}) && bodies_at(map, pixel) == 0;
}

}  // namespace

TEST_CASE_FIXTURE(MapFolder, "every object comes out, whatever is chosen") {
  const ImportedMap map = import(
      xml_map(tileset("<tile id='1' type='Chest'>" + with_property("gold", "3") + "</tile>") +
              object_layer("<object id='1' x='100' y='50' width='40' height='20' rotation='90'/>") +
              R"(<group offsetx="16" visible="0"><objectgroup name="spawns">
      <object id="2" name="start" class="Hero" x="8" y="32" rotation="180"><point/></object>
      <object id="3" x="16"><polyline points="0,0 16,0 16,32"/></object>
      <object id="4" width="32" height="16"><text>Hi %s</text></object>
      <object id="5" gid="2" y="16"/><object id="6" x="16" y="16"/></objectgroup></group>)"),
      {.layers = {"walls"}, .objects = {"nobody"}});
  using Kind = MapObject::Kind;
  CHECK(map.scene.bodies.empty());
  REQUIRE(map.objects.size() == 6);
  CHECK(map.objects[0] ==
        MapObject{.id = "1", .pose = {{5.625, -4.375}, -90}, .shape = Box{{2.5, 1.25}}});
  CHECK(
      map.objects[1] ==
      MapObject{"2", "start", "Hero", 2, 0, Kind::point, {{1.5, -2}, -180}, {}, {}, "", {}, false});
  CHECK(map.objects[2].points == std::vector<Vec2>{{2, 0}, {3, 0}, {3, -2}});
  CHECK((map.objects[3].kind == Kind::text && map.objects[3].text == "Hi %s" &&
         map.objects[3].shape == Shape(Box{{2, 1}})));
  const MapObject& chest = map.objects[4];
  CHECK((chest.type == "Chest" && chest.pose == Pose{{1.5, -0.5}} && chest.shape == Shape(Box{})));
  CHECK(find_property(chest.properties, "gold")->text == "3");
  CHECK(find_property(chest.properties, "Gold") == nullptr);
  CHECK(map.tiles.at(chest.tile.value()) == MapTile{"set", 1, "Chest", chest.properties});
  CHECK((map.objects[5].pose == Pose{{2, -1}} && !map.objects[5].shape));
}

TEST_CASE_FIXTURE(MapFolder, "an object's shape at its pose covers what its bodies do") {
  Random random(19);
  const std::vector<std::string> forms{"", "<ellipse/>", "<capsule/>",
                                       "<polygon points='0,0 32,0 32,16 16,16 16,32 0,32'/>"};
  for (int round = 0; round < 40; ++round) {
    std::string object = round % 5 == 4 ? "<object gid='2147483649'" : "<object";
    for (const char* name : {"x", "y", "width", "height", "rotation"})
      object += std::string(" ") + name + "='" + std::to_string(random.between(8, 64)) + "'";
    object += '>' + (round % 5 == 4 ? "" : forms[round % 5]) + "</object>";
    const ImportedMap map = import(xml_map(
        tileset() + object_layer(object),
        round % 2 == 0 ? square_grid : "orientation='isometric' tilewidth='32' tileheight='16'"));
    const MapObject& listed = map.objects.at(0);
    int differing = 0;
    int inside = 0;
    for (int sample = 0; sample < 100; ++sample) {
      const Vec2 point = listed.pose.position + random.within(2);
      const bool held = contains(listed.shape.value(), listed.pose, point);
      inside += held ? 1 : 0;
      differing += held != (bodies_at(map, point * Vec2{16, -16}) > 0) ? 1 : 0;
    }
    INFO(object);
    CHECK((differing == 0 && inside > 0));
  }
}

TEST_CASE_FIXTURE(MapFolder, "properties have the same types in XML and in JSON") {
  write("parts/door.tx", R"(<template><object><properties><property name="hp" type="int" value="1"/>
      <property name="sound" type="file" value="creak.ogg"/></properties></object></template>)");
  const ImportedMap xml = import(xml_map(with_property("music", "cave") + object_layer(R"(
      <object id="7" template="parts/door.tx" width="1" height="1"><properties>
        <property name="hp" type="int" value="-5"/><property name="speed" type="float" value="2"/>
        <property name="code" value="12"/><property name="open" type="bool" value="true"/>
        <property name="tint" type="color" value="#80102030"/><property name="glow" type="color" value=""/>
        <property name="key" type="object" value="8"/><property name="owner" type="object" value="0"/>
        <property name="odd" type="int" value="many"/>
        <property name="user" type="class"><properties><property name="boss" type="bool" value="false"/>
          <property name="loot" type="list"><item type="float" value=".5"/><item value="7"/></property></properties></property>
      </properties></object><object id="8"><point/></object>)")));
  const ImportedMap json = import(
      R"({"tilewidth": 16, "tileheight": 16, "properties": [{"name": "music", "value": "cave"}],
      "layers": [{"type": "objectgroup", "name": "walls", "objects": [
      {"id": 7, "template": "parts/door.tx", "width": 1, "height": 1, "properties": [
        {"name": "hp", "type": "int", "value": -5}, {"name": "speed", "type": "float", "value": 2},
        {"name": "code", "type": "string", "value": "12"}, {"name": "open", "type": "bool", "value": true},
        {"name": "tint", "type": "color", "value": "#80102030"}, {"name": "glow", "type": "color", "value": ""},
        {"name": "key", "type": "object", "value": 8}, {"name": "owner", "type": "object", "value": 0},
        {"name": "odd", "type": "int", "value": "many"},
        {"name": "user", "type": "class", "value": {"boss": false,
          "loot": [{"type": "float", "value": 0.5}, {"type": "string", "value": "7"}]}}]},
      {"id": 8, "point": true}]}]})");
  CHECK((xml.objects == json.objects && xml.levels == json.levels && xml.scene == json.scene));
  using Type = MapProperty::Type;
  const MapProperty loot{.name = "loot",
                         .type = Type::list,
                         .items = {{"", Type::number, 0.5}, {"", Type::text, 0, "7"}}};
  CHECK(xml.objects.at(0).properties ==
        std::vector<MapProperty>{
            {"hp", Type::integer, -5},
            {"sound", Type::file, 0, (path() / "parts/creak.ogg").string()},
            {"speed", Type::number, 2},
            {"code", Type::text, 0, "12"},
            {"open", Type::boolean, 1},
            {"tint", Type::color, 0x80102030},
            {"glow"},
            {.name = "key", .type = Type::object, .text = "8", .object = 1},
            {"owner", Type::object},
            {"odd", Type::text, 0, "many"},
            {.name = "user", .type = Type::record, .items = {{"boss", Type::boolean, 0}, loot}}});
  CHECK(xml.scene.bodies.at(0).user.starts_with(
      R"({"boss": false, "loot": [{"type": "float", "value": 0.5})"));
  CHECK(xml.levels.at(0).properties == std::vector<MapProperty>{{"music", Type::text, 0, "cave"}});
  const ImportedMap old = import(R"({"tilewidth": 1, "tileheight": 1, "layers": [],
      "properties": {"speed": 2}, "propertytypes": {"speed": "float"}})");
  CHECK(old.levels.at(0).properties == std::vector<MapProperty>{{"speed", Type::number, 2}});
}

TEST_CASE_FIXTURE(MapFolder, "each body says which cells, tile or object it came from") {
  const ImportedMap map = import(xml_map(
      tileset("<tile id='2'><objectgroup><object width='4' height='4'/></objectgroup></tile>") +
      "<objectgroup><object/></objectgroup>" +
      tile_layer("walls", "1,2,0,3, 0,0,0,0, 0,2,2147483650,0", 3) +
      object_layer("<object><point/></object><object><polyline points='0,0 9,0 "
                   "9,9'/></object><object gid='3'/>")));
  CHECK(map.origins == std::vector<MapOrigin>{{1, 0, {}, 0, 3, 0, 1, 1},
                                              {1, 0, {}, {}, 0, 0, 2, 1},
                                              {1, 0, {}, 1, 1, 2, 2, 1},
                                              {2, 0, 2},
                                              {2, 0, 2},
                                              {2, 0, 3, 0}});
  CHECK(map.tiles == std::vector<MapTile>{{"set", 2}, {"set", 1}});
}

TEST_CASE_FIXTURE(MapFolder, "objects that would take too much memory keep only their places") {
  write("big.tx", "<template><object>" + with_property("story", std::string(4'000'000, 'a')) +
                      "</object></template>");
  std::string objects;
  for (int n = 0; n < 80; ++n) objects += "<object name='a' template='big.tx' x='16'/>";
  const ImportedMap map =
      import(xml_map(object_layer(objects + "<object width='16' height='16'/>")));
  CHECK((map.scene.bodies.size() == 1 && map.objects.at(0).name == "a"));
  CHECK(map.objects.at(79) == MapObject{.pose = {{1, 0}}});
  CHECK(warns(map, "over the limit on work"));
}

TEST_CASE_FIXTURE(MapFolder, "a game's own property says what is solid") {
  const std::string tiles =
      tileset(tile_with(0, "ge_collide", "true") + tile_with(1, "collides", "true") +
              tile_with(2, "kind", "Wall") + tile_with(3, "walkable", "false") +
              tile_with(4, "shiny", "1") + tile_with(5, "ge_collide", "false"));
  const std::string text = xml_map(tiles + tile_layer("ground", "1,1,2,3,4,5,6"));
  const auto cells = [&](const std::string& map_text, const MapOptions& options) {
    const ImportedMap map = import(map_text, options);
    std::string found;
    for (int x = 8; x < 7 * 16; x += 16) found += std::to_string(bodies_at(map, Vec2(x, 8)));
    return found;
  };
  CHECK(cells(text, {}) == "0010000");
  CHECK(cells(text, {.properties = {"ge_collide"}}) == "1100000");
  CHECK(cells(text, {.properties = {"kind=wall", "walkable=0", "collides"}}) == "0011100");
  CHECK(cells(text, {.layers = {"ground"}}) == "1111111");
  CHECK(cells(text, {.layers = {"ground"}, .properties = {"shiny"}}) == "0000010");
  CHECK(cells(xml_map(tiles + tile_layer("walls", "0,0,2,3")), {.properties = {"shiny"}}) ==
        "0011000");
  CHECK(cells(replaced(text, "<data", with_property("shiny", "true") + "<data"),
              {.properties = {"shiny"}}) == "1111111");

  const ImportedMap map = import(text);
  const auto property = MapChoice::Kind::property;
  CHECK(map.choices == std::vector<MapChoice>{{"collides", property, 1, true, true},
                                              {"ge_collide", property, 2, false, true},
                                              {"kind=Wall", property, 1, false, true},
                                              {"shiny", property, 1},
                                              {"walkable=false", property, 1, false, true}});
  CHECK(warns(
      map,
      R"(takes them: "ge_collide" (2 tiles), "kind=Wall" (1 tile), "walkable=false" (1 tile))"));
  CHECK_FALSE(warns(import(text, {.layers = {"ground"}}), "left out"));
  CHECK(warns(import(text, {.properties = {"ge_colide"}}),
              R"(nothing has the property: "ge_colide")"));
  CHECK(warns(import(replaced(text, "</map>", object_layer("") + "</map>"), {.layers = {"walls"}}),
              R"(in layers that were not chosen: "collides" (1 tile))"));
}

TEST_CASE_FIXTURE(MapFolder, "the report warns exactly when a cell at the edge is open") {
  Random random(19);
  for (int round = 0; round < 60; ++round) {
    const int width = 2 + static_cast<int>(random.below(4));
    const int height = 2 + static_cast<int>(random.below(4));
    const auto hole = static_cast<int>(random.below(std::size_t{1} * width * height));
    std::string gids;
    for (int n = 0; n < width * height; ++n) gids += n == hole ? ",0" : ",1";
    const bool open = hole % width % (width - 1) == 0 || hole / width % (height - 1) == 0;
    const std::string text = xml_map(tileset() + tile_layer("walls", gids.substr(1), height),
                                     square_grid + " width='" + std::to_string(width) +
                                         "' height='" + std::to_string(height) + "'");
    INFO(text);
    CHECK(warns(import(text), "edge is open") == open);
    CHECK_FALSE(warns(import(text, {.bounds = true}), "edge is open"));
  }
  const std::string ring = tileset() + tile_layer("walls", "1,1,1,1, 1,0,0,1, 1,0,0,1, 1,1,1,1", 4);
  for (const char* grid :
       {"isometric", "staggered", "hexagonal' hexsidelength='8", "oblique' skewx='5"}) {
    const std::string attributes =
        std::string("tilewidth='32' tileheight='16' orientation='") + grid + "'";
    CHECK_FALSE(warns(import(xml_map(ring, attributes)), "edge is open"));
    CHECK(warns(import(xml_map(replaced(ring, " 1,0,0,1, 1,0", " 0,0,0,1, 0,0"), attributes)),
                "edge is open"));
  }
  const std::string frame = xml_map(
      object_layer("<object x='-4' y='-4'><polyline points='0,0 72,0 72,40 0,40 0,0'/></object>"),
      square_grid + " width='4' height='2'");
  CHECK_FALSE(warns(import(frame), "edge is open"));
  CHECK(warns(import(replaced(frame, " 0,0'", "'")), "edge is open at (0, -1)"));
  CHECK(warns(import(replaced(frame, "<polyline", with_property("sensor", "true") + "<polyline")),
              "in 4 places"));
}

TEST_CASE_FIXTURE(MapFolder, "bounds leave free the map, and nothing else") {
  const ImportedMap plain =
      import(xml_map("", square_grid + " width='4' height='2'"), {.bounds = true});
  CHECK((plain.scene.settings.bounds == Aabb{{0, -2}, {4, 0}} && plain.scene.bodies.empty()));
  const std::string chunk =
      "<layer><data encoding='csv'><chunk x='-4' y='2' width='4' "
      "height='1'>0,1,1,0</chunk></data></layer>";
  CHECK(import(xml_map(tileset() + chunk, square_grid + " infinite='1' width='9' height='9'"),
               {.bounds = true})
            .scene.settings.bounds == Aabb{{-3, -3}, {-1, -2}});
  check_refusal(xml_map(""), "m.tmx:1: ", "no edge to close", {.bounds = true});

  Random random(19);
  const ImportedMap diamond = import(
      xml_map("", "orientation='isometric' tilewidth='32' tileheight='16' width='5' height='2'"),
      {.bounds = true});
  CHECK(diamond.origins == std::vector<MapOrigin>(4));
  for (int sample = 0; sample < 200; ++sample) {
    const Vec2 cell = Vec2{2.5, 1} + random.within(4);
    CHECK(is_free(diamond, {16 * (cell.x - cell.y), 8 * (cell.x + cell.y)}) ==
          overlaps({{0, 0}, {5, 2}}, {cell, cell}));
  }
  for (int round = 0; round < 10; ++round) {
    std::vector<Aabb> boxes;
    std::string levels;
    for (int n = 0; n < 4; ++n) {
      const glm::ivec2 corner = 16 * glm::ivec2(random.within(4));
      const glm::ivec2 size = 48 + 8 * glm::ivec2(random.within(4));
      boxes.push_back({corner, corner + size});
      levels += R"({"layerInstances": [], "worldX": )" + std::to_string(corner.x) +
                R"(, "worldY": )" + std::to_string(corner.y) + R"(, "pxWid": )" +
                std::to_string(size.x) + R"(, "pxHei": )" + std::to_string(size.y) + "},";
    }
    const ImportedMap map =
        import(R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, "levels": [)" + levels + "]}",
               {.bounds = true});
    for (int sample = 0; sample < 100; ++sample) {
      const Vec2 pixel = Vec2{32, 32} + random.within(100);
      CHECK(is_free(map, pixel) == std::ranges::any_of(boxes, [&](const Aabb& box) {
              return overlaps(box, {pixel, pixel});
            }));
    }
  }
}

}  // namespace shove::scene::testing
