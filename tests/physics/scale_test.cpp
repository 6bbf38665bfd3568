#include <doctest/doctest.h>

#include "bench/shove_engine.hpp"
#include "physics/random_bodies.hpp"

// Costs are checked by counts of work, never by time.

namespace shove::test {
namespace {

struct Work {
  double pairs = 0;
  double awake = 0;
};

Work work_in(const std::string& name, std::size_t bodies) {
  const bench::Workload workload = bench::make_workload(name, bodies);
  bench::ShoveEngine engine(workload, {});
  auto drive = workload.drive;
  Work work;
  for (int step = 0; step < 60; ++step) {
    drive(engine, step);
    engine.step();
    if (step < 2) continue;
    work.pairs += static_cast<double>(engine.world.stats().tested_pairs);
    work.awake += static_cast<double>(engine.world.stats().awake_bodies);
  }
  return work;
}

TEST_CASE("the pairs tested grow with the bodies, not with their square") {
  for (const std::string& name : bench::awkward_workload_names()) {
    CAPTURE(name);
    const Work small = work_in(name, 800);
    const Work large = work_in(name, 3200);
    CHECK_GT(small.pairs, 0);
    CHECK_LT(large.pairs, 6 * small.pairs);
    CHECK_LT(large.awake, 6 * small.awake);
  }
}

TEST_CASE("rooms in which nothing moves add no work") {
  const Work one_room = work_in("asleep", 40);
  const Work fifty_rooms = work_in("asleep", 2000);
  CHECK_GT(one_room.awake, 0);
  CHECK_LT(fifty_rooms.awake, 1.5 * one_room.awake);
}

TEST_CASE("a very fast body stays in its room, and changes no bit in the others") {
  for (const float mass : {0.1F, 1e5F, infinite_mass}) {
    CAPTURE(mass);
    const bench::Workload workload = bench::make_workload("dungeon", 2000);
    const int steps = mass < 1 ? 90 : 25;
    bench::ShoveEngine quiet(workload, {});
    bench::ShoveEngine shot(workload, {});
    const BodyId bullet = shot.world.add({Disk{0.1F}, {-5.85F, -5.85F}, 0, mass});
    auto drive_quiet = workload.drive;
    auto drive_shot = workload.drive;
    float travelled = 0;
    for (int step = 0; step < steps; ++step) {
      drive_quiet(quiet, step);
      drive_shot(shot, step);
      shot.world.set_velocity(bullet, rotated({6000, 0}, 37.0F * static_cast<float>(step)));
      quiet.step();
      shot.step();
      const Vec2 place = shot.world.position(bullet);
      REQUIRE_LT(std::max(std::abs(place.x), std::abs(place.y)), 5.902F);
      REQUIRE_LT(shot.world.stats().tested_pairs, quiet.world.stats().tested_pairs + 5000);
      // A heavy one sweeps so many along that they count as a crowd.
      if (mass < 1) REQUIRE_LT(shot.world.stats().deepest_overlap, 0.002F);
      travelled += length(shot.world.last_motion(bullet).actual);
    }
    CHECK_GT(travelled, steps);
    // Those that it may reach can be woken, or solved in another order, which changes last bits.
    std::size_t compared = 0;
    for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
      if (length(workload.bodies[i].position) < 80) continue;
      REQUIRE(shot.position(i) == quiet.position(i));
      ++compared;
    }
    CHECK_GT(compared, 0);
  }
}

TEST_CASE("a very fast heavy body does not make a horde pair with itself") {
  for (const float speed : {180.0F, 6000.0F, 60000.0F}) {
    CAPTURE(speed);
    const bench::Workload workload = bench::make_workload("horde", 2000);
    bench::ShoveEngine engine(workload, {});
    const BodyId bullet = engine.world.add({Disk{0.1F}, {1.2F, 1.2F}, 0, infinite_mass});
    auto drive = workload.drive;
    for (int step = 0; step < 40; ++step) {
      drive(engine, step);
      engine.world.set_velocity(bullet, rotated({speed, 0}, 37.0F * static_cast<float>(step)));
      engine.step();
      REQUIRE_LT(engine.world.stats().tested_pairs, 10 * workload.bodies.size());
    }
  }
}

TEST_CASE("a very fast body slides its whole way along a floor of many tiles") {
  for (const Shape& shape : {Shape(Disk{0.1F}), Shape(Box{{0.2F, 0.2F}})}) {
    World world;
    for (int i = -5; i < 400; ++i) world.add(wall({1, 1}, {i, -0.5F}));
    const BodyId body = world.add({.shape = shape, .position = {0, 1}, .velocity = {6000, -600}});
    for (int step = 1; step <= 3; ++step) {
      world.step();
      CHECK_EQ(world.position(body).x, doctest::Approx(100.0 * step).epsilon(1e-4));
      CHECK_EQ(world.position(body).y, doctest::Approx(0.1).epsilon(1e-3));
    }
  }
}

}  // namespace
}  // namespace shove::test
