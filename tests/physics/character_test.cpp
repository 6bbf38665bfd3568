// The fields for characters, in crowds and together. tests/scenes/characters has the plain cases.

#include <doctest/doctest.h>

#include <algorithm>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

constexpr std::uint32_t enemy_layer = 2;

/// Of three sizes, in a spiral round the origin.
std::vector<BodyId> add_enemies(World& world, int count, float softness) {
  std::vector<BodyId> ids;
  for (int n = 1; n <= count; ++n) {
    const float radius = n % 23 == 0 ? 0.7F : n % 3 == 0 ? 0.25F : 0.4F;
    const auto place = static_cast<float>(n);
    ids.push_back(world.add({.shape = Disk{radius},
                             .position = rotated({0.95F * std::sqrt(place + 9), 0}, 137.5F * place),
                             .mass = 3000 * radius * radius * radius,
                             .layers = enemy_layer,
                             .softness = softness}));
  }
  return ids;
}

void chase(World& world, const std::vector<BodyId>& ids, Vec2 goal, int steps) {
  for (; steps > 0; --steps) {
    for (const BodyId id : ids) {
      const Vec2 way = goal - world.position(id);
      world.set_velocity(id, way * (3 / std::max(length(way), 1e-3F)));
    }
    world.step();
  }
}

float deepest_in(const World& world, BodyId id) {
  float deepest = 0;
  for (const Overlap& overlap : world.overlaps()) {
    if (overlap.a == id || overlap.b == id) deepest = std::max(deepest, overlap.separation.depth());
  }
  return deepest;
}

TEST_CASE("a swarm does not move a hero whom it may not push, and he walks through it") {
  for (const float softness : {0.0F, 0.3F}) {
    CAPTURE(softness);
    World world;
    const BodyId hero = world.add({.mass = 1, .pushed_by = ~enemy_layer});
    const std::vector<BodyId> swarm = add_enemies(world, 400, softness);
    chase(world, swarm, {0, 0}, 300);
    CHECK(world.position(hero) == Vec2{0, 0});
    CHECK_LE(deepest_in(world, hero), 0.01F);
    world.set_velocity(hero, {2, 0});
    chase(world, swarm, {0, 0}, 60);
    CHECK(world.position(hero).x == doctest::Approx(2).epsilon(0.05));
    CHECK_LE(deepest_in(world, hero), 0.01F);
  }
}

TEST_CASE("a hero who may not be pushed still stops where he pins an enemy to a wall") {
  World world;
  const BodyId hero = world.add({.shape = Box{}, .velocity = {3, 0}, .pushed_by = 1});
  const BodyId rat = world.add({.shape = Box{}, .position = {2, 0}, .mass = 900, .layers = 2});
  world.add(wall({1, 9}, {4, 0}));
  run(world, 20 + 10);
  CHECK(world.position(rat).x == doctest::Approx(2.5).epsilon(0.002));
  run(world, 60);
  CHECK(world.position(rat).x == doctest::Approx(3).epsilon(0.002));
  CHECK(world.position(hero).x == doctest::Approx(2).epsilon(0.004));
}

TEST_CASE("in a hierarchy each pushes those below it, whatever the masses") {
  World world;
  const BodyId king = world.add({.shape = Box{}, .velocity = {3, 0}, .layers = 1, .pushed_by = 0});
  world.add({.shape = Box{},
             .position = {1, 0},
             .mass = 1e3F,
             .velocity = {-3, 0},
             .layers = 2,
             .pushed_by = 1});
  const BodyId serf = world.add(
      {.shape = Box{}, .position = {2, 0}, .mass = 1e5F, .velocity = {-3, 0}, .layers = 4});
  run(world, 60);
  CHECK(world.position(king).x == doctest::Approx(3).epsilon(0.002));
  CHECK(world.position(serf).x == doctest::Approx(5).epsilon(0.002));
}

TEST_CASE("a soft swarm lies still round the hero, within its softness") {
  World world;
  world.add({.mass = 80, .pushed_by = ~enemy_layer});
  const std::vector<BodyId> swarm = add_enemies(world, 400, 0.3F);
  chase(world, swarm, {0, 0}, 900);
  float moves = 0;
  for (const BodyId id : swarm) moves += length(world.last_motion(id).actual);
  CHECK_LT(moves / 400, 0.05F * 3 / 60);
  for (const Overlap& overlap : world.overlaps()) {
    const auto width = [&](BodyId id) { return 2 * std::get<Disk>(world.body(id).shape).radius; };
    CHECK_LE(overlap.separation.depth(), 0.35F * std::min(width(overlap.a), width(overlap.b)));
  }
}

TEST_CASE("a soft crowd flows through a narrow door") {
  const auto through = [](float softness) {
    World world;
    for (const float side : {-1.0F, 1.0F}) world.add(wall({0.3F, 40}, {14, side * 20.9F}));
    const std::vector<BodyId> crowd = add_enemies(world, 150, softness);
    for (int step = 0; step < 2400; ++step) {
      for (const BodyId id : crowd) {
        const Vec2 way = Vec2{14.5F, 0} - world.position(id);
        world.set_velocity(id, way.x < 0.3F ? Vec2{3, 0} : way * (3 / length(way)));
      }
      world.step();
    }
    return std::ranges::count_if(crowd, [&](BodyId id) { return world.position(id).x > 14; });
  };
  CHECK_EQ(through(0.3F), 150);
}

TEST_CASE("a crowd passes a one-way gate, and none of it comes back") {
  World world({.bounds = Aabb{{-15, -15}, {40, 15}}});
  world.add({.shape = Box{{0.1F, 40}},
             .position = {15, 0},
             .mass = infinite_mass,
             .one_way = Vec2{1, 0}});
  const std::vector<BodyId> crowd = add_enemies(world, 150, 0);
  chase(world, crowd, {32, 0}, 900);
  chase(world, crowd, {0, 0}, 600);
  for (const BodyId id : crowd) CHECK_GE(world.bounding_box(id).min.x, 15.05F - 0.01F);
}

TEST_CASE("a block on a grid moves along one of its own axes at a time") {
  World world;
  const BodyId block =
      world.add({.shape = Box{{2, 2}}, .angle = 30, .mass = 50, .layers = 4, .axis = GridAxis{}});
  const std::vector<BodyId> crowd = add_enemies(world, 30, 0);
  float way = 0;
  for (int step = 0; step < 400; ++step) {
    chase(world, crowd, rotated({6, 0}, static_cast<float>(step)), 1);
    const Vec2 move = rotated(world.last_motion(block).actual, -30);
    CHECK_LE(std::min(std::abs(move.x), std::abs(move.y)), 1e-4F);
    way += length(move);
  }
  CHECK_GT(way, 1);
}

TEST_CASE("corner slip reaches as far as it says, at any angle and speed") {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const float angle = random.between(0, 360);
    const float overlap =
        random.chance(0.5F) ? random.between(0.01F, 0.29F) : random.between(0.31F, 1);
    const float speed = random.between(1, 12);
    INFO("angle ", angle, ", overlap ", overlap, ", speed ", speed);
    World world;
    world.add(wall({1, 4}, rotated({2, 2.5F - overlap}, angle), angle));
    const BodyId hero = world.add({.shape = Box{},
                                   .angle = angle,
                                   .velocity = rotated({speed, 0}, angle),
                                   .corner_slip = 0.3F});
    for (int step = 0; step < static_cast<int>(300 / speed); ++step) {
      world.step();
      CHECK_LE(length(world.last_motion(hero).actual), speed / 60 * 1.01F);
    }
    CHECK_EQ(rotated(world.position(hero), -angle).x > 3, overlap < 0.3F);
  }
}

TEST_CASE("a raft on a river carries its rider alone, and changes no velocity") {
  World world;
  world.add({.shape = Box{{40, 9}},
             .mass = infinite_mass,
             .sensor = true,
             .carries = true,
             .surface_velocity = {2, 0}});
  const BodyId raft =
      world.add({.shape = Box{{3, 3}}, .sensor = true, .carries = true, .senses_sensors = true});
  const BodyId rider = world.add({.velocity = {0, 1}});
  run(world, 60);
  CHECK(length(world.position(raft) - Vec2{2, 0}) < 1e-3F);
  CHECK(length(world.position(rider) - Vec2{2, 1}) < 1e-3F);
  CHECK(world.velocity(rider) == Vec2{0, 1});
}

TEST_CASE("an attached sensor sweeps as it swings, and not as its body is teleported") {
  World world;
  const BodyId hero = world.add({});
  const BodyId sword =
      world.add({.shape = Box{{1, 0.1F}}, .sensor = true, .attach = Attachment{hero, {1, -3}}});
  const BodyId bat = world.add({.shape = Disk{0.1F}, .position = {1, 0}});
  CHECK(world.position(sword) == Vec2{1, -3});
  world.set_attachment(sword, Attachment{hero, {1, 3}});
  const std::vector<Event> hits = events_in(world, 2, EventType::begin);
  REQUIRE_EQ(hits.size(), 1);
  CHECK((hits[0].involves(sword) && hits[0].involves(bat)));

  const BodyId aura = world.add({.shape = Disk{0.2F}, .sensor = true, .attach = Attachment{hero}});
  world.set_position(hero, {0, -6});
  CHECK(world.position(aura) == Vec2{0, -6});
  CHECK(world.position(sword) == Vec2{1, -3});
  CHECK(events_in(world, 2, EventType::begin).empty());
  world.remove(hero);
  CHECK_FALSE(world.contains(sword));
}

TEST_CASE("a link to an attached sensor pulls nothing until the sensor is let go") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world({.solver = solver});
    const BodyId aura = world.add({.sensor = true, .attach = Attachment{world.add({})}});
    const BodyId cart = world.add({.position = {9, 0}});
    world.set_pair_rule(aura, cart, {.max_distance = 5});
    run(world, 5);
    CHECK((world.position(aura).x == 0 && world.position(cart).x == 9));
    world.set_attachment(aura, {});
    run(world, 5);
    CHECK(world.position(cart).x == doctest::Approx(7).epsilon(0.002));
  }
}

TEST_CASE("a senseless value or combination is refused by name") {
  World world;
  const BodyId hero = world.add({});
  const Attachment on_hero{hero};
  const BodyId aura = world.add({.sensor = true, .attach = on_hero});
  const std::vector<std::pair<BodyDef, const char*>> cases{
      {{.one_way = Vec2{0, 0}}, "one_way"},
      {{.sensor = true, .one_way = Vec2{1, 0}}, "one_way"},
      {{.axis = Vec2{0, 0}}, "axis"},
      {{.hinge = Hinge{}, .axis = GridAxis{}}, "axis"},
      {{.corner_slip = -1}, "corner_slip"},
      {{.softness = 0.95F}, "softness"},
      {{.separation_speed = 0}, "separation_speed"},
      {{.carries = true}, "carries"},
      {{.sensor = true, .surface_velocity = {1, 0}}, "surface_velocity"},
      {{.senses_sensors = true}, "senses_sensors"},
      {{.attach = on_hero}, "attach"},
      {{.sensor = true, .attach = Attachment{}}, "attach"},
      {{.sensor = true, .attach = Attachment{aura}}, "attach"},
      {{.sensor = true, .carries = true, .attach = on_hero}, "attach"}};
  for (const auto& refused : cases) {
    CHECK_THROWS_WITH_AS(world.add(refused.first), doctest::Contains(refused.second), Error);
  }
  CHECK_EQ(world.body_count(), 2);
}

TEST_CASE("a shift of the origin moves everything, and begins and ends no contact") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    World world = busy_world(seed);
    run(world, 30);
    const std::vector<BodyId> ids = world.bodies();
    std::vector<Pose> before(ids.size());
    world.read_poses(ids, before);
    const std::size_t contacts = world.contacts().size();
    const Vec2 corner = world.settings().bounds->min;
    world.shift_origin({4, -8});
    for (std::size_t i = 0; i < ids.size(); ++i)
      CHECK(world.position(ids[i]) == before[i].position - Vec2{4, -8});
    CHECK(world.settings().bounds->min == corner - Vec2{4, -8});
    CHECK_EQ(world.contacts().size(), contacts);
  }
}

TEST_CASE("many velocities are set as one by one, or none if any is wrong") {
  World world = busy_world(1);
  World twin = busy_world(1);
  std::vector<BodyId> ids = world.bodies();
  std::vector<Vec2> velocities;
  Random random(1);
  for (const BodyId id : ids) twin.set_velocity(id, velocities.emplace_back(random.heading(4)));
  world.set_velocities(ids, velocities);
  run(world, 5);
  run(twin, 5);
  CHECK_EQ(world.hash(), twin.hash());

  std::ranges::reverse(velocities);
  CHECK_THROWS_AS(world.set_velocities(ids, std::span(velocities).first(3)), Error);
  ids.back() = {};
  CHECK_THROWS_AS(world.set_velocities(ids, velocities), Error);
  CHECK_EQ(world.hash(), twin.hash());
}

TEST_CASE("a view draws the bodies whose shapes reach into it, and no far ones") {
  const World world = busy_world(3, {}, 200);
  const Aabb view{{-4, -3}, {2, 5}};
  std::vector<BodyId> drawn;
  world.draw(
      {.shape = [&](std::span<const Vec2>, float, DrawKind, BodyId id) { drawn.push_back(id); },
       .view = view});
  CHECK(std::ranges::is_sorted(drawn));
  for (const BodyId id : world.bodies_in(view, {.sensors = true}))
    CHECK(std::ranges::binary_search(drawn, id));
  for (const BodyId id : drawn) {
    const Aabb box = world.bounding_box(id);
    CHECK((box.min.x <= view.max.x && box.max.x >= view.min.x && box.min.y <= view.max.y &&
           box.max.y >= view.min.y));
  }
}

TEST_CASE("a belt carries only a body whose shape is on it") {
  for (const float y : {0.7F, 1.2F}) {
    World world;
    BodyDef belt{Box{{9, 1}}};
    belt.sensor = belt.carries = true;
    belt.surface_velocity = {6, 0};
    world.add(belt);
    // Its position is on the belt, and its parts stand on both sides.
    Compound posts;
    for (const float side : {-y, y}) posts.parts.push_back({Box{}, Vec2(0, side)});
    const BodyId gantry = world.add({posts});
    world.step();
    CHECK_EQ(world.position(gantry).x, doctest::Approx(y < 1 ? 0.1 : 0));
  }
}

}  // namespace
}  // namespace shove::test
