#include <doctest/doctest.h>

#include <limits>
#include <memory>
#include <optional>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

TEST_CASE("bad values are refused by name, and change nothing") {
  World world;
  const BodyId id = world.add({});
  const std::uint64_t hash = world.hash();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refused = [&](const BodyDef& body, const char* field) {
    CHECK_THROWS_WITH_AS(world.add(body), doctest::Contains(field), Error);
    CHECK_THROWS_WITH_AS(world.set_body(id, body), doctest::Contains(field), Error);
  };
  for (const float bad : {0.0F, -1.0F, nan, -infinite_mass}) {
    refused({.shape = Disk{bad}}, "radius");
    refused({.shape = Box{{1, bad}}}, "size");
    refused({.mass = bad}, "mass");
    CHECK_THROWS_AS(world.set_settings({.steps_per_second = bad}), Error);
  }
  for (const float bad : {nan, infinite_mass, 1e20F}) {
    refused({.position = {bad, 0}}, "position");
    refused({.angle = bad}, "angle");
    refused({.velocity = {0, bad}}, "velocity");
    refused({.bounce = bad}, "bounce");
    CHECK_THROWS_AS(world.set_velocity(id, {bad, 0}), Error);
    CHECK_THROWS_AS(world.set_position(id, {bad, 0}), Error);
  }
  CHECK_THROWS_AS(world.set_settings({.bounds = Aabb{{1, 0}, {0, 1}}}), Error);
  CHECK_THROWS_AS(world.restore(Snapshot()), Error);
  CHECK_EQ(world.hash(), hash);
  CHECK(world.body(id) == BodyDef{});
  CHECK(world.settings() == Settings{});
}

TEST_CASE("a stale id never reaches the body that takes its place") {
  World world;
  const BodyId old = world.add({.user = 1});
  CHECK(world.remove(old));
  const BodyId fresh = world.add({.user = 2});
  CHECK_EQ(fresh.index, old.index);
  CHECK_FALSE(world.contains(old));
  CHECK_FALSE(world.remove(old));
  CHECK_FALSE(world.contains(bounds_id));
  CHECK_THROWS_AS(world.set_velocity(old, {1, 0}), Error);
  CHECK_EQ(world.user(fresh), 2);
}

TEST_CASE("a body reads back as it was given") {
  Random random(3);
  World world;
  for (int i = 0; i < 100; ++i) {
    const BodyId id = world.add(random_body(random, 5));
    const BodyDef other = random_body(random, 5);
    world.set_body(id, other);
    CHECK(world.body(id) == other);
  }
}

TEST_CASE("a handle removes its body, follows a moved world and may outlive it") {
  std::optional<World> world(std::in_place);
  BodyHandle outer(*world, {});
  {
    BodyHandle inner(*world, {});
    outer = std::move(inner);
  }
  CHECK_EQ(world->body_count(), 1);
  BodyHandle last(*world, {});
  auto moved = std::make_unique<World>(std::move(*world));
  outer.reset();
  CHECK(moved->bodies() == std::vector{last.id()});
  moved.reset();
  last.reset();
  CHECK_FALSE(last.id());
}

TEST_CASE("the fixed step counts, caps and interpolates") {
  FixedStep clock(60, 3);
  for (int i = 0; i < 1000; ++i) REQUIRE_EQ(clock.advance(1.0 / 60), 1);
  CHECK_EQ(clock.advance(0.025), 1);
  CHECK_EQ(clock.alpha(), doctest::Approx(0.5));
  CHECK_EQ(clock.advance(10), 3);
  CHECK_EQ(clock.advance(0), 0);
  CHECK_THROWS_AS(clock.advance(-1), Error);

  World world;
  const BodyId id = world.add({.velocity = {60, 0}});
  world.step();
  CHECK(world.interpolated_pose(id, 0.25F).position == Vec2(0.25F, 0));
}

TEST_CASE("each switch turns off its own behaviour") {
  const auto shot = [](Settings settings, float speed) {
    World world(settings);
    world.add(wall({0.1F, 4}, {1, 0}));
    world.add({.shape = Disk{0.1F}, .velocity = {speed, 0}, .bounce = 1});
    std::size_t events = 0;
    for (int i = 0; i < 60; ++i) {
      world.step();
      events += world.events().size();
    }
    return std::pair(world.position(world.bodies()[1]).x, events);
  };
  CHECK_LT(shot({}, 2).first, 0);
  CHECK_EQ(shot({}, 2).second, 2);
  CHECK_EQ(shot({.bounce = false}, 2).first, doctest::Approx(0.85).epsilon(1e-4));
  CHECK_EQ(shot({.push = false, .bounce = false}, 2).first, doctest::Approx(2));
  CHECK_EQ(shot({.push = false, .bounce = false}, 2).second, 2);
  CHECK_EQ(shot({.events = false}, 2).second, 0);
  CHECK_LT(shot({}, 200).first, 0);
  CHECK_GT(shot({.continuous = false}, 200).first, 1);
  CHECK_GT(shot({.solver = Solver::pairwise}, 200).first, 1);
}

TEST_CASE("a handle from an abandoned future leaves alone the body that now has its id") {
  World world;
  BodyHandle older(world, {});
  Snapshot before;
  world.save(before);
  BodyHandle undone(world, {});
  BodyHandle redone(world, {});
  Snapshot after;
  world.save(after);
  world.restore(before);
  const BodyId other = world.add({});
  REQUIRE(other == undone.id());
  undone.reset();
  CHECK(world.contains(other));
  world.restore(after);
  redone.reset();
  older.reset();
  CHECK_EQ(world.body_count(), 1);
}

TEST_CASE("resting bodies sleep without an event, and wake when anything disturbs them") {
  World world;
  const BodyId left = world.add({.shape = Box{}});
  const BodyId right = world.add({.shape = Box{}, .position = {1, 0}});
  world.step();
  for (int i = 0; i < 5; ++i) {
    world.step();
    CHECK(world.events().empty());
    CHECK_EQ(world.stats().awake_bodies, 0);
  }
  CHECK_EQ(world.contacts().size(), 1);
  SUBCASE("a wall placed on one") { world.add(wall({1, 9}, {-0.75F, 0})); }
  SUBCASE("bounds drawn through one") {
    world.set_settings({.bounds = Aabb{{-0.25F, -9}, {9, 9}}});
  }
  SUBCASE("a piston") { world.add({Box{}, {-1, 0}, 0, infinite_mass, {15, 0}}); }
  world.step();
  CHECK_EQ(world.position(left).x, doctest::Approx(0.25).epsilon(1e-3));
  CHECK_EQ(world.position(right).x, doctest::Approx(1.25).epsilon(1e-3));
}

}  // namespace
}  // namespace shove::test
