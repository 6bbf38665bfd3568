#include <algorithm>
#include <map>

#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

const std::string three_layers =
    xml_map(tileset("<tile id='1' type='rock'><objectgroup><object width='4' "
                    "height='4'/></objectgroup></tile>") +
            tile_layer("Ground", "1,2") + "<group name='Things'>" + tile_layer("walls", "1,1,1") +
            R"(<objectgroup name="Props"><object name="a" width="1" height="1"/>
       <object class="b" width="2" height="1"/><object type="b" width="3" height="1"/>
       <object gid="2"/></objectgroup></group><imagelayer name="Sky"/>)");

}  // namespace

TEST_CASE_FIXTURE(MapFolder, "a layer is marked by its whole name or by a true property") {
  for (const char* name : {"collision", "Collisions", "COLLIDER", "colliders", "Wall", "walls",
                           "Solid", "obstacle", "Obstacles"}) {
    CHECK(pixel_area(import(xml_map(tileset() + tile_layer(name, "1,0")))) == 256);
  }
  for (const char* name : {"walls 2", "wallpaper", "w-all", ""}) {
    CHECK(import(xml_map(tileset() + tile_layer(name, "1,0"))).scene.bodies.empty());
  }
  for (const char* name : {"collides", "Collidable", "solid"}) {
    for (const std::string value : {"true", "false"}) {
      const double area = value == "true" ? 256 : 0;
      const std::string property = with_property(name, value);
      const std::string layer = tile_layer("ground", "1,2");
      CHECK(pixel_area(import(xml_map(tileset() + replaced(layer, "<data", property + "<data")))) ==
            2 * area);
      const std::string tiles = tileset("<tile id='1'>" + property + "</tile>");
      CHECK(pixel_area(import(xml_map(tiles + layer))) == area);
    }
  }
}

TEST_CASE_FIXTURE(MapFolder,
                  "a tile's own shapes replace its cell, and merge if they are the cell") {
  const std::string tiles =
      tileset(R"(<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>
      <tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
      <tile id="2"><objectgroup><object><point/></object></objectgroup></tile>)");
  const ImportedMap map = import(xml_map(tiles + tile_layer("walls", "1,2,2147483650,3,4")));
  CHECK(pixel_area(map) == 16 + 4 * 256);
  CHECK(map.scene.bodies.size() == 2);
  check_reported(map, R"(skipped points: in tile 2 of "set")");
}

TEST_CASE_FIXTURE(MapFolder, "layers are listed, and can be chosen, as can objects") {
  using Kind = MapLayer::Kind;
  const ImportedMap all = import(three_layers);
  CHECK(all.layers == std::vector<MapLayer>{{"Ground", Kind::tiles, 0, false, 1},
                                            {"Things", Kind::group, 0, false, 0},
                                            {"walls", Kind::tiles, 1, true, 1},
                                            {"Props", Kind::objects, 1, false, 1},
                                            {"Sky", Kind::image, 0, false, 0}});
  CHECK(pixel_area(all) == 16 + 768 + 16);
  CHECK(pixel_area(import(three_layers, {{"ground"}})) == 256 + 16);
  CHECK(pixel_area(import(three_layers, {{"Things"}})) == 768 + 6 + 16);
  CHECK(pixel_area(import(three_layers, {{"Props"}, {"b"}})) == 5);
  const ImportedMap some = import(three_layers, {{"Props"}, {"a", "rock", "none"}});
  CHECK(pixel_area(some) == 17);
  CHECK(some.scene.bodies.at(1).name == "rock");
  check_reported(some, R"(layer "walls": skipped, not chosen)");
  check_reported(some, R"(layer "Props": took 2 of 4 objects as 2 bodies)");
  check_reported(some, R"(no object has the name or class: "none")");
  check_refusal(three_layers, "m.tmx:1: ", R"(no layer named "x"; the map has "Ground", "Things")",
                {{"x"}});
}

TEST_CASE_FIXTURE(MapFolder, "properties set the fields for characters") {
  const auto object = [](const std::string& name,
                         const std::map<std::string, std::string>& properties) {
    std::string text = "<object name='" + name + "' width='16' height='16'><properties>";
    for (const auto& [field, value] : properties)
      text.append("<property name='" + field).append("' value='" + value).append("'/>");
    return text + "</properties></object>";
  };
  const ImportedMap map = import(xml_map(object_layer(
      object("ledge", {{"one_way", "0, -1"}}) +
      object("block", {{"mass", "9"}, {"axis", "grid"}, {"pushed_by", "2"}, {"softness", "0.5"}}) +
      object("belt", {{"sensor", "true"}, {"carries", "true"}, {"surface_velocity", "3, 0"}}) +
      object("aura", {{"sensor", "true"}, {"attach", R"({"to": "block"})"}}))));
  const std::vector<Body>& bodies = map.scene.bodies;
  REQUIRE(bodies.size() == 4);
  CHECK(bodies[0].def.one_way == Vec2{0, -1});
  CHECK((bodies[1].def.axis == BodyAxis(GridAxis{}) && bodies[1].def.pushed_by == 2 &&
         bodies[1].def.softness == 0.5F));
  CHECK((bodies[2].def.carries && bodies[2].def.surface_velocity == Vec2{3, 0}));
  CHECK(bodies[3].attached_to == "block");
  check_refusal(xml_map(object_layer(object("belt", {{"carries", "true"}}))),
                "m.tmx:", "carries needs a sensor");
  check_refusal(
      xml_map(object_layer(object("aura", {{"sensor", "true"}, {"attach", R"({"to": "x"})"}}))),
      "m.tmx:", "\"x\"");
}

TEST_CASE_FIXTURE(MapFolder, "properties set body fields, and the nearest one wins") {
  const ImportedMap map = import(xml_map(
      tileset("<tile id='0'>" + with_property("Mass", "5") + "</tile>") + "<group>" +
      with_property("friction", "0.5") + tile_layer("walls", "1,1,2,2") +
      object_layer(R"(
      <object gid="1"><properties><property name="mass" value="7"/><property name="sensor" value="true"/>
        <property name="color" value="#ff102030"/><property name="label">two
lines</property><property name="velocity" value="1, -2"/><property name="hp" value="3"/>
        <property name="hinge" type="class"><properties>
          <property name="pivot" type="class"><properties><property name="y" value="4"/></properties></property>
          <property name="limits" type="list"><item value="0"/><item value="90"/></property>
        </properties></property></properties></object>
      <object><polygon points="0,0 32,0 32,16 16,16 16,32 0,32"/>)" +
                   with_property("strength", "9") + "</object><object width='1' height='1'>" +
                   with_property("color", "red") + "</object>") +
      "</group>"));
  const std::vector<Body>& bodies = map.scene.bodies;
  REQUIRE(bodies.size() == 6);
  CHECK(std::ranges::all_of(bodies, [](const Body& body) { return body.def.friction == 0.5F; }));
  CHECK(
      (bodies[0].def.mass == 5 && bodies[1].def.mass == 5 && bodies[2].def.mass == infinite_mass));
  CHECK(bodies[2].def.shape == Shape(Box{{2, 1}}));
  CHECK((bodies[3].def.mass == 7 && bodies[3].def.sensor && bodies[3].def.velocity == Vec2{1, -2}));
  CHECK((bodies[3].color == 0x102030U && bodies[3].label == "two\nlines"));
  CHECK(bodies[3].def.hinge == Hinge{{0, 4}, Vec2{0, 90}});
  CHECK(std::get<Compound>(bodies[4].def.shape).parts.size() == 2);
  CHECK(bodies_at(map, {8, 24}) == 1);
  CHECK(bodies_at(map, {21, 21}) == 0);
  check_reported(map, R"(do not describe a body: "hp")");
  check_reported(map, R"(left out a "color")");
  const std::string weightless = xml_map(
      object_layer("<object width='1' height='1'>\n" + with_property("mass", "0") + "</object>"));
  check_refusal(weightless, "m.tmx:3: ", "mass must be positive");
  CHECK(import(replaced(weightless, "walls", "spawns")).scene.bodies.empty());
}

TEST_CASE_FIXTURE(MapFolder, "a property called chase is the game's own") {
  const ImportedMap map = import(xml_map(object_layer(
      "<object width='1' height='1'>" + with_property("chase", "true") + "</object>")));
  CHECK(!map.scene.bodies.at(0).chase);
  CHECK(find_property(map.objects.at(0).properties, "chase") != nullptr);
}

TEST_CASE_FIXTURE(MapFolder, "a class may have all its members at their default") {
  const auto object_with = [](const std::string& properties) {
    return xml_map(object_layer("<object width='1' height='1'><properties>" + properties +
                                "</properties></object>"));
  };
  const ImportedMap door = import(object_with(R"(<property name="hinge" type="class"><properties>
      <property name="pivot" type="class"/></properties></property>)"));
  CHECK(door.scene.bodies.at(0).def.hinge == Hinge{{0, 0}});
  const auto def_with = [&](const std::string& name, const std::string& members) {
    const std::string property =
        "<property name='" + name + "' type='class'>" + members + "</property>";
    return import(object_with(property)).scene.bodies.at(0).def;
  };
  CHECK(def_with("hinge", "").hinge == Hinge{{0, 0}});
  CHECK(def_with("hinge", with_property("locked", "true")).hinge == Hinge{.locked = true});
  check_refusal(object_with(R"(<property name="hinge" value="{}"/>)"),
                "m.tmx:2: ", R"("pivot" is missing)");

  // Resolving the types writes an empty text for what is not set.
  CHECK(def_with("hinge", with_property("limits", "") + with_property("pivot", "1, 0")).hinge ==
        Hinge{{1, 0}});
  CHECK(def_with("velocity", with_property("x", "") + with_property("y", "2")).velocity ==
        Vec2{0, 2});
  CHECK_FALSE(def_with("attach", with_property("to", "") + with_property("angle", "0")).attach);
  CHECK(import(object_with("<property name='mass' value=''/><property name='hinge' value=''/>"))
            .scene == import(object_with("")).scene);
}

TEST_CASE_FIXTURE(MapFolder, "a vector may be typed as people type numbers") {
  const auto map_with = [](const std::string& text) {
    return xml_map(object_layer("<object width='1' height='1'>" + with_property("velocity", text) +
                                "</object>"));
  };
  for (const char* text : {".5, 0", "+0.5,0.", " 5e-1 , -0 ", "[.5, 0]", "(0.5, 0)", "0.5, 0,"})
    CHECK(import(map_with(text)).scene.bodies.at(0).def.velocity == Vec2{0.5, 0});
  for (const char* text : {"0,5, 0", ", 1", "1, x", "1"})
    check_refusal(map_with(text), "m.tmx:2: ", R"(the property "velocity": expected)");
}

TEST_CASE_FIXTURE(MapFolder, "a tile's property beats that of its group of shapes") {
  const ImportedMap map =
      import(xml_map(tileset("<tile id='0'>" + with_property("mass", "20") + "<objectgroup>" +
                             with_property("mass", "5") + with_property("bounce", "0.5") +
                             "<object width='8' height='8'/></objectgroup></tile>") +
                     tile_layer("a", "1")));
  CHECK((map.scene.bodies.at(0).def.mass == 20 && map.scene.bodies.at(0).def.bounce == 0.5F));
}

TEST_CASE_FIXTURE(MapFolder, "a tile of a collection that states no size has its image's") {
  const std::string text =
      xml_map(R"(<tileset firstgid="1" tilewidth="64" tileheight="64"><tile id="0">
      <image source="small.png"/><objectgroup><object x="2" y="2" width="12" height="4"/></objectgroup></tile></tileset>)" +
              tile_layer("props", "1"));
  check_reported(import(text), R"(that of their image is unknown: "small.png")");
  write("small.png", std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x08", 24));
  check_extent(import(text), {2, 10}, {14, 14});
}

TEST_CASE_FIXTURE(MapFolder, "an isometric map's pictures are placed and sorted on the screen") {
  const ImportedMap map =
      import(xml_map(tileset() + R"(
      <imagelayer><image source="ground.png" width="80" height="40"/></imagelayer>
      <objectgroup><object gid="1" x="48" y="30"/><object gid="2" x="32" y="32"/></objectgroup>)",
                     "orientation='isometric' width='2' height='3' tilewidth='32' tileheight='16'"),
             {.pictures = true});
  REQUIRE(map.pictures.size() == 3);
  CHECK(map.pictures[0].corners[0] == Vec2{-3, 0});
  CHECK((map.pictures[1].source.min.x == 16 && map.pictures[2].source.min.x == 0));
}

TEST_CASE_FIXTURE(MapFolder, "what is not taken is reported by name") {
  const ImportedMap map =
      import(xml_map(tileset() + tile_layer("solid", "9") + R"(<lightlayer/>
      <objectgroup name="walls" parallaxx="2" visible="0"><object id="1" name="start"><point/></object>
      <object id="2" width="9" height="9"><text>a</text></object><object id="3" width="9"/>
      <object id="4" width="9" height="9"><star/></object><object name="bounds" width="1" height="1"/></objectgroup>
      <objectgroup><object id="6" width="1" height="1">)" +
                     with_property("solid", "true") + "</object></objectgroup>"));
  CHECK(pixel_area(map) == 257);
  CHECK_NOTHROW(validate(map.scene));
  for (const char* part : {R"(points: object 1 "start")", "text: object 2", "no area: object 3",
                           "unknown kind: object 4", R"("star")", R"("lightlayer")", "parallax",
                           R"(tile 8 of "set")", "not marked: object 6"}) {
    check_reported(map, part);
  }
}

TEST_CASE_FIXTURE(MapFolder, "the animations of placed tiles are reported") {
  const std::string frames = "<animation><frame tileid='3' duration='9'/></animation></tile>";
  const ImportedMap xml =
      import(xml_map(tileset("<tile id='0'>" + frames + "<tile id='1'>" + frames + "<tile id='2'>" +
                             frames + "<tile id='3'><animation/></tile>") +
                     tile_layer("floor", "1,4") + object_layer("<object gid='2'/>")));
  CHECK(
      xml.report ==
      std::vector<std::string>{
          R"(layer "floor": skipped, not marked)",
          R"(layer "floor": left out the frames of animated tiles: tile 0 of "set")",
          R"(layer "walls": took 1 object as 1 body)",
          R"(layer "walls": left out the frames of animated tiles: tile 1 of "set")",
          "warning: the map's edge is open in 2 places, such as at (1.25, 0); --bounds closes it"});
  check_reported(import(R"({"tilewidth": 8, "tileheight": 8,
      "tilesets": [{"firstgid": 1, "name": "t", "tiles": [{"id": 0, "animation": [{"tileid": 0}]}]}],
      "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]})"),
                 R"(animated tiles: tile 0 of "t")");
}

TEST_CASE_FIXTURE(MapFolder, "the classes whose defaults a map does not hold are reported") {
  const ImportedMap map = import(xml_map(tileset("<tile id='0' class='Rock'/>") + R"(
      <objectgroup name="walls" class="Level"><object type="Crate" width="1" height="1"><properties>
        <property name="velocity" type="class" propertytype="Speed"/>
        <property name="mass" type="int" propertytype="Weights" value="2"/>
      </properties></object></objectgroup>)"));
  CHECK(map.report.back() ==
        "left out any defaults that Tiled's project file gives these classes: "
        R"("Rock", "Level", "Speed", "Crate")");
  CHECK(import(xml_map(object_layer("<object width='1' height='1'/>"))).report.size() == 1);
}

TEST_CASE_FIXTURE(MapFolder, "pictures come back to front, with their part of the image") {
  const std::string text = xml_map(
      tileset("<tile id='7' x='2' width='8'><image source='art/é.png' width='40' height='20' "
              "trans='ff00ff'/></tile>",
              square_grid + " margin='1' spacing='2'") +
      "<group opacity='0.5'>" + tile_layer("ground", "2147483654,1") +
      "</group><group visible='0'>" + tile_layer("hidden", "1") +
      R"(</group><objectgroup><object gid="8" y="40" opacity="0.25"/><object gid="2" y="32" rotation="90"/>
         <object gid="1" visible="0"/></objectgroup>
         <imagelayer offsetx="8" repeatx="1"><image source="sky.png"/></imagelayer>
         <imagelayer><image source="lost.png"/></imagelayer>)");
  write("sky.png", std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x20\0\0\1\0", 24));
  CHECK(import(text).pictures.empty());
  const ImportedMap map = import(text, {.layers = {"hidden"}, .pictures = true});
  CHECK(map.images == std::vector<MapImage>{{path() / "set.png", {}},
                                            {path() / "art/é.png", 0xff00ff},
                                            {path() / "sky.png", {}},
                                            {path() / "lost.png", {}}});
  REQUIRE(map.pictures.size() == 6);
  CHECK(map.pictures[0] ==
        MapPicture{0, {{19, 19}, {35, 35}}, {{{1, 0}, {0, 0}, {0, -1}, {1, -1}}}, 0.5F});
  CHECK(map.pictures[2] ==
        MapPicture{0, {{19, 1}, {35, 17}}, {{{1, -2}, {1, -3}, {0, -3}, {0, -2}}}, 1});
  CHECK(map.pictures[3] ==
        MapPicture{
            1, {{2, 0}, {10, 20}}, {{{0, -1.25}, {0.5, -1.25}, {0.5, -2.5}, {0, -2.5}}}, 0.25F});
  CHECK(map.pictures[4].corners[0] == Vec2{-1.5, 0});
  CHECK(map.pictures[5].corners[2] == Vec2{2.5, -16});
  check_reported(map, R"(unknown size are not drawn: "lost.png")");
  const std::string leftward = replaced(text, "<map ", "<map renderorder='left-down' ");
  CHECK(import(leftward, {.pictures = true}).pictures.at(1) == map.pictures[0]);
}

}  // namespace shove::scene::testing
