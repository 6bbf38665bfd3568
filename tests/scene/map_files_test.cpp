#include <algorithm>

#include <shove/scene/limits.hpp>

#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

const std::string typed_xml =
    xml_map(tileset() + '\n' + tile_layer("walls", "1,0,\n2147483650,3", 2) + R"(
<objectgroup name="Obstacles"><object name="Öger" x="1.5" width="8" height="4"><ellipse/></object>
<object><polygon points="0,0 8,0 0,8"/><properties><property name="mass" value="2"/></properties></object></objectgroup>)");

const std::string typed_json = R"({"type": "map", "tilewidth": 16, "tileheight": 16,
"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}],
"layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "data": [1, 0, 2147483650, 3]},
 {"type": "objectgroup", "name": "Obstacles", "objects": [
  {"name": "Öger", "x": 1.5, "width": 8, "height": 4, "ellipse": true},
  {"polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 0, "y": 8}], "properties": [{"name": "mass", "value": 2}]}]}]})";

/// The four cells of those maps: the compression, and the base64.
const std::vector<std::pair<std::string, std::string>> packed_cells{
    {"", "AQAAAAAAAAACAACAAwAAAA=="},
    {"zlib", "eJxjZIAAJgaGBmYgDQACvACH"},
    {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA"},
    {"zstd", "KLUv/QBYgQAAAQAAAAAAAAACAACAAwAAAA=="}};

std::string packed_map(const std::string& compression, const std::string& data,
                       const std::string& width = "2") {
  return xml_map(tileset() + "<layer name='walls' width='" + width +
                 "' height='2'>\n<data encoding='base64' compression='" + compression + "'>\n " +
                 data + "\n</data></layer>");
}

/// For text with no letter beyond Latin-1.
std::string as_latin1(const std::string& text) { return replaced(text, "Ö", "\xD6"); }

std::string as_utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char c : as_latin1(text)) wide += {c, '\0'};
  return wide;
}

}  // namespace

TEST_CASE_FIXTURE(MapFolder,
                  "every encoding of tiles reads alike, and must hold the stated cells") {
  const ImportedMap expected = import(typed_xml, {.layers = {"walls"}, .pictures = true});
  CHECK(pixel_area(expected) == 768);
  const auto check_same = [&](const std::string& text) {
    const ImportedMap map = import(text, {.layers = {"walls"}, .pictures = true});
    CHECK(map.scene == expected.scene);
    CHECK(map.pictures == expected.pictures);
  };
  check_same(replaced(typed_xml, " encoding='csv'>1,0,\n2147483650,3",
                      "><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='3'/>"));
  check_same(replaced(typed_xml, "2147483650", "-2147483646"));
  for (const auto& [compression, data] : packed_cells) {
    check_same(packed_map(compression, data));
    std::string packed = R"("encoding": "base64", "compression": ")";
    packed.append(compression).append(R"(", "data": ")").append(data).append("\"");
    CHECK(import(replaced(typed_json, R"("data": [1, 0, 2147483650, 3])", packed), {{"walls"}})
              .scene == expected.scene);
    check_refusal(packed_map(compression, data, "1"), "m.tmx:3: ", "holds more cells");
    check_refusal(packed_map(compression, data, "3"), "m.tmx:3: ", "holds 4 cells");
    check_refusal(packed_map(compression, data.substr(0, 16)),
                  "m.tmx:3: ", compression.empty() ? "holds 3" : "broken");
  }
  check_refusal(packed_map("lzma", "AAAA"), "m.tmx:3: ", "lzma");
  check_refusal(packed_map("", "AA*A"), "m.tmx:3: ", "not base64");
  check_refusal(packed_map("", "AAé=="), "m.tmx:3: ", "not base64");
}

TEST_CASE_FIXTURE(MapFolder, "a map as people save and type it reads as the clean one") {
  const Scene expected = import(typed_xml).scene;
  CHECK(expected.bodies.at(2).name == "Öger");
  for (const std::string& text : {typed_xml, typed_json}) {
    for (const std::string& variant :
         {text, "\xEF\xBB\xBF" + text, as_utf16(text), as_utf16(text).substr(2),
          replaced(text, "\n", "\r\n"), replaced(text, "width", "Width"),
          replaced(text, "object", "OBJECT")}) {
      CHECK(import(variant).scene == expected);
    }
    check_refusal(as_latin1(text), "m.tmx:5: ", "not UTF-8");
    for (std::size_t size = 1; size < text.size(); size += 3)
      check_refusal(text.substr(0, size), "m.tmx:", "cut off");
  }
  CHECK(import("<?xml version='1.0' encoding='ISO-8859-1'?>" + as_latin1(typed_xml)).scene ==
        expected);
  CHECK(import(replaced(typed_xml, "1,0,", "1, <!-- a -->0,")).scene == expected);
  for (const auto& [from, to] : {std::pair{"3]}", "3,], /* a */}"},
                                 {"1.5", R"("1.5")"},
                                 {"[1, 0,", "[1.0, 0.00,"},
                                 {"[1, 0, 2147483650, 3]", R"(["1", "0", "2147483650", "3"])"},
                                 {R"([{"name": "mass", "value": 2}])", R"({"mass": 2})"}}) {
    CHECK(import(replaced(typed_json, from, to)).scene == expected);
  }
}

TEST_CASE_FIXTURE(MapFolder, "a wrong map is refused with its file, line and cause") {
  const auto check_change = [&](const char* from, const char* to, const char* start,
                                const char* cause) {
    check_refusal(replaced(typed_xml, from, to), start, cause);
  };
  check_refusal("", "m.tmx:1: ", "empty");
  check_refusal(scene_text(R"("bodies": [])"), "m.tmx:1: ", "not a Tiled map");
  check_refusal(tileset(), "m.tmx:1: ", R"(or an LDtk project, but a "tileset")");
  check_refusal(typed_xml + typed_xml, "m.tmx:7: ", "more follows");
  check_change("<map ", "<map version='2.0' ", "m.tmx:1: version: ", "newer");
  check_change("<map ", "<map orientation='spiral' ", "m.tmx:1: orientation: ", "spiral");
  check_change("<map tilewidth=\"16\"", "<map tilewidth='0'", "m.tmx:1: tilewidth: ", "from 1");
  check_change("1.5", "1,5", "m.tmx:5: layers[1].objects[0].x: ", "1,5");
  check_change("1.5", "1e12", "m.tmx:5: layers[1].objects[0].x: ", "1e+09");
  check_refusal(replaced(typed_json, "1.5", "null"), "m.tmx:5: layers[1].objects[0].x: ", "null");
  check_change("x=", "x='2' x=", "m.tmx:5: ", "given twice");
  check_change("8,0 0,8", "8,0 0", "m.tmx:6: ", "points such as");
  check_change("1,0,", "1,x,", "m.tmx:3: ", "cell 2");
  check_change("1,0,", "1.05,0,", "m.tmx:3: ", "cell 1");
  check_change("<map ", "<map orientation='hexagonal' ", "m.tmx:1: ", "hexsidelength");
  check_change("1,0,", "1,", "m.tmx:3: ", "holds 3 cells");
  check_change("firstgid='1'", "firstgid='2'", "m.tmx:3: ", "tile 1 is in no tileset");
  check_change("</layer>", "</leyer>", "m.tmx:4: ", "not valid XML");
}

TEST_CASE_FIXTURE(MapFolder, "tilesets and templates may be files in either syntax") {
  write("sëts/a.tsx", R"(<tileset tilewidth="16" tileheight="16"><tile id="40">
      <objectgroup><object template="../shapes/dot.tj"/></objectgroup></tile></tileset>)");
  write("sëts/b.tsj",
        R"({"tilewidth": 16, "tileheight": 16, "tileproperties": {"1": {"solid": true}},
      "tiles": {"0": {"objectgroup": {"objects": [{"width": 2, "height": 1}]}}}})");
  write("shapes/dot.tj", R"({"type": "template", "object": {"width": 1, "height": 1}})");
  write("shapes/crate.tx", R"(<template><tileset firstgid="7" source="../sëts/b.tsj"/>
      <object name="crate" gid="7" width="32" height="32">)" +
                               with_property("mass", "3") + "</object></template>");
  const std::string sets =
      R"(<tileset firstgid="1" source="sëts\a.tsx"/><tileset firstgid="50" source="sëts/b.tsj"/>)";
  CHECK(pixel_area(import(xml_map(sets + tile_layer("ground", "41,50,51,7")))) == 1 + 2 + 256);
  const auto instance = [&](const std::string& rest) {
    return import(xml_map(
        sets + object_layer("<object template='shapes/crate.tx' y='32' " + rest + "</object>")));
  };
  const ImportedMap plain = instance(">");
  check_extent(plain, {0, 0}, {4, 2});
  CHECK((plain.scene.bodies.at(0).name == "crate" && plain.scene.bodies.at(0).def.mass == 3));
  const ImportedMap changed =
      instance("name='chest' gid='41' width='64'>" + with_property("mass", "4"));
  check_extent(changed, {0, 0}, {4, 2});
  CHECK((changed.scene.bodies.at(0).name == "chest" && changed.scene.bodies.at(0).def.mass == 4));

  check_refusal(xml_map("<tileset firstgid='1' source='lost.tsx'/>"),
                "m.tmx:2: ", "lost.tsx: cannot read");
  check_refusal(xml_map("<tileset firstgid='1' source='m.tmx'/>"),
                "m.tmx:1: ", "not a Tiled tileset");
  write("shapes/dot.tj", "{\"type\": \"template\",\n\"object\": {\"width\": \"wide\"}}");
  check_refusal(xml_map(sets), "shapes/dot.tj:2: object.width: ", "wide");
  write("a.tx", "<template><object template='b.tx'/></template>");
  write("b.tx", "<template><object template='a.tx'/></template>");
  check_refusal(xml_map(object_layer("<object template='a.tx'/>")),
                "a.tx:1: ", "cannot refer to a template");
}

TEST_CASE_FIXTURE(MapFolder, "a map beyond the limits is refused") {
  const auto repeated = [](const std::string& text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  check_refusal(packed_map("zlib", "AAAA", "1000000000"),
                "m.tmx:2: ", "over the limit of 33554432 cells");
  check_refusal(xml_map(repeated("<group>", 9999) + repeated("</group>", 9999)),
                "m.tmx:2: ", "nested deeper");
  check_refusal(xml_map(repeated("<group/>", max_map_layers + 1)), "m.tmx:2: ", "layers");
  const auto polyline = [&](std::size_t points) {
    return "<object><polyline points='" + repeated("0,0 9,9 ", points / 2) + "'/></object>";
  };
  check_refusal(xml_map(object_layer(polyline(max_map_points + 2))), "m.tmx:2: ", "4096 points");
  check_refusal(xml_map(object_layer(repeated(polyline(max_map_points), 62))),
                "m.tmx:2: ", "250000 bodies");
  check_refusal(xml_map(object_layer("<object x='1e9' width='1e9' height='1'/>"),
                        "tilewidth='1' tileheight='1'"),
                "m.tmx:2: ", "position must be from");
}

TEST_CASE_FIXTURE(MapFolder, "a long name is not copied for each of many values") {
  std::string member = "<property name='" + std::string(1'000'000, 'n') + "'";
  for (int i = 0; i < 50'000; ++i) member += " value=''";
  check_reported(import(xml_map("<group><properties><property name='a'><properties>" + member +
                                "/></properties></property></properties></group>")),
                 R"(a body: "a")");
}

TEST_CASE_FIXTURE(MapFolder, "an import tells its progress, and can be stopped") {
  std::vector<float> shares;
  static_cast<void>(import(typed_xml, {.progress = [&](float share) {
                             shares.push_back(share);
                             return true;
                           }}));
  CHECK((std::ranges::is_sorted(shares) && shares.front() == 0 && shares.back() == 1));
  CHECK_THROWS_AS(
      static_cast<void>(import(typed_xml, {.progress = [](float share) { return share == 0; }})),
      Error);
}

TEST_CASE_FIXTURE(MapFolder, "maps are told from scenes") {
  const auto judged = [&](const std::string& text) {
    write("file.json", text);
    return is_map(path() / "file.json");
  };
  const std::string scene = scene_text(R"("user": {"tilewidth": 1, "layers": []}, "bodies": [])");
  CHECK((judged(typed_json) && judged(typed_xml) && judged(as_utf16(typed_json)) &&
         judged(typed_json.substr(0, 50))));
  CHECK_FALSE(
      (judged(scene) || judged(scene.substr(0, scene.size() - 20)) || judged("") || judged("[1]")));
  CHECK(is_map(path() / "lost.TMX"));
  CHECK_FALSE(is_map(path() / "lost.json"));
  for (const std::string& text : {typed_xml, typed_json})
    CHECK(refusal(text).find("shove import") != std::string::npos);
}

}  // namespace shove::scene::testing
