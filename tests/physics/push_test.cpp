#include <doctest/doctest.h>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

using doctest::Approx;

/// Unit crates of mass 1 at x = 1, 2, ..., and a pusher at 0 with speed 3.
BodyId add_chain(World& world, int crates, float pusher_mass) {
  for (int i = 1; i <= crates; ++i) world.add({Box{}, {static_cast<float>(i), 0}});
  return world.add({Box{}, {0, 0}, 0, pusher_mass, {3, 0}});
}

TEST_CASE("both solvers agree on a slow isolated pair") {
  Random random(4);
  for (int i = 0; i < 200; ++i) {
    CAPTURE(i);
    const auto shape = [&] {
      return random_shape(random, static_cast<ShapeKind>(random.below(4)), 2);
    };
    const BodyDef a{shape(), {-2.1F, random.between(-1, 1)}, random.between(0, 90), 2, {3, 0}};
    const BodyDef b{shape(), {0, 0}, random.between(0, 90), i % 3 == 0 ? infinite_mass : 5};
    World robust;
    World pairwise({.solver = Solver::pairwise});
    for (World* world : {&robust, &pairwise}) {
      world->add(a);
      world->add(b);
      run(*world, 40);
    }
    for (const BodyId id : robust.bodies()) {
      CHECK_LT(length(robust.position(id) - pairwise.position(id)), 1e-3F);
    }
  }
}

TEST_CASE("a chain in the open moves at its mass-weighted speed from the first step") {
  for (const int crates : {1, 7, 49, 150}) {
    for (const float mass : {1.0F, 30.0F, 1e6F, infinite_mass}) {
      INFO(crates, " crates, pusher ", mass);
      World world;
      const BodyId pusher = add_chain(world, crates, mass);
      for (int step = 1; step <= 20; ++step) {
        world.step();
        const double expected = 0.05 * step / (1 + static_cast<float>(crates) / mass);
        REQUIRE_LT(std::abs(world.position(pusher).x - expected), 2e-3);
        REQUIRE_LT(deepest_overlap(world), 1e-3F);
      }
    }
  }
}

TEST_CASE("a chain against a wall stalls any pusher, and comes to rest") {
  for (const int crates : {1, 7, 49, 150}) {
    for (const float mass : {1.0F, 1e3F, 1e6F, infinite_mass}) {
      INFO(crates, " crates, pusher ", mass);
      World world;
      const BodyId pusher = add_chain(world, crates, mass);
      world.add(wall({0.05F, 9}, {static_cast<float>(crates) + 0.525F, 0}));
      // Each contact takes about a hundred steps to sink into its slop.
      for (int step = 0; step < 150; ++step) {
        world.step();
        REQUIRE_LT(deepest_overlap(world), 1e-3F);
      }
      CHECK_LT(std::abs(world.position(pusher).x), 0.02F);
      CHECK_EQ(world.last_motion(pusher).blocked, Approx(0.05).epsilon(1e-4));
    }
  }
}

TEST_CASE("walls hold against a crowd too large to solve exactly, which stalls its pusher") {
  for (const float mass : {1e3F, infinite_mass}) {
    CAPTURE(mass);
    World world;
    for (const float side : {-1.0F, 1.0F}) world.add(wall({80, 0.1F}, {0, side * 8.05F}));
    world.add(wall({0.1F, 16}, {0.05F, 0}));
    for (int i = 0; i < 375; ++i) {
      world.add({Disk{0.45F}, Vec2(-1 - (i - i % 15) / 15, i % 15 - 7) +
                                  Vec2(0, 0.1F * static_cast<float>(i % 2))});
    }
    const BodyId ram = world.add({Box{{2, 15.9F}}, {-27, 0}, 0, mass, {3, 0}});
    for (int step = 0; step < 500; ++step) {
      world.step();
      for (const Overlap& overlap : world.overlaps()) {
        const bool at_wall = overlap.a.index < world.bodies()[3].index;
        REQUIRE_LT(overlap.separation.depth(), 0.9F * (at_wall ? 0.01F : 0.125F));
      }
    }
    // Perfectly packed, the disks fill 16.4 units of the corridor, and their cores 12.6.
    CHECK_LT(world.position(ram).x + 1, -14);
  }
}

TEST_CASE("in a crowd, a body gives way against its own move") {
  World world;
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 12; ++column)
      world.add({Disk{0.4F}, Vec2(column - 5.5, row - 4.5), 0, 80});
  }
  // Those ahead of the moving goal walk back at it, and the crowd carries them on.
  for (int step = 0; step < 240; ++step) {
    const Vec2 goal{0.03F * static_cast<float>(step), 0.1F};
    for (const BodyId id : world.bodies()) {
      const Vec2 way = goal - world.position(id);
      world.set_velocity(id, way * (3 / std::max(length(way), 1e-3F)));
    }
    world.step();
    REQUIRE_LT(world.stats().deepest_overlap, 0.06F);
  }
}

TEST_CASE("a crowd is not flung when the ram that pressed it is gone") {
  World world;
  world.add(wall({1, 40}, {0.5F, 0}));
  std::vector<BodyId> crates;
  for (int row = 0; row < 9; ++row) {
    for (int column = 0; column < 16; ++column)
      crates.push_back(world.add({Box{}, Vec2(-0.5 - column, row - 4), 0, 10}));
  }
  const BodyId ram = world.add({Box{{1, 12}}, {-16.5F, 0}, 0, infinite_mass, {3, 0}});
  for (int step = 0; step < 10; ++step) world.step();
  world.remove(ram);
  for (int step = 0; step < 60; ++step) {
    world.step();
    for (const BodyId crate : crates) REQUIRE_LT(length(world.last_motion(crate).actual), 0.1F);
  }
}

TEST_CASE("a very fast body goes only a little way into a crowd, and the trace says so") {
  for (int shot = 0; shot < 40; ++shot) {
    CAPTURE(shot);
    World world;
    for (int row = -15; row <= 15; ++row) {
      for (int column = 0; column < 30; ++column)
        world.add({Disk{0.5F}, Vec2(column + 0.5 * (row % 2), 0.87 * row), 0, 1, {-1, 0}});
    }
    // At the middle of a disk whose left end is at x = -0.5.
    const Vec2 start(-20 - 0.1 * shot, 2 * 0.87 * (shot % 5));
    const BodyId bullet = world.add({Disk{0.1F}, start, 0, 1e6F, {6000, 0}});
    const BodyId passer = world.add({Disk{0.1F}, {-20, 30}, 0, 1e6F, {6000, 0}});
    Trace trace;
    world.step(trace);
    // It hits at x = -0.6, and goes on for up to 4 widths.
    CHECK_GT(world.position(bullet).x, -0.61F);
    CHECK_LT(world.position(bullet).x, 0.21F);
    CHECK_EQ(world.position(passer).x, doctest::Approx(80));
    float traced = start.x + 100;
    for (const TracePush& push : trace.pushes) traced += push.b == bullet ? push.move_b.x : 0;
    CHECK_EQ(traced, doctest::Approx(world.position(bullet).x).epsilon(1e-3));
  }
}

TEST_CASE("infinite masses stop each other, and are never pushed back") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world({.solver = solver});
    const BodyId fast = world.add({Box{}, {0, 0}, 0, infinite_mass, {3, 0}});
    const BodyId other = world.add({Box{}, {1, 0}, 0, infinite_mass});
    Vec2 velocity{0, 0};
    Vec2 expected{1, 0};
    SUBCASE("head on") { velocity = {-1, 0}; }
    SUBCASE("from behind") {
      velocity = {1, 0};
      expected = {1.5F, 0};
    }
    SUBCASE("from the side") {
      velocity = {0, 1};
      expected = {1, 0.5F};
    }
    world.set_velocity(other, velocity);
    run(world, 30);
    CHECK_LT(length(world.position(other) - expected), 4e-3F);
    CHECK_EQ(world.position(fast).x, Approx(expected.x - 1).epsilon(4e-3));
  }
}

TEST_CASE("a gate inside a wall slides out, but no deeper") {
  World world;
  world.add(wall({4, 1}, {0, 0}));
  const BodyId gate = world.add({Box{{2, 0.4F}}, {0.5F, 0.1F}, 0, infinite_mass, {0, -1}});
  run(world, 30);
  CHECK_LT(length(world.position(gate) - Vec2(0.5F, 0.1F)), 1e-3F);
  world.set_velocity(gate, {3, 0});
  run(world, 60);
  CHECK_LT(length(world.position(gate) - Vec2(3.5F, 0.1F)), 1e-3F);
}

TEST_CASE("a crush is reported once an episode, with its pusher") {
  World world;
  const BodyId ogre = add_chain(world, 2, 10);
  world.add(wall({1, 9}, {3.5F, 0}));
  const std::vector<Event> crushes = events_in(world, 60, EventType::crush);
  REQUIRE_EQ(crushes.size(), 2);
  CHECK(crushes[0].a == world.bodies()[0]);
  CHECK(crushes[0].b == ogre);
  CHECK_EQ(crushes[0].mass, 10);
  CHECK_EQ(crushes[0].distance, Approx(0.05).epsilon(1e-3));
  world.set_velocity(ogre, {-3, 0});
  CHECK(events_in(world, 10, EventType::crush).empty());
  world.set_velocity(ogre, {3, 0});
  CHECK_EQ(events_in(world, 30, EventType::crush).size(), 2);
}

TEST_CASE("a packed heap is crushed once, however its load shifts") {
  Random random(2);
  World world({.bounds = Aabb{{-20, -3}, {0, 3}}});
  for (int i = 0; i < 32; ++i) {
    world.add({random_shape(random, static_cast<ShapeKind>(i % 2), 1),
               Vec2(-1 - (i - i % 4) / 4, i % 4 - 1.5) * 1.4F, random.between(0, 90)});
  }
  world.add({Box{{1, 5.9F}}, {-13, 0}, 0, 1000, {3, 0}});
  CHECK_GT(events_in(world, 400, EventType::crush).size(), 10);
  CHECK(events_in(world, 300, EventType::crush).empty());
}

TEST_CASE("a light pusher, an open floor and a brushed wall crush nothing") {
  World world;
  std::size_t expected = 0;
  SUBCASE("light") {
    add_chain(world, 1, 9);
    world.add(wall({1, 9}, {2, 0}));
    SUBCASE("by default") {}
    SUBCASE("unless the ratio is lowered") {
      world.set_settings({.crush_ratio = 5});
      expected = 1;
    }
  }
  SUBCASE("brushing") {
    add_chain(world, 60, 10);
    world.add(wall({200, 1}, {0, -1}));
  }
  CHECK_EQ(events_in(world, 30, EventType::crush).size(), expected);
}

TEST_CASE("bounce exchanges momentum, and takes no energy from a stalled walker") {
  World world;
  const BodyId ball = world.add({.position = {-3, 0}, .velocity = {4, 0}, .bounce = 1});
  Vec2 expected{-4, 0};
  SUBCASE("resting furniture") { world.add({Box{}}); }
  SUBCASE("a stalled walker") {
    world.add({Box{{1, 6}}, {0, 0}, 0, 80, {-3, 0}});
    world.add(wall({1, 1}, {-1, 2.5F}));
  }
  SUBCASE("a piston that really moves") {
    world.add({Box{}, {0, 0}, 0, infinite_mass, {-1, 0}});
    expected = {-6, 0};
  }
  SUBCASE("a heavier ball with less bounce") {
    world.add({.mass = 3, .bounce = 0.1F});
    expected = {-2, 0};
  }
  run(world, 50);
  CHECK_LT(length(world.velocity(ball) - expected), 1e-3F);
}

}  // namespace
}  // namespace shove::test
