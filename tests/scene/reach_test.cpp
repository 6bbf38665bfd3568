#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include <glm/geometric.hpp>
#include <shove/scene/reach.hpp>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

BodyDef wall_over(Vec2 min, Vec2 max) {
  return {Box{max - min}, (min + max) / 2.0F, 0, infinite_mass};
}

/// A floor from -5 to 5, with a gap of that width in the middle of its right wall.
void add_yard(World& world, float gap) {
  world.add(wall_over({-6, -6}, {6, -5}));
  world.add(wall_over({-6, 5}, {6, 6}));
  world.add(wall_over({-6, -5}, {-5, 5}));
  world.add(wall_over({5, gap / 2}, {6, 5}));
  world.add(wall_over({5, -5}, {6, -gap / 2}));
}

bool region_holds(const Reach& reach, Vec2 point, float slack) {
  bool inside = false;
  for (const auto& [from, to] : reach.border) {
    const Vec2 side = to - from;
    const float along =
        side == Vec2{0, 0}
            ? 0
            : std::clamp(glm::dot(point - from, side) / glm::dot(side, side), 0.0F, 1.0F);
    if (glm::distance(from + side * along, point) < slack) return true;
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + side.x * (point.y - from.y) / side.y)
      inside = !inside;
  }
  return inside;
}

/// Where the engine leaves a body that starts at `from` and is driven towards `to`.
Vec2 drive(World& world, BodyId body, Vec2 from, Vec2 to, int steps) {
  world.set_position(body, from);
  world.set_velocity(body,
                     (to - from) * world.settings().steps_per_second / static_cast<float>(steps));
  for (int step = 0; step < steps; ++step) world.step();
  return world.position(body);
}

/// Square rooms, turned and scaled, with a random kind of doorway in each wall.
struct Dungeon {
  static constexpr int side = 5;
  static constexpr float pitch = 5;

  explicit Dungeon(std::uint32_t seed) : random(seed) {
    const std::array<Shape, 4> shapes{
        Disk{0.5F * scale}, Box{{scale, scale}},
        Polygon{{Vec2{0.5F, 0} * scale, Vec2{0, 0.5F} * scale, Vec2{-0.5F, 0} * scale,
                 Vec2{0, -0.5F} * scale}},
        Compound{
            {{Box{Vec2{1, 0.4F} * scale}}, {Capsule{0.6F * scale, 0.2F * scale}, {{0, 0}, 90}}}}};
    hero =
        world.add({.shape = shapes[seed % 4], .position = centre(2, 2), .angle = angle, .mask = 1});
    for (int line = 0; line <= side; ++line) {
      for (int room = 0; room < side; ++room) {
        const Vec2 middle = Vec2{line, room} - Vec2{0.5F, 0};
        const bool outer = line == 0 || line == side;
        add_wall(middle, 0, outer);
        add_wall({middle.y, middle.x}, 90, outer);
      }
    }
    for (int x = 0; x < side; ++x) {
      for (int y = 0; y < side; ++y)
        sensors[world.add(
            {.shape = Disk{0.1F * scale}, .position = centre(x, y), .sensor = true})] = {x, y};
    }
  }

  [[nodiscard]] Vec2 place(Vec2 rooms) const { return rotated(rooms * pitch * scale, angle); }
  [[nodiscard]] Vec2 centre(int x, int y) const { return place({x, y}); }

  void add_wall(Vec2 middle, float turn, bool outer) {
    const std::size_t kind = outer && random.below(5) > 0 ? random.below(2) : random.below(10);
    const float gap = kind == 0 ? 0 : kind == 1 ? 0.98F : kind < 5 ? 1.02F : 1.6F;
    const auto block = [&](float low, float high) {
      return BodyDef{Box{Vec2{0.4F, high - low} * scale},
                     place(middle) + rotated({0, scale * (low + high) / 2}, angle + turn),
                     angle + turn, infinite_mass};
    };
    world.add(block(gap / 2, pitch / 2));
    world.add(block(-pitch / 2, -gap / 2));
    BodyDef door = block(-gap / 2, gap / 2);
    if (kind == 6 || kind == 7) door.one_way = Vec2{kind == 6 ? 1 : -1, 0};
    if (kind == 8) door.layers = 2;
    if (kind == 9) {
      door.mass = 1;
      door.hinge = Hinge{.pivot = door.position, .locked = true};
    }
    if (kind >= 6) world.add(door);
  }

  Random random;
  float angle = random.below(3) == 0 ? 0 : random.between(0, 360);
  float scale = std::array{0.01F, 1.0F, 32.0F}[random.below(3)];
  World world;
  BodyId hero;
  std::map<BodyId, std::pair<int, int>> sensors;
};

/// The places, by cells of a quarter of a unit, to which short drives can take the body.
std::map<std::pair<int, int>, Vec2> explore(World& world, BodyId body, float limit) {
  std::map<std::pair<int, int>, Vec2> visited;
  for (std::vector open{world.position(body)}; !open.empty();) {
    const Vec2 from = open.back();
    open.pop_back();
    for (int way = 0; way < 8; ++way) {
      const Vec2 to =
          drive(world, body, from, from + rotated({0.3F, 0}, 45.0F * static_cast<float>(way)), 2);
      if (std::max(std::abs(to.x), std::abs(to.y)) > limit) continue;
      if (visited.emplace(std::pair{std::lround(to.x * 4), std::lround(to.y * 4)}, to).second)
        open.push_back(to);
    }
  }
  return visited;
}

}  // namespace

TEST_CASE("the area of a closed room is that of its floor, less the body and a pillar") {
  World world;
  add_yard(world, 0);
  world.add({Disk{1.5F}, {2, 2}, 0, infinite_mass});
  const BodyId hero = world.add({Disk{0.5F}});
  world.add({Box{{1, 9}}, {-2, 0}});
  const Reach reach = find_reach(world, hero);
  CHECK(reach.area == doctest::Approx(81 - 4 * std::numbers::pi).epsilon(0.001));
  CHECK(reach.leaks.empty());

  World bounded(Settings{.bounds = Aabb{{0, 0}, {10, 4}}});
  const Reach within = find_reach(bounded, bounded.add({Box{{2, 1}}, {5, 2}}));
  CHECK(within.area == doctest::Approx(8 * 3).epsilon(0.001));
  CHECK(within.leaks.empty());
}

TEST_CASE("a gap that is a little too wide is a leak, and one a little too narrow is marked") {
  for (const Shape& shape : {Shape{Disk{0.5F}}, Shape{Box{}}, Shape{Capsule{1, 0.5F}}}) {
    for (const float gap : {0.8F, 0.98F, 1.0F, 1.02F, 1.5F, 6.0F}) {
      INFO(shape.index(), " at ", gap);
      World world;
      add_yard(world, gap);
      const Reach reach = find_reach(world, world.add({shape, {-2, 1}}));
      REQUIRE(reach.leaks.size() == (gap >= 1 ? 1 : 0));
      CHECK(reach.only_just_fits.size() == (gap == 1 || gap == 1.02F ? 1 : 0));
      CHECK(reach.only_just_misses.size() == (gap == 0.98F ? 1 : 0));
      for (const auto* gaps : {&reach.leaks, &reach.only_just_fits, &reach.only_just_misses}) {
        for (const Gap& found : *gaps) {
          CHECK(glm::distance(found.point, Vec2{5.5F, 0}) < 0.01F);
          CHECK(found.width == doctest::Approx(gap).epsilon(0.001));
          CHECK(found.needed == doctest::Approx(1));
        }
      }
    }
  }
}

TEST_CASE("a wall of single tiles counts as the wall that they make") {
  World world;
  for (int x = -20; x <= 20; ++x) {
    for (int y = -20; y <= 20; ++y) {
      if (std::max(std::abs(x), std::abs(y)) > 10 && (x < 0 || y < 0 || y > 4))
        world.add({Box{{0.1F, 0.1F}}, Vec2{x, y} * 0.1F, 90.0F * static_cast<float>(x % 3),
                   infinite_mass});
    }
  }
  const BodyId hero = world.add({Disk{0.245F}});
  const Reach reach = find_reach(world, hero);
  REQUIRE(reach.leaks.size() == 1);
  CHECK(reach.leaks[0].point.y == doctest::Approx(0.2));
  CHECK(reach.leaks[0].width == doctest::Approx(0.5));
  world.set_body(hero, {Box{{0.51F, 0.51F}}});
  CHECK(find_reach(world, hero).area == doctest::Approx(1.59 * 1.59).epsilon(0.001));
}

TEST_CASE("a leak is the hole in the outer wall, and not a narrower door or the trees outside") {
  World world;
  add_yard(world, 1.5F);
  world.add(wall_over({-1, -5}, {-0.5F, -0.6F}));
  world.add(wall_over({-1, 0.6F}, {-0.5F, 5}));
  for (int tree = 0; tree < 20; ++tree)
    world.add({Disk{0.5F}, rotated({12, 0}, 18.0F * static_cast<float>(tree)), 0, infinite_mass});
  const Reach reach = find_reach(world, world.add({Disk{0.5F}, {-3, 0}}));
  REQUIRE(reach.leaks.size() == 1);
  CHECK(glm::distance(reach.leaks[0].point, Vec2{5.5F, 0}) < 0.01F);
}

TEST_CASE(
    "with no walls round it a body leaks where it stands, and a stopped search finds nothing") {
  World world;
  const BodyId hero = world.add({Disk{}, {20, 3}});
  const BodyId far = world.add({.position = {-900, 0}, .sensor = true});
  CHECK(find_reach(world, hero).leaks.at(0).point == Vec2{20, 3});
  add_yard(world, 0);
  const BodyId shut_in = world.add({.sensor = true});
  CHECK(find_reach(world, hero).leaks.at(0).point == Vec2{20, 3});
  CHECK(find_reach(world, hero).unreached_sensors == std::vector{shut_in});
  CHECK(can_reach(world, hero, far));
  world.set_mask(far, 2);
  CHECK_FALSE(can_reach(world, hero, far));
  CHECK(find_reach(world, hero, [](float) { return false; }).leaks.empty());
}

TEST_CASE("a body that is pressed against a wall counts as on its own side") {
  for (const bool one_way : {false, true}) {
    World world;
    add_yard(world, 2);
    BodyDef gate = wall_over({5, -1}, {6, 1});
    if (one_way) gate.one_way = Vec2{-1, 0};
    const BodyId wall = world.add(gate);
    const BodyId hero = world.add({Disk{0.5F}, {4.505F, 0}});
    CHECK(find_reach(world, hero).leaks.empty());
    CHECK(can_reach(world, hero, wall));
  }
}

TEST_CASE("reach agrees with a body that is driven from room to room") {
  int leaky = 0;
  int outer_leaks = 0;
  int inner_leaks = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    INFO("seed ", seed);
    Dungeon dungeon(seed);
    const Reach reach = find_reach(dungeon.world, dungeon.hero);
    std::set<std::pair<int, int>> visited{{2, 2}};
    std::vector<Vec2> exits;
    std::vector<Vec2> doorways;
    const auto is_room = [](int x, int y) {
      return std::min(x, y) >= 0 && std::max(x, y) < Dungeon::side;
    };
    for (std::vector<std::pair<int, int>> open{{2, 2}}; !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      for (const auto& [u, v] : {std::pair{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
        if (std::min(u, v) < -1 || std::max(u, v) > Dungeon::side) continue;
        const Vec2 from = dungeon.centre(x, y);
        const Vec2 goal = dungeon.centre(u, v);
        if (glm::distance(drive(dungeon.world, dungeon.hero, from, goal, 40), goal) > dungeon.scale)
          continue;
        doorways.push_back((from + goal) / 2.0F);
        if (is_room(x, y) && !is_room(u, v)) exits.push_back((from + goal) / 2.0F);
        if (visited.emplace(u, v).second) open.emplace_back(u, v);
      }
    }
    for (const auto& [sensor, room] : dungeon.sensors)
      CHECK(visited.contains(room) == (std::ranges::count(reach.unreached_sensors, sensor) == 0));
    CHECK(reach.leaks.empty() == exits.empty());
    leaky += exits.empty() ? 0 : 1;
    for (const Gap& leak : reach.leaks) {
      const auto is_there = [&](Vec2 place) {
        return glm::distance(place, leak.point) < 0.5F * dungeon.scale;
      };
      CHECK(std::ranges::any_of(doorways, is_there));
      ++(std::ranges::any_of(exits, is_there) ? outer_leaks : inner_leaks);
    }
  }
  // The narrowest point of a way out may be a door further in, where the room beyond is wide open.
  CHECK(inner_leaks * 10 <= outer_leaks);
  CHECK((leaky > 10 && leaky < 50));
}

TEST_CASE("reach agrees with a body that is driven all over a field of random walls") {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    World world(Settings{.bounds = Aabb{{-7, -7}, {7, 7}}});
    for (int n = 0; n < 45; ++n) {
      const BodyDef wall{random_body(random).shape, random.within(7), random.between(0, 360),
                         infinite_mass};
      if (separation(wall.shape, wall.pose(), Disk{1}, {}).distance > 0) world.add(wall);
    }
    const auto shape_of = [&](float size) {
      return seed % 2 == 0 ? Shape{Disk{size / 2}} : Shape{Box{{size, size}}};
    };
    const BodyId hero = world.add({shape_of(0.6F), {0, 0}, 20});
    const Reach reach = find_reach(world, hero);
    // Short drives cannot thread the tightest gaps, so they are held to a larger body's region.
    world.set_body(hero, {shape_of(0.8F), {0, 0}, 20});
    const Reach roomy = find_reach(world, hero);
    world.set_body(hero, {shape_of(0.6F), {0, 0}, 20});
    const auto visited = explore(world, hero, 7);
    int strays = 0;
    for (const auto& [cell, place] : visited) strays += region_holds(reach, place, 0.012F) ? 0 : 1;
    CHECK(strays == 0);
    int missed = 0;
    for (const auto& [corner, next] : roomy.border) {
      missed += std::ranges::none_of(
                    visited,
                    [&](const auto& entry) { return glm::distance(entry.second, corner) < 0.5F; })
                    ? 1
                    : 0;
    }
    CHECK(missed == 0);
    CHECK(roomy.area > 2);
  }
}

TEST_CASE("a scene can expect a body to be enclosed, or to reach another") {
  Scene scene;
  World yard;
  add_yard(yard, 2);
  for (const BodyId id : yard.bodies())
    scene.bodies.push_back({"wall" + std::to_string(id.index), yard.body(id)});
  scene.bodies.push_back({"door", wall_over({5, -1}, {6, 1})});
  scene.bodies.push_back({"hero", {}});
  scene.bodies.push_back({"key", {.position = {9, 0}, .sensor = true}});
  scene.script = {{2, RemoveBody{"door"}}};
  scene.expect = {{2, ExpectReach{"hero", "", 0}},
                  {3, ExpectReach{"hero", "key"}},
                  {4, ExpectReach{"hero", "", 1}},
                  {0, ExpectReach{"hero", "key"}}};
  CHECK(parse(to_json(scene)) == scene);
  const Report report = check(scene);
  CHECK((report.verdicts[0].passed && report.verdicts[1].passed));
  CHECK(report.verdicts[2].step == 3);
  CHECK(report.verdicts[2].actual.starts_with("hero can leave the level at [5.5"));
  CHECK(report.verdicts[3].actual == "hero cannot get to touch key");
}

}  // namespace shove::scene::testing
