#include <doctest/doctest.h>

#include "bench/shove_engine.hpp"
#include "physics/random_bodies.hpp"

// Islands too large to solve exactly.

namespace shove::test {
namespace {

/// Walkers of mass 1 that come down a corridor at x = 0, in `columns` of ten.
void fill_corridor(World& world, Random& random, int columns) {
  for (const float y : {-0.5F, 11.5F}) world.add(wall({900, 1}, {0, y}));
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < 10; ++row) {
      const Vec2 place = Vec2(2, 0.55F) + Vec2(column, row) * 1.1F + random.point(0.03F);
      world.add({Disk{random.between(0.4F, 0.5F)}, place, 0, 1, {-3, 0}});
    }
  }
}

TEST_CASE("mass counts in a crowd that leans on walls") {
  for (const int columns : {12, 40}) {
    CAPTURE(columns);
    Random random(columns);
    const auto walkers = static_cast<float>(10 * columns);
    for (const float mass : {2e4F, 1e6F}) {
      CAPTURE(mass);
      World world;
      fill_corridor(world, random, columns);
      const BodyId boss = world.add({Box{{1, 10.9F}}, {0, 5.5F}, 0, mass});
      run(world, 300);
      // With all of them behind it from the start, it would go at their mass-weighted speed.
      CHECK_LT(-world.position(boss).x, 1.2F * 15 * walkers / (mass + walkers));
    }
    World world;
    fill_corridor(world, random, columns);
    const BodyId plough = world.add({Box{{1, 10.9F}}, {0, 5.5F}, 0, infinite_mass, {2, 0}});
    CHECK(events_in(world, 300, EventType::crush).empty());
    CHECK_EQ(world.position(plough).x, doctest::Approx(10).epsilon(1e-3));
  }
}

TEST_CASE("an infinite ogre walks through a siege at its full speed") {
  const bench::Workload workload = bench::make_workload("siege", 600);
  bench::ShoveEngine engine(workload, {});
  const BodyId ogre = engine.world.add({Disk{1}, {-20, 0.3F}, 0, infinite_mass});
  for (int step = 0; step < 700; ++step) {
    workload.drive(engine, step);
    if (step == 100) engine.world.set_velocity(ogre, {3, 0});
    engine.step();
  }
  CHECK_EQ(engine.world.position(ogre).x, doctest::Approx(10).epsilon(1e-3));
}

TEST_CASE("a packed crowd stops a ram of any mass, and does not throw it back") {
  for (const float mass : {1e3F, 1e6F, infinite_mass}) {
    CAPTURE(mass);
    bench::Workload workload = bench::make_workload("ram", 250);
    workload.bodies[0].mass = mass;
    bench::ShoveEngine engine(workload, {});
    run(engine.world, 600);
    const float stopped_at = engine.position(0).x;
    // The bodies' area alone fills 12.2 units of the corridor, and the blade is 1 thick.
    CHECK_LT(stopped_at, -12.7F);
    CHECK_GT(stopped_at, -18);
    run(engine.world, 200);
    CHECK_LT(std::abs(engine.position(0).x - stopped_at), 0.4F);
    CHECK_LT(deepest_overlap(engine.world), 0.15F);
  }
}

TEST_CASE("a swarm of mixed masses stays firm") {
  const bench::Workload workload = bench::make_workload("swarm", 600);
  bench::ShoveEngine engine(workload, {});
  for (int step = 0; step < 600; ++step) {
    workload.drive(engine, step);
    engine.step();
    REQUIRE_LT(engine.world.stats().deepest_overlap, 0.1F);  // A fifth of the smallest width.
  }
}

TEST_CASE(
    "a great crowd gives the same bits on any threads and "
    "vectors") {
  bench::Workload workload = bench::make_workload("siege", 12000);
  for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
    workload.bodies[i].position *= 0.78F;
    workload.bodies[i].friction = i % 3 == 0 ? 0.3F : 0;
  }
  bench::ShoveEngine engine(workload, {});
  engine.step();
  REQUIRE_GT(engine.world.stats().tested_pairs, 20000);
  CHECK_EQ(hash_after(workload, 6, {.threads = 3}), hash_after(workload, 6, {.simd = false}));
}

TEST_CASE("a jam does not slow a walker that touches nothing") {
  World world;
  for (const float side : {-1.0F, 1.0F})
    world.add(wall({30, 1}, rotated({0, side * 0.9F}, side), side));
  world.add({Disk{0.45F}, {2, 0}, 0, 1e6F, {-40, 0}});
  world.add({.shape = Disk{0.1F}, .position = {0, 0}});
  const BodyId walker = world.add({Disk{0.1F}, {12, 0}, 0, 1, {3, 0}});
  world.add({.shape = Disk{20}, .velocity = {0.1F, 0}, .sensor = true});
  World empty;
  const BodyId alone = empty.add(world.body(walker));
  for (int step = 0; step < 60; ++step) {
    world.step();
    empty.step();
    REQUIRE(world.position(walker) == empty.position(alone));
  }
}

}  // namespace
}  // namespace shove::test
