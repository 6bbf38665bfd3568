#include <doctest/doctest.h>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

/// Flush pieces with their tops on y = 0, from x = -3 to at least 30, turned about the origin.
void add_pieced_floor(World& world, Random& random, float angle) {
  for (float left = -3; left < 30;) {
    const Vec2 size{random.chance(0.3F) ? 0.1F : random.between(0.3F, 3), random.between(0.1F, 3)};
    const Vec2 centre = rotated({left + size.x / 2, -size.y / 2}, angle);
    world.add(random.chance(0.5F) ? wall(size, centre, angle)
                                  : wall({size.y, size.x}, centre, angle + 90));
    left += size.x * (random.chance(0.3F) ? 0.6F : 1);
  }
}

TEST_CASE("any shape slides along flush walls as along one, up to a true corner") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const float angle = seed % 3 == 0 ? 0 : random.between(0, 360);
    const float speed = seed % 7 == 0 ? 12 : 1;
    const BodyDef slider{
        random_shape(random, static_cast<ShapeKind>(seed % 5), random.between(0.3F, 3)),
        rotated({0, 2}, angle), angle + (seed % 2 == 0 ? 0 : random.between(0, 90)), 1,
        rotated({4, -random.between(3, 9)}, angle) * speed};
    World pieced;
    World whole;
    for (World* world : {&pieced, &whole}) {
      world->add(slider);
      world->add(wall({1, 8}, rotated({20, 4}, angle), angle));
    }
    add_pieced_floor(pieced, random, angle);
    whole.add(wall({80, 4}, rotated({10, -2}, angle), angle));
    const BodyId id = whole.bodies()[0];
    for (int step = 0; step < 330; ++step) {
      pieced.step();
      whole.step();
      REQUIRE_LT(length(pieced.position(id) - whole.position(id)), 2e-3F);
    }
    CHECK_LT(length(pieced.last_motion(id).actual), 1e-4F);
  }
}

TEST_CASE("a body that lands on tiles keeps its pace along them, also while it tips or spins") {
  for (std::uint64_t seed = 0; seed < 900; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const float angle = random.chance(0.5F) ? 0 : random.between(0, 360);
    const float speed = std::array{3.0F, 12.0F, 50.0F}[random.below(3)];
    const Vec2 velocity = rotated({speed, 0}, -random.between(10, 85));
    BodyDef slider{random_shape(random, static_cast<ShapeKind>(seed % 5), 1),
                   rotated({0, 1.2F}, angle), random.between(0, 360), 1, rotated(velocity, angle)};
    slider.turns = seed % 3 == 1;
    slider.angular_velocity = seed % 3 == 2 ? random.between(-200, 200) : 0;
    World world;
    const BodyId id = world.add(slider);
    for (int i = -4; i < 60; ++i) world.add(wall({1, 1}, rotated({i, -0.5F}, angle), angle));
    for (int step = 0; step < 60; ++step) {
      world.step();
      REQUIRE_LT(std::abs(rotated(world.last_motion(id).actual, -angle).x * 60 - velocity.x),
                 0.05F * speed);
    }
  }
}

TEST_CASE("any shape passes the corner of a huge wall as that of a small one") {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const BodyDef slider{random_shape(random, static_cast<ShapeKind>(seed % 5), 1),
                         {-2, 1.5F},
                         random.between(0, 360),
                         1,
                         {2, -random.between(1, 4)}};
    const int rate = std::array{1, 4, 60}[seed % 3];
    const float drift = seed % 2 == 0 ? 0 : 0.25F;
    const auto end_of = [&](float size) {
      World world({.steps_per_second = static_cast<float>(rate)});
      world.add({Box{Vec2(size)}, Vec2(-size / 2), 0, infinite_mass, {drift, 0}});
      const BodyId id = world.add(slider);
      run(world, 2 * rate);
      return world.position(id);
    };
    // Rounding can decide in which of two slow steps it leaves the top.
    CHECK_LT(length(end_of(8) - end_of(256)), 0.075F);
  }
}

TEST_CASE("a doorway between flush walls stays open, even to a crate of its exact width") {
  for (const float angle : {0.0F, 33.0F}) {
    for (const Shape& shape : {Shape(Box{}), Shape(Disk{0.5F})}) {
      World world;
      for (const float y : {-2.0F, -1.0F, 1.0F, 2.0F}) {
        for (const float x : {2.0F, 3.0F}) world.add(wall({1, 1}, rotated({x, y}, angle), angle));
      }
      const BodyId id = world.add({shape, {0, 0}, angle, 1, rotated({3, 0}, angle)});
      run(world, 100);
      CHECK_LT(length(world.position(id) - rotated({5, 0}, angle)), 5e-3F);
    }
  }
}

TEST_CASE("a body driven into a corner or between pillars rests, and leaves at once") {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const float angle = random.between(0, 360);
    World world;
    BodyDef body{Disk{0.5F}, rotated({-6, 0.05F}, angle), random.between(0, 90)};
    const float half_opening = random.between(8, 80);
    const float pillars_apart = random.between(0.7F, 0.995F);
    for (const float side : {-1.0F, 1.0F}) {
      if (seed % 2 == 0) {
        world.add({Disk{0.5F}, rotated({0, side * pillars_apart}, angle), 0, infinite_mass});
      } else {
        const float turn = angle - side * half_opening;
        world.add(wall({30, 1}, rotated({-10, side * 0.5F}, turn), turn));
        body.shape = random_shape(random, 1);
      }
    }
    body.velocity = rotated({random.between(3, 14), 0}, angle);
    const BodyId id = world.add(body);
    run(world, 500);
    const Vec2 rest = world.position(id);
    for (int step = 0; step < 20; ++step) {
      world.step();
      REQUIRE_LT(length(world.position(id) - rest), 1e-3F);
    }
    CHECK_LT(dot(rest, body.velocity), 0);
    CHECK_EQ(world.contacts().size(), 2);
    world.set_velocity(id, -body.velocity);
    world.step();
    CHECK_LT(length(world.position(id) - rest + body.velocity / 60.0F), 1e-3F);
  }
}

TEST_CASE("a fast body misses what is not on its path") {
  Random random(9);
  for (int i = 0; i < 100; ++i) {
    World world;
    const float angle = random.between(0, 360);
    for (const float side : {-1.0F, 1.0F}) {
      world.add({random_shape(random, 0.7F), rotated({random.between(1, 9), side * 0.61F}, angle),
                 random.between(0, 90), infinite_mass});
    }
    const BodyId bolt = world.add({Disk{0.1F}, {0, 0}, 0, 1, rotated({600, 0}, angle)});
    world.step();
    CHECK_LT(length(world.position(bolt) - rotated({10, 0}, angle)), 1e-4F);
    CHECK(world.events().empty());
  }
}

TEST_CASE("a push that makes a body fast does not send it through a thin wall") {
  World world;
  world.add(wall({0.01F, 9}, {5, 0}));
  const BodyId pebble = world.add({Disk{0.05F}, {2, 0}});
  const BodyId ram = world.add({Box{}, {0, 0}, 0, 1e6F, {900, 0}});
  world.step();
  CHECK_LT(length(world.position(pebble) - Vec2(4.945F, 0)), 1e-3F);
  CHECK_LT(length(world.position(ram) - Vec2(4.395F, 0)), 1e-3F);
}

TEST_CASE("a ball bounces several times in a step, and loses no distance") {
  World world;
  for (const float side : {-1.0F, 1.0F}) world.add(wall({0.02F, 900}, {side * 1.11F, 0}));
  const BodyId ball = world.add({Disk{0.1F}, {0, 0}, 0, 1, {390, 60}, 1});
  world.step();
  CHECK_LT(length(world.position(ball) - Vec2(-0.5F, 1)), 1e-4F);
  CHECK_LT(length(world.velocity(ball) - Vec2(-390, 60)), 1e-3F);
  CHECK_EQ(world.events().size(), 4);
  for (int step = 0; step < 200; ++step) {
    world.step();
    REQUIRE_LT(std::abs(world.position(ball).x), 1.001F);
  }
}

TEST_CASE("a pile on one spot parts calmly") {
  for (const ShapeKind kind : {ShapeKind::disk, ShapeKind::box, ShapeKind::polygon}) {
    for (const int count : {3, 12, 40, 150}) {
      INFO(count, " of kind ", static_cast<int>(kind));
      Random random(count);
      World world;
      for (int i = 0; i < count; ++i) {
        world.add({random_shape(random, kind, 1.4F), {0, 0}, 0, random.between(1, 20)});
      }
      for (int step = 0; step < 200; ++step) {
        world.step();
        for (const BodyId id : world.bodies()) REQUIRE_LT(length(world.last_motion(id).actual), 4);
      }
      CHECK_LT(deepest_overlap(world), 0.005F);
      for (const BodyId id : world.bodies()) {
        CHECK_LT(length(world.position(id)), 1 + 2 * std::sqrt(static_cast<float>(count)));
      }
    }
  }
}

TEST_CASE("compounds on one spot come apart") {
  for (const int side : {2, 3, 8}) {
    for (const int count : {2, 5, 12}) {
      INFO(count, " grids of ", side, " by ", side);
      Compound grid;
      for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) grid.parts.push_back({Box{Vec2(0.5F)}, Vec2(x, y) * 0.5F});
      }
      World world;
      for (int i = 0; i < count; ++i) world.add({grid, Vec2(0.01, 0.003) * static_cast<float>(i)});
      run(world, 200);
      CHECK_LT(deepest_overlap(world), 0.005F);
    }
  }
}

TEST_CASE("a body spawned deep in a block of tiles leaves by the nearest side") {
  World world;
  for (int x = -5; x <= 5; ++x) {
    for (int y = -3; y <= 0; ++y) world.add(wall({1, 1}, Vec2(x, y)));
  }
  const BodyId id = world.add({Box{{0.4F, 0.6F}}, {0.45F, -1.1F}});
  run(world, 3);
  CHECK_LT(length(world.position(id) - Vec2(0.45F, 0.8F)), 1e-3F);
}

TEST_CASE("with no room at all, a body stays in, keeps still and reports its overlap") {
  World world;
  for (const float angle : {0.0F, 90.0F, 180.0F, 270.0F}) {
    world.add(wall({1, 3}, rotated({1, 0}, angle), angle));
  }
  const BodyId id = world.add({Disk{0.7F}, {0.1F, 0}, 0, 1, {3, 1}});
  run(world, 50);
  CHECK_LT(length(world.position(id)), 0.21F);
  CHECK_LT(length(world.last_motion(id).actual), 1e-4F);
  CHECK_GE(world.stats().deepest_overlap, 0.1999F);
  CHECK_EQ(world.contacts().size(), 4);
}

}  // namespace
}  // namespace shove::test
