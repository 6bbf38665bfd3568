#include <doctest/doctest.h>

#include <algorithm>

#include "bench/shove_engine.hpp"
#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

void require_same(const World& a, const World& b) {
  REQUIRE_EQ(a.hash(), b.hash());
  REQUIRE(std::ranges::equal(a.events(), b.events()));
  REQUIRE(std::ranges::equal(a.contacts(), b.contacts()));
}

void play(World& world, int step) {
  meddle(world, step);
  world.step();
}

TEST_CASE("the broad phase, vector width, thread count and tracing change no bit") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    const Solver solver = seed == 0 ? Solver::pairwise : Solver::robust;
    const int count = seed == 1 ? 200 : 50;
    World plain = busy_world(seed, {.solver = solver}, count);
    World traced = busy_world(seed, {.solver = solver}, count);
    std::vector<World> others;
    for (const Settings& settings :
         {Settings{.solver = solver, .broad_phase = BroadPhase::brute_force},
          Settings{.solver = solver, .threads = 3, .simd = false}}) {
      others.push_back(busy_world(seed, settings, count));
    }
    Trace trace;
    for (int step = 0; step < 80; ++step) {
      CAPTURE(step);
      play(plain, step);
      meddle(traced, step);
      traced.step(trace);
      require_same(plain, traced);
      for (World& other : others) {
        play(other, step);
        require_same(plain, other);
      }
    }
  }
}

TEST_CASE("the workloads give one hash with and without vectors, on 1, 2 and 4 threads") {
  for (const std::string& name : bench::workload_names()) {
    CAPTURE(name);
    const bench::Workload workload = bench::make_workload(name, 1500);
    const std::uint64_t hash = hash_after(workload, 100, {.simd = false});
    for (const int threads : {1, 2, 4})
      CHECK_EQ(hash_after(workload, 100, {.threads = threads}), hash);
  }
}

TEST_CASE("the sweep equals brute force with sizes and distances far apart") {
  const auto make = [](BroadPhase broad_phase) {
    Random random(11);
    World world({.broad_phase = broad_phase});
    for (int i = 0; i < 300; ++i) {
      const float size = std::ldexp(1.0F, static_cast<int>(random.below(12)) - 6);
      BodyDef body{random_shape(random, size), random.point(8 * size), random.between(0, 90)};
      if (i % 2 == 0) body.position += Vec2(3000, -2000);
      body.velocity = random.heading(size * (i % 50 == 0 ? 600.0F : 6.0F));
      world.add(body);
    }
    return world;
  };
  World sweep = make(BroadPhase::sweep);
  World brute = make(BroadPhase::brute_force);
  for (int step = 0; step < 30; ++step) {
    sweep.step();
    brute.step();
    require_same(sweep, brute);
  }
}

TEST_CASE("a restore from every step of a busy scene reproduces the run") {
  constexpr int steps = 60;
  World world = busy_world(21);
  std::vector<Snapshot> snapshots(steps);
  std::vector<std::uint64_t> hashes;
  std::vector<std::vector<Event>> events;
  for (int step = 0; step < steps; ++step) {
    world.save(snapshots[step]);
    play(world, step);
    hashes.push_back(world.hash());
    events.emplace_back(world.events().begin(), world.events().end());
  }
  World other;
  for (int from = 0; from < steps; ++from) {
    World& restored = from % 2 == 0 ? world : other;
    restored.restore(snapshots[from]);
    for (int step = from; step < steps; ++step) {
      play(restored, step);
      REQUIRE_EQ(restored.hash(), hashes[step]);
      REQUIRE(std::ranges::equal(restored.events(), events[step]));
    }
  }
}

TEST_CASE("saving again does not change a copy of the snapshot") {
  World world = busy_world(2);
  Snapshot snapshot;
  world.save(snapshot);
  const Snapshot copy = snapshot;
  const std::uint64_t hash = world.hash();
  world.step();
  world.save(snapshot);
  world.restore(copy);
  CHECK_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace shove::test
