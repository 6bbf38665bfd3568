#include <doctest/doctest.h>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

using doctest::Approx;

BodyDef door(Hinge hinge) {
  return {.shape = Box{{2, 0.2F}}, .position = {1, 0}, .mass = 10, .hinge = hinge};
}

BodyDef walker(Vec2 position, Vec2 velocity) { return {Disk{0.3F}, position, 0, 80, velocity}; }

TEST_CASE("an off-centre push turns furniture that turns, by position alone") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world({.solver = solver});
    // A square of side 2 has an inertia of 2/3 its mass. Pushed 0.5 off centre, it gives way by
    // turning 0.25 / (2/3) times as readily as by moving.
    const BodyId table = world.add({.shape = Box{{2, 2}}, .turns = true});
    world.add({Disk{0.5F}, {-1.5F, -0.5F}, 0, infinite_mass, {0.6F, 0}});
    world.step();
    CHECK_EQ(world.position(table).x, Approx(0.01 / 1.375).epsilon(2e-4));
    CHECK_EQ(world.angle(table), Approx(0.01 / 1.375 * 0.75 * 57.29578).epsilon(5e-3));
    CHECK_EQ(world.body(table).angular_velocity, 0);
  }
}

TEST_CASE("a box pushed flat lies flat, and still") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const float angle = random.between(0, 90);
    World world;
    world.add(wall({1, 20}, rotated({3.5F, 0}, angle), angle));
    const BodyId table = world.add({.shape = Box{{1, 2}},
                                    .position = rotated({1, 0}, angle),
                                    .angle = angle + random.between(-25, 25),
                                    .turns = true});
    const float mass = seed % 4 == 0 ? infinite_mass : random.between(1, 1000);
    world.add({Box{{1, 8}}, rotated({-1, 0}, angle), angle, mass, rotated({2, 0}, angle)});
    run(world, 200);
    const Pose rest = world.body(table).pose();
    CHECK_LT(std::abs(rest.angle - angle), 0.02F);
    for (int step = 0; step < 50; ++step) {
      world.step();
      REQUIRE_LT(std::abs(world.angle(table) - rest.angle), 2e-3F);
      REQUIRE_LT(length(world.last_motion(table).actual), 1e-4F);
    }
  }
}

TEST_CASE("a spinner sweeps others aside at full speed, and is stopped by a jam") {
  World world;
  const BodyId blade =
      world.add({.shape = Box{{6, 0.1F}}, .mass = infinite_mass, .angular_velocity = 240});
  const BodyId ball = world.add({Disk{0.2F}, {1.5F, 0.5F}});
  for (int step = 0; step < 80; ++step) {
    world.step();
    REQUIRE_LT(deepest_overlap(world), 0.002F);
  }
  CHECK_EQ(world.angle(blade), Approx(320));
  CHECK_GT(length(world.position(ball)), 3);
  world.add(wall({0.2F, 2}, {0, 2}));
  run(world, 60);
  CHECK_LT(world.angle(blade), 90);
  CHECK_GT(world.angle(blade), 80);
  CHECK(world.position(blade) == Vec2(0, 0));
}

TEST_CASE("a door swings in its frame, returns when let go, and sleeps") {
  World world;
  world.add(wall({2, 1}, {-1, 0}));
  const BodyId id = world.add(door({.limits = Vec2(-100, 100), .closing_speed = 90}));
  const BodyId hero = world.add(walker({1.2F, -1}, {0, 3}));
  run(world, 50);
  CHECK_GT(world.angle(id), 35);
  run(world, 250);
  CHECK_GT(world.position(hero).y, 10);
  CHECK_EQ(world.angle(id), 0);
  CHECK_LT(length(world.position(id) - Vec2(1, 0)), 1e-5F);
  CHECK_EQ(world.stats().awake_bodies, 1);
}

TEST_CASE("the distance from a door to its frame is that of their shapes") {
  World world;
  const Compound jambs{{{Box{}, {{-0.75F, 0}}}, {Box{}, {{-1.25F, 0}}}}};
  const BodyId frame = world.add({jambs, {0, 0}, 0, infinite_mass});
  CHECK_EQ(world.separation(frame, world.add(door({}))).distance, doctest::Approx(0.25));
}

TEST_CASE("a door opens from a jamb that it is set into, but not through a wall that stops by it") {
  World world;
  world.add(wall({2, 1}, {2.9F, 0}));
  const BodyId id = world.add(door({}));
  const BodyId hero = world.add(walker({1, -1}, {0, 3}));
  const BodyId cart = world.add({Box{}, {0.4F, 3.75F}, 0, infinite_mass, {0, -180}});
  world.step();
  world.set_velocity(cart, {0, 0});
  SUBCASE("in the clear") {
    world.remove(cart);
    run(world, 100);
    CHECK_GT(world.position(hero).y, 3);
  }
  SUBCASE("behind the cart") {
    world.set_position(cart, {0.4F, 0.65F});
    run(world, 100);
    CHECK_GT(world.angle(id), 1);
    CHECK_LT(world.angle(id), 5);
    CHECK_LT(world.separation(id, cart).depth(), 0.002F);
  }
}

TEST_CASE("a turning box that is pressed on three disks in a corner comes to rest") {
  for (const float angle : {-15.0F, 5.0F, 30.0F, 70.0F}) {
    CAPTURE(angle);
    World world({.bounds = Aabb{{-4, -4}, {4, 4}}});
    const Vec2 velocity{-6.4F, -4.9F};
    for (const Vec2 place : {Vec2(-3.64F, -3.64F), Vec2(-2.92F, -3.64F), Vec2(-3.64F, -2.92F)})
      world.add({Disk{0.36F}, place, 0, 1, velocity});
    const BodyId box = world.add({.shape = Box{{0.72F, 0.44F}},
                                  .position = {-2.8F, -2.9F},
                                  .angle = angle,
                                  .velocity = velocity,
                                  .turns = true});
    run(world, 200);
    const Pose rest = world.pose(box);
    for (int step = 0; step < 10; ++step) {
      world.step();
      REQUIRE_LT(length(world.position(box) - rest.position), 1e-4F);
      REQUIRE_LT(std::abs(world.angle(box) - rest.angle), 0.01F);
    }
  }
}

TEST_CASE("a lock, a limit or a jammed crate stops the walker") {
  World world;
  Hinge hinge;
  SUBCASE("lock") { hinge.locked = true; }
  SUBCASE("limit") { hinge.limits = Vec2(270, 0); }
  SUBCASE("crate") {
    world.add({Box{}, {1.2F, 0.6F}});
    world.add(wall({4, 1}, {1, 1.6F}));
  }
  const BodyId id = world.add(door(hinge));
  const BodyId hero = world.add(walker({1, -1}, {0, 3}));
  run(world, 200);
  CHECK_LT(std::abs(world.angle(id)), 0.05F);
  CHECK_LT(length(world.position(hero) - Vec2(1, -0.4F)), 0.01F);
}

TEST_CASE("links drag a sleeping chain at its mass-weighted speed, and hold to a post") {
  World world;
  const BodyId horse = world.add({Disk{0.3F}, {0, 0}, 0, 15, {4, 0}});
  BodyId last = horse;
  for (int i = 1; i <= 5; ++i) {
    const BodyId cart = world.add({Disk{0.3F}, {-static_cast<float>(i), 0}});
    world.set_pair_rule(last, cart, {.max_distance = 1});
    last = cart;
  }
  world.set_velocity(horse, {0, 0});
  run(world, 3);
  world.set_velocity(horse, {4, 0});
  run(world, 60);
  CHECK_EQ(world.position(horse).x, Approx(3).epsilon(1e-3));
  CHECK_EQ(world.position(last).x, Approx(-2).epsilon(1e-3));
  CHECK(world.contacts().empty());

  const BodyId post = world.add(wall({0.2F, 0.2F}, {-3, 0}));
  world.set_pair_rule(post, last, {.max_distance = 1});
  world.set_velocity(horse, {0, 4});
  run(world, 900);
  CHECK_LT(length(world.last_motion(last).actual), 1e-3F);
  CHECK_LT(length(world.position(horse) - Vec2(-3, 6)), 0.02F);
  world.remove(post);
  CHECK_EQ(world.pair_rules().size(), 5);
}

TEST_CASE("friction holds inside its cone and brakes outside, through a light crate too") {
  for (const float along : {0.8F, 3.0F}) {
    for (const bool with_crate : {false, true}) {
      World world;
      world.add({.shape = Box{{1, 40}},
                 .position = {with_crate ? 1.5F : 0.5F, 0},
                 .mass = infinite_mass,
                 .friction = 1});
      if (with_crate) world.add({.shape = Box{{1, 30}}, .position = {0.5F, 0}, .friction = 1});
      const BodyId id = world.add({.shape = Box{},
                                   .position = {-0.5F, 0},
                                   .mass = 1000,
                                   .velocity = {2, along},
                                   .friction = 0.25F});
      run(world, 60);
      CHECK_LT(length(world.position(id) - Vec2(-0.5F, std::fmax(along - 1, 0.0F))), 2e-3F);
    }
  }
}

TEST_CASE("floor friction stops a body after v^2 / 2a") {
  World world;
  const BodyId id = world.add({.velocity = {3, 4}, .floor_friction = 7});
  run(world, 60);
  CHECK_EQ(length(world.position(id)), Approx(25.0 / 14));
  CHECK_EQ(world.stats().awake_bodies, 0);
}

}  // namespace
}  // namespace shove::test
