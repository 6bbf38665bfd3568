// Maps: opening them, choosing what is solid, their objects and images, and leaving them unharmed.

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>

#include "../scene/scratch.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "ui/files.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

constexpr const char* small_map = R"(<map orientation="orthogonal" width="2" height="1"
    tilewidth="1" tileheight="1">
  <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
    <image source="tiles.ppm" trans="626262" width="2" height="1"/>
  </tileset>
  <layer name="floor %s##" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <objectgroup name="walls"><object id="1" name="north" y="-1" width="2" height="1"/></objectgroup>
  <objectgroup name="props">
    <object id="2" name="box1" x="4" width="1" height="1"/>
    <object id="3" name="old urn" x="6" width="1" height="1"/>
  </objectgroup>
</map>)";

constexpr const char* small_project = R"({"jsonVersion": "1.5.3", "defaultGridSize": 1,
  "defs": {"tilesets": [{"uid": 1, "tileGridSize": 1, "relPath": "tiles.ppm", "enumTags": [{"enumValueId": "Blocks", "tileIds": [0]}]}],
    "layers": [{"identifier": "Land", "__type": "IntGrid", "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "lava"}]}]},
  "levels": [{"identifier": "Inn", "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 4, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 1, "entityInstances": [
      {"__identifier": "Imp %s##", "px": [5, 2], "__pivot": [0, 0], "width": 1, "height": 1,
       "fieldInstances": [{"__identifier": "life", "__type": "Array<Int>", "__value": [17, 4]}]}]},
    {"__identifier": "Land", "__gridSize": 1, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 2]}]},
   {"identifier": "Cellar", "worldX": 9, "worldY": 0, "worldDepth": -1, "pxWid": 1, "pxHei": 1, "layerInstances": [
    {"__identifier": "Art", "__type": "Tiles", "__gridSize": 1, "__cWid": 1, "__cHei": 1, "__tilesetDefUid": 1,
     "gridTiles": [{"px": [0, 0], "src": [0, 0], "t": 0}]}]}]})";

struct MapDesk : Headless {
  explicit MapDesk(const char* text = small_map) : Headless(Document{}) {
    scene::write_file(path, text);
    files.open_picked(DialogKind::open, {path});
    frame();
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const scene::Body& body : bench.scene().bodies) all.push_back(body.name);
    return all;
  }

  testing::Scratch folder;
  std::string path = folder / "level.tmx";
};

using BodyNames = std::vector<std::string>;

TEST_CASE("a map opens with its report, and no kind of save writes over it") {
  MapDesk desk;
  CHECK(desk.names() == BodyNames{"north"});
  click_on(desk, "Report");
  CHECK(shows(desk, desk.bench.document().map()->report.at(0).c_str()));
  CHECK(desk.editor.title() == "level.tmx - step 0 - Shove");
  CHECK(desk.preferences.recent == BodyNames{desk.path});

  const std::string json_map = R"({"type": "map", "orientation": "orthogonal", "width": 1,
    "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "tilesets": []})";
  scene::write_file(desk.folder / "map.json", json_map);
  for (const char* keys : {"Ctrl+S", "Ctrl+T", "Ctrl+E"}) {
    press(desk, keys);
    for (const char* name : {"level.tmx", "map.json"}) {
      desk.dialog.name = name;
      CHECK_THROWS_AS(desk.files.accept_file(), Error);
      CHECK(desk.dialog.replaces == "");
    }
    press(desk, "Escape");
  }
  press(desk, "Ctrl+S");
  desk.files.accept_file();
  CHECK(scene::load(desk.folder / "level-scene.json") == desk.bench.scene());
  CHECK(scene::read_file(desk.path) == small_map);

  press(desk, "Ctrl+O");
  CHECK(shows(desk, "level.tmx"));
  desk.dialog.name = "map.json";
  desk.files.accept_file();
  CHECK(desk.bench.document().path() == "");
  CHECK(file_name(desk.bench.document()) == "map.json");
}

TEST_CASE("a body that the map has moved keeps its tests, and one that goes says what went") {
  MapDesk desk;
  desk.bench.edit("Pin", [](scene::Scene& scene, int) {
    scene.expect = {{5, scene::ExpectBody{"north", Vec2{1, 0.5F}}}};
    scene.script = {{3, scene::SetBody{{"north", {.mask = 2}}, {"mask"}}}};
  });
  const scene::Scene before = desk.bench.scene();
  std::string moved = small_map;
  scene::write_file(desk.path, moved.replace(moved.find(R"(y="-1")"), 6, R"(y="-2")"));
  settle(desk, "import-again");
  CHECK(desk.bench.scene().bodies.at(0).def.position == before.bodies[0].def.position + Vec2{0, 1});
  CHECK((desk.bench.scene().expect == before.expect && desk.bench.scene().script == before.script));
  CHECK(desk.actions.loss == "");
  click_on(desk, "floor %s##");
  CHECK(says("Import also dropped 1 expectation and 1 script entry"));
}

TEST_CASE("a choice of layers is an undo step that leaves the user's bodies alone") {
  MapDesk desk;
  Workbench& bench = desk.bench;
  click_on(desk, "floor %s##");
  CHECK(bench.scene().bodies.at(0).def.shape == Shape{Box{{2, 1}}});
  click_on(desk, "As the map marks them");
  CHECK(desk.names() == BodyNames{"north"});
  CHECK_FALSE(bench.document().modified());

  add_body(bench, "box", {Box{}, {0, -5}});
  desk.files.import_again({{"props"}}, false);
  CHECK(desk.names() == BodyNames{"box1", "box2", "old urn"});
  place(bench, "old urn", {9, 9});
  desk.files.import_again({{"props", "walls"}}, false);
  CHECK(desk.names() == BodyNames{"box1", "box2", "old urn", "north"});
  desk.files.import_again({{"walls"}}, false);
  CHECK(desk.names() == BodyNames{"box1", "old urn", "north"});
  CHECK(shown(bench, "box1").position == Vec2{0, -5});
  CHECK(bench.document().modified());
  bench.undo();
  CHECK(bench.document().map()->options.layers == BodyNames{"props", "walls"});
  CHECK(desk.names().size() == 4);
}

TEST_CASE("the object filter takes names parted by commas") {
  MapDesk desk;
  desk.files.import_again({{"props", "walls"}}, false);
  click_on(desk, "Only objects", {120, 0});
  type_and_enter(desk, " old urn ,, north");
  CHECK(desk.names() == BodyNames{"north", "old urn"});
}

TEST_CASE("values, properties, levels and the edge are ticked, and undone") {
  MapDesk desk(small_project);
  scene::write_file(desk.folder / "tiles.ppm", "P6 1 1 255 aaa");
  CHECK(says("Warning: the map's edge is open"));
  click_on(desk, "lava");
  CHECK(desk.names() == BodyNames{"Land", "Land-2"});
  click_on(desk, "Close the edge");
  CHECK(desk.bench.scene().settings.bounds == Aabb{{0, -4}, {8, 0}});
  click_on(desk, "Close the edge");
  CHECK_FALSE(desk.bench.scene().settings.bounds);

  click_on(desk, "Levels");
  click_on(desk, "Cellar");
  CHECK(desk.scenery.backdrop->pictures.size() == 1);
  click_on(desk, "Solid");
  click_on(desk, "Blocks");
  CHECK(shown(desk.bench, "Art").position == Vec2{9.5, -0.5});
  press(desk, "Ctrl+Z");
  press(desk, "Ctrl+Z");
  desk.frame();
  CHECK((desk.names() == BodyNames{"Land", "Land-2"} && desk.scenery.backdrop->pictures.empty()));
}

TEST_CASE("a map's objects are shown with their properties, and a body with its origin") {
  MapDesk desk(small_project);
  CHECK(says("Imp %s##"));
  point_at(desk, {5.5, -2.5}, false);
  desk.frame();
  CHECK(says("life = [17, 4]"));
  point_at(desk, {3, -3}, false);
  settle(desk, "map-objects");
  CHECK_FALSE((says("Imp %s##") || says("life =")));

  click_on(desk, "Objects");
  click_on(desk, "Imp %s##");
  desk.frame();
  CHECK(says("life = [17, 4]"));
  desk.bench.select(Selection({"Land"}));
  desk.frame();
  CHECK((says("Land in Inn") && says("1 of Land: walls")));
}

TEST_CASE("a bad map is named, and the open work is untouched") {
  MapDesk desk;
  place(desk.bench, "north", {0, 7});
  const ScenePtr work = desk.bench.document().scene();
  scene::write_file(desk.path, std::string(small_map, 200));
  for (const bool dropped : {true, false}) {
    desk.actions.error.clear();
    if (dropped) desk.actions.defer([&] { desk.files.open_picked(DialogKind::open, {desk.path}); });
    settle(desk, dropped ? nullptr : "import-again");
    CHECK(desk.actions.error.find("level.tmx:") != std::string::npos);
    CHECK(desk.dialog.kind == DialogKind::none);
    CHECK(desk.bench.document().scene() == work);
  }
}

TEST_CASE("a map's image is read with its transparent colour, and a bad one is only reported") {
  MapDesk desk;
  const auto with_image = [&](const char* bytes) {
    scene::write_file(desk.folder / "tiles.ppm", bytes);
    settle(desk, "import-again");
    return *desk.scenery.backdrop;
  };
  CHECK(desk.scenery.backdrop->problems.at(0).ends_with("tiles.ppm: not found"));
  CHECK(with_image("junk").problems.at(0).find("tiles.ppm: not a") != std::string::npos);
  CHECK(with_image("P6 9000 1 255 aaa").problems.at(0).ends_with("8,192 pixels on a side"));
  CHECK(desk.scenery.backdrop->pictures.empty());
  const Backdrop good = with_image("P6 2 1 255 aaabbb");
  CHECK(good.images.at(0).rgba == std::vector<std::uint8_t>{97, 97, 97, 255, 98, 98, 98, 0});
  CHECK(good.runs.at(0).count == 2);
  CHECK(good.box == Aabb{{0, -1}, {2, 0}});
  CHECK(desk.actions.error == "");
  press(desk, "Ctrl+N");
  CHECK_FALSE(desk.scenery.backdrop);
}

TEST_CASE("tiles of two tilesets are drawn in two runs, and what covers them is drawn later") {
  const testing::Scratch folder;
  scene::write_file(folder / "a.ppm", "P6 1 1 255 aaa");
  scene::ImportedMap map{.images = {{folder / "a.ppm"}, {folder / "a.ppm"}}};
  const auto lay = [&](std::size_t image, Vec2 at) {
    map.pictures.push_back({image, {}, {at, at + Vec2{1, 0}, at + Vec2{1, -1}, at + Vec2{0, -1}}});
  };
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) lay((x + y) % 2, Vec2(x, -y));
  }
  lay(0, {1, 0});
  const Backdrop backdrop = load_backdrop(map);
  CHECK(backdrop.runs.size() == 3);
  CHECK(backdrop.pictures.back() == map.pictures.back());
}

}  // namespace
}  // namespace shove::editor
