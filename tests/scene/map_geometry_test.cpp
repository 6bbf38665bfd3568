#include <algorithm>
#include <cmath>
#include <numbers>

#include "maps.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

const std::string corner_tile =
    R"(<tile id="0"><objectgroup><object width="4" height="8"/></objectgroup></tile>)";

std::string polygon_object(const std::vector<Vec2>& points, const std::string& attributes = "") {
  std::string text;
  for (const Vec2 point : points)
    text += std::to_string(point.x) + ',' + std::to_string(point.y) + ' ';
  return "<object " + attributes + "><polygon points='" + text + "'/></object>";
}

bool inside_by_even_odd(const std::vector<Vec2>& points, Vec2 p) {
  bool inside = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

Vec2 turned_clockwise(Vec2 v, float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  return {v.x * std::cos(radians) - v.y * std::sin(radians),
          v.x * std::sin(radians) + v.y * std::cos(radians)};
}

}  // namespace

TEST_CASE_FIXTURE(MapFolder,
                  "a rectangle turns about its top left, a tile object about its bottom left") {
  const std::string place = R"(x="100" y="50" width="40" height="20" rotation="90"/>)";
  check_extent(import(xml_map(object_layer("<object " + place))), {80, 50}, {100, 90});
  const std::string tile = object_layer("<object gid='1' " + place);
  check_extent(import(xml_map(tileset() + tile)), {100, 50}, {120, 90});
  check_extent(import(xml_map(tileset("", square_grid + " objectalignment='center'") + tile)),
               {90, 30}, {110, 70});
  check_extent(import(xml_map(tileset("", square_grid + " objectalignment='topright'") + tile)),
               {80, 10}, {100, 50});
  const ImportedMap slanted =
      import(xml_map(object_layer("<object width='32' height='16' rotation='30'/>")));
  CHECK(slanted.scene.bodies.at(0).def.angle == -30);
  CHECK(slanted.scene.bodies.at(0).def.shape == Shape(Box{{2, 1}}));
}

TEST_CASE_FIXTURE(MapFolder, "a tile's shapes follow all eight flips") {
  // In the order of the bits: horizontal 4, vertical 2, diagonal 1.
  const std::vector<Aabb> extents{{{0, 0}, {4, 8}},    {{0, 0}, {8, 4}},   {{0, 8}, {4, 16}},
                                  {{0, 12}, {8, 16}},  {{12, 0}, {16, 8}}, {{8, 0}, {16, 4}},
                                  {{12, 8}, {16, 16}}, {{8, 12}, {16, 16}}};
  for (std::uint32_t flips = 0; flips < 16; ++flips) {
    const std::string gid = std::to_string(flips << 28U | 1U);
    const Aabb box = extents[flips / 2];
    check_extent(import(xml_map(tileset(corner_tile) + tile_layer("ground", gid))), box.min,
                 box.max);
    const std::string twice = "<object gid='" + gid + "' y='32' width='32' height='32'/>";
    check_extent(import(xml_map(tileset(corner_tile) + object_layer(twice))), 2.0F * box.min,
                 2.0F * box.max);
  }
}

TEST_CASE_FIXTURE(MapFolder, "large tiles stand on the cell's bottom left, and offsets scale") {
  const std::string tall = R"(tilewidth="32" tileheight="64")";
  const std::string cell = tile_layer("ground", "0,1");
  check_extent(import(xml_map(tileset(corner_tile, tall) + cell)), {16, -48}, {20, -40});
  check_extent(import(xml_map(tileset(corner_tile, tall) + tile_layer("", "536870913"))), {0, -16},
               {8, -12});
  const std::string fitted = tall + " tilerendersize='grid'";
  check_extent(import(xml_map(tileset(corner_tile, fitted) + cell)), {16, 0}, {18, 2});
  check_extent(
      import(xml_map(tileset(corner_tile, fitted + " fillmode='preserve-aspect-fit'") + cell)),
      {20, 0}, {21, 2});
  const std::string shifted = tileset("<tileoffset x='1' y='2'/>" + corner_tile);
  check_extent(import(xml_map(shifted + cell)), {17, 2}, {21, 10});
  check_extent(import(xml_map(shifted + object_layer("<object gid='1' width='32' height='48'/>"))),
               {2, -42}, {10, -18});
  check_extent(import(xml_map(shifted + object_layer("<object gid='1'/>"))), {1, -14}, {5, -6});
}

TEST_CASE_FIXTURE(MapFolder, "offsets add up through groups, and chunks may lie anywhere") {
  const ImportedMap map =
      import(xml_map(tileset() + R"(<group offsetx="1" offsety="2"><group offsetx="10">
      <layer name="walls" offsety="20" width="99" height="99"><data encoding="csv">
        <chunk x="0" y="-3" width="1" height="2">1,1</chunk>
        <chunk x="-2" y="-3" width="2" height="2">0,1,0,1</chunk>
      </data></layer><layer width="99999" height="99999"><data encoding="csv"/></layer></group></group>)",
                     square_grid + " infinite='1' width='1' height='1'"));
  check_extent(map, {-5, -26}, {27, 6});
  CHECK(map.scene.bodies.size() == 1);
}

TEST_CASE_FIXTURE(MapFolder, "an L is split into convex bodies") {
  const ImportedMap map = import(xml_map(object_layer(
      polygon_object({{0, 0}, {32, 0}, {32, 16}, {16, 16}, {16, 32}, {0, 32}, {0, 0}}))));
  CHECK(map.scene.bodies.size() == 2);
  CHECK(pixel_area(map) == doctest::Approx(768));
  CHECK(bodies_at(map, {21, 21}) == 0);
}

TEST_CASE_FIXTURE(MapFolder, "any polygon is covered once, where Tiled fills it") {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    INFO(round);
    // Stars of up to 300 points, and scribbles on a grid, which touch and cross themselves.
    std::vector<Vec2> points(round % 20 == 0 ? 300 : 3 + random.below(12));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float degrees = 360 * static_cast<float>(i) / static_cast<float>(points.size());
      points[i] = round % 2 == 0 ? turned_clockwise({random.between(10, 40), 0}, degrees)
                                 : Vec2{random.below(5), random.below(5)} * 16.0F - 32.0F;
    }
    const float rotation = random.between(-360, 360);
    const ImportedMap map = import(xml_map(object_layer(
        polygon_object(points, "x='7' y='-9' rotation='" + std::to_string(rotation) + "'"))));
    for (int sample = 0; sample < 40; ++sample) {
      const Vec2 point = random.within(40);
      CHECK(bodies_at(map, Vec2{7, -9} + turned_clockwise(point, rotation)) ==
            (inside_by_even_odd(points, point) ? 1 : 0));
    }
  }
}

TEST_CASE_FIXTURE(MapFolder, "ellipses, circles, capsules and polylines") {
  constexpr double pi = std::numbers::pi;
  const auto one = [&](const std::string& size, const std::string& form) {
    return import(xml_map(object_layer("<object " + size + "><" + form + "/></object>")));
  };
  const ImportedMap ellipse = one("width='64' height='16'", "ellipse");
  CHECK(bodies_at(ellipse, {60, 8}) == 1);
  CHECK(bodies_at(ellipse, {32, 24}) == 0);
  CHECK(pixel_area(ellipse) == doctest::Approx(pi * 32 * 8));
  for (const char* form : {"ellipse", "capsule"}) {
    CHECK(one("width='16' height='16' rotation='33'", form).scene.bodies.at(0).def.shape ==
          Shape(Disk{0.5F}));
  }
  const ImportedMap capsule = one("x='8' y='8' width='16' height='48'", "capsule");
  CHECK(capsule.scene.bodies.at(0).def.shape == Shape(Capsule{2, 0.5F}));
  check_extent(capsule, {8, 8}, {24, 56});
  const ImportedMap line = one("x='5'", "polyline points='1,1 33,1 33,1 33,17'");
  CHECK(line.scene.bodies.size() == 2);
  check_extent(line, {5.5F, 0.5F}, {38.5F, 17.5F});
  CHECK(bodies_at(line, {30, 8}) == 0);

  const ImportedMap stretched =
      import(xml_map(tileset("<tile id='0'><objectgroup><object width='10' "
                             "height='8'><capsule/></object></objectgroup></tile>") +
                     object_layer("<object gid='1' width='48' height='16'/>")));
  CHECK(pixel_area(stretched) == doctest::Approx(3 * (16 + pi * 16)).epsilon(0.01));
}

TEST_CASE_FIXTURE(MapFolder,
                  "a scaled, flipped and turned tile object carries its turned shape along") {
  Random random(8);
  for (int round = 0; round < 40; ++round) {
    const Vec2 size{4 + random.below(60), 4 + random.below(60)};
    const auto outer = static_cast<float>(random.below(360));
    const auto inner = static_cast<float>(random.below(360));
    const std::uint32_t flips = random.bits() & 0xC0000000;
    const ImportedMap map = import(xml_map(
        tileset("<tile id='0'><objectgroup><object x='3' y='5' width='10' height='6' rotation='" +
                std::to_string(inner) + "'/></objectgroup></tile>") +
        object_layer("<object x='20' y='30' gid='" + std::to_string(flips | 1U) + "' width='" +
                     std::to_string(size.x) + "' height='" + std::to_string(size.y) +
                     "' rotation='" + std::to_string(outer) + "'/>")));
    for (int sample = 0; sample < 20; ++sample) {
      const Vec2 own = Vec2{5, 3} + random.within(7);
      Vec2 point = Vec2{3, 5} + turned_clockwise(own, inner);
      if ((flips & 0x80000000) != 0) point.x = 16 - point.x;
      if ((flips & 0x40000000) != 0) point.y = 16 - point.y;
      point = Vec2{20, 30} + turned_clockwise((point - Vec2{0, 16}) * size / 16.0F, outer);
      CHECK(bodies_at(map, point) == (own.x > 0 && own.x < 10 && own.y > 0 && own.y < 6 ? 1 : 0));
    }
  }
}

TEST_CASE_FIXTURE(MapFolder, "whole cells merge, and cover each solid cell once") {
  CHECK(import(xml_map(tileset() + tile_layer("walls", "1,2,3,4, 1,0,0,1, 1,0,0,1, 1,1,1,1", 4)))
            .scene.bodies.size() == 4);
  Random random(3);
  for (int round = 0; round < 10; ++round) {
    std::string gids;
    for (int cell = 0; cell < 49; ++cell) gids += random.below(3) == 0 ? "0," : "1,";
    const ImportedMap map =
        import(xml_map(tileset() + tile_layer("walls", gids.substr(0, gids.size() - 1), 7),
                       "tilewidth='24' tileheight='16'"));
    for (std::size_t cell = 0; cell < 49; ++cell) {
      const std::size_t row = cell / 7;
      CHECK(bodies_at(map, Vec2{cell % 7 * 24 + 12, row * 16 + 8}) == gids[2 * cell] - '0');
    }
    CHECK(pixel_area(map) ==
          doctest::Approx(24.0 * 16 * static_cast<double>(std::ranges::count(gids, '1'))));
  }
}

TEST_CASE_FIXTURE(MapFolder, "isometric maps come out as Tiled draws them") {
  const std::string grid = "orientation='isometric' tilewidth='32' tileheight='16'";
  const ImportedMap cells = import(xml_map(tileset() + tile_layer("walls", "0,1,1"), grid));
  check_extent(cells, {0, 8}, {48, 32});
  CHECK(pixel_area(cells) == doctest::Approx(512));
  const ImportedMap same =
      import(xml_map(object_layer("<object x='16' width='32' height='16'/>"), grid));
  CHECK(same.scene.bodies == cells.scene.bodies);
  check_extent(
      import(xml_map(object_layer("<object x='16' width='32' height='16' rotation='90'/>"), grid)),
      {-8, -8}, {16, 40});
  check_extent(import(xml_map(tileset() + object_layer("<object gid='1' x='32' y='16'/>"), grid)),
               {8, 8}, {24, 24});
  const std::string block = tileset(
      "<grid orientation='isometric' width='32' height='16'/>"
      "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>",
      "tilewidth='32' tileheight='40'");
  check_extent(import(xml_map(block + tile_layer("ground", "0,1"), grid)), {0, 8}, {32, 24});
}

TEST_CASE_FIXTURE(MapFolder, "oblique, staggered and hexagonal cells") {
  const auto second_row = [&](const std::string& grid) {
    return import(xml_map(tileset() + tile_layer("walls", "0,0,0,1", 2), square_grid + grid));
  };
  check_extent(second_row(" orientation='oblique' skewx='4' skewy='1'"), {20, 17}, {40, 34});
  check_extent(second_row(" orientation='staggered' staggeraxis='y' staggerindex='odd'"), {24, 8},
               {40, 24});
  check_extent(second_row(" orientation='staggered' staggeraxis='x' staggerindex='even'"), {8, 16},
               {24, 32});
  const std::string hexagons = " orientation='hexagonal' hexsidelength='8' staggeraxis='x'";
  check_extent(second_row(hexagons), {12, 24}, {28, 40});
  CHECK(pixel_area(second_row(hexagons)) == doctest::Approx(192));
  // Both bits together turn a hexagon's tile by 180 degrees, and one alone by 60.
  const auto turned = [&](const std::string& gid) {
    return import(
        xml_map(tileset(corner_tile) + tile_layer("ground", gid), square_grid + hexagons));
  };
  check_extent(turned("805306369"), {12, 8}, {16, 16});
  CHECK(bodies_at(turned("536870913"), 8.0F + turned_clockwise({-6, -4}, 60)) == 1);
}

}  // namespace shove::scene::testing
