#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "bench/shove_engine.hpp"
#include "physics/random_bodies.hpp"

// No count of bodies may change the kind of result.

namespace shove::test {
namespace {

constexpr float core = 0.125F;

/// In a spiral round the origin, with that much area for each.
std::vector<BodyId> add_spiral(World& world, int count, float spacing, BodyDef body) {
  std::vector<BodyId> ids;
  for (int n = 1; n <= count; ++n) {
    const auto place = static_cast<float>(n);
    body.position = rotated({spacing * std::sqrt(place), 0}, 137.5F * place);
    ids.push_back(world.add(body));
  }
  return ids;
}

void head_for(World& world, const std::vector<BodyId>& ids, Vec2 goal, float speed) {
  for (const BodyId id : ids) {
    const Vec2 way = goal - world.position(id);
    world.set_velocity(id, way * (speed / std::max(length(way), 0.1F)));
  }
}

float fastest_of(const World& world, const std::vector<BodyId>& ids) {
  float fastest = 0;
  for (const BodyId id : ids)
    fastest = std::max(fastest, 60 * length(world.last_motion(id).actual));
  return fastest;
}

TEST_CASE("an infinite mass walks through a brawl of any count from 10 to 400") {
  for (int count = 10; count <= 400; ++count) {
    CAPTURE(count);
    World world;
    const std::vector<BodyId> ids =
        add_spiral(world, count, 0.65F,
                   {.shape = Box{{0.7F, 0.7F}}, .mass = 20, .turns = true, .friction = 0.4F});
    const float start = -0.65F * std::sqrt(static_cast<float>(count)) - 2.1F;
    const BodyId boss = world.add({Disk{1.5F}, {start, 0.13F}, 0, infinite_mass, {6, 0}});
    for (int step = 0; step < 70; ++step) {
      head_for(world, ids, {0, 0}, 3);
      world.step();
      REQUIRE(std::ranges::count(world.events(), EventType::crush, &Event::type) == 0);
      if (step % 10 == 9) REQUIRE_LE(deepest_overlap(world), 0.7F * (count < 50 ? 0.01F : core));
    }
    REQUIRE_EQ(world.position(boss).x - start, doctest::Approx(7).epsilon(0.02));
  }
}

TEST_CASE("a charge or a dash through idle units keeps to their cores") {
  for (const char* name : {"charge", "dash"}) {
    CAPTURE(name);
    const bench::Workload workload = bench::make_workload(name, 300);
    bench::ShoveEngine engine(workload, {});
    for (int step = 0; step < 200; ++step) {
      workload.drive(engine, step);
      engine.step();
      REQUIRE_LE(deepest_overlap(engine.world), 0.8F * core);
    }
  }
}

TEST_CASE("a blade that sweeps loose crates over an open floor crushes none") {
  World world;
  add_spiral(world, 200, 0.65F,
             {.shape = Box{{0.7F, 0.7F}}, .mass = 20, .turns = true, .friction = 0.4F});
  const BodyId blade = world.add({Box{{0.5F, 20}}, {-11, 0.13F}, 0, infinite_mass, {5, 0}});
  CHECK(events_in(world, 420, EventType::crush).empty());
  CHECK_EQ(world.position(blade).x, doctest::Approx(24).epsilon(0.01));
}

TEST_CASE("turning compounds that walk to one point calm down") {
  World world;
  const Compound cross{{{Box{{0.7F, 0.25F}}}, {Box{{0.25F, 0.7F}}}}};
  const std::vector<BodyId> ids =
      add_spiral(world, 150, 0.55F, {.shape = cross, .mass = 20, .turns = true});
  float travel = 0;
  for (int step = 0; step < 900; ++step) {
    head_for(world, ids, {0, 0}, 3);
    world.step();
    if (step % 10 == 0) REQUIRE_LE(deepest_overlap(world), 0.25F * core);
    for (const BodyId id : ids) travel += step < 840 ? 0 : length(world.last_motion(id).actual);
  }
  CHECK_LT(travel / 150, 0.05F * 3);
}

TEST_CASE("a mixed crowd in a dead end comes to rest, and stays so") {
  const bench::Workload workload = bench::make_workload("dead-end", 1000);
  bench::ShoveEngine engine(workload, {});
  run(engine.world, 3600);
  const std::vector<BodyId> ids = engine.world.bodies();
  for (int step = 0; step < 1800; ++step) {
    engine.step();
    REQUIRE_LE(fastest_of(engine.world, ids), 6);
  }
}

/// Left of a gap of 3 in a wall at x = 0.
std::vector<BodyId> add_units_at_a_gap(World& world, int count, BodyDef unit) {
  for (const float side : {-1.0F, 1.0F}) world.add(wall({2, 18.5F}, {0, side * 10.75F}));
  std::vector<BodyId> ids;
  for (int i = 0; i < count; ++i) {
    const int column = i / 15;
    unit.position = Vec2(-3, -9.375F) + Vec2(-column, i % 15) * 1.25F;
    ids.push_back(world.add(unit));
  }
  return ids;
}

TEST_CASE("units that may not push each other never go faster than they were told") {
  World world;
  const std::vector<BodyId> ids =
      add_units_at_a_gap(world, 200, {.shape = Disk{0.4F}, .pushed_by = 0});
  for (int step = 0; step < 900; ++step) {
    for (const BodyId id : ids)
      head_for(world, {id}, world.position(id).x < 1 ? Vec2(2, 0) : Vec2(1e3F, 0), 4);
    world.step();
    REQUIRE_LE(fastest_of(world, ids), 4.4F);
  }
}

TEST_CASE("soft units do not queue behind idle ones") {
  const auto steps_to_pass = [](int count, float softness) {
    World world;
    std::vector<BodyId> ids =
        add_units_at_a_gap(world, count, {.shape = Disk{0.4F}, .softness = softness});
    int steps = 0;
    for (; !ids.empty() && steps < 20000; ++steps) {
      head_for(world, ids, {4, 0}, 4);
      // Each stops just past the gap, in the way of the rest.
      std::erase_if(ids, [&](BodyId id) {
        if (world.position(id).x > 2) world.set_velocity(id, {0, 0});
        return world.position(id).x > 2;
      });
      world.step();
    }
    return steps;
  };
  for (const int count : {200, 500})
    CHECK_LT(steps_to_pass(count, 0.3F), 1.2 * steps_to_pass(count, 0));
}

TEST_CASE("a far sensor that comes and goes changes no bit, though it takes freed ids") {
  const auto positions = [](bool with_sensor) {
    World world;
    std::vector<BodyId> ids;
    BodyId sensor;
    for (int step = 0; step < 900; ++step) {
      if (with_sensor && step % 10 == 0)
        sensor = world.add({.position = {500, 500}, .sensor = true});
      if (with_sensor && step % 10 == 4) world.remove(sensor);
      if (step % 3 == 0)
        ids.push_back(world.add({Disk{0.4F}, rotated({9, 0}, 47.0F * static_cast<float>(step))}));
      if (step % 10 == 9) {
        world.remove(ids[ids.size() / 2]);
        ids.erase(ids.begin() + std::ssize(ids) / 2);
      }
      head_for(world, ids, {0, 0}, 3);
      world.step();
    }
    std::vector<Vec2> places(ids.size());
    std::ranges::transform(ids, places.begin(), [&](BodyId id) { return world.position(id); });
    return places;
  };
  CHECK(positions(false) == positions(true));
}

TEST_CASE("a pile spreads out inside its walls, and goes on alike from a snapshot") {
  for (const int count : {24, 25, 26, 1000}) {
    CAPTURE(count);
    const float half = 0.7F * std::sqrt(static_cast<float>(count));
    World world({.bounds = Aabb{{-1, -half}, {2 * half, half}}});
    for (int i = 0; i < count; ++i) world.add({Disk{0.5F}});
    CHECK_EQ(world.overlaps().size(), count * (count - 1) / 2);
    run(world, 3);
    Snapshot snapshot;
    world.save(snapshot);
    World twin;
    twin.restore(Snapshot::from_bytes(snapshot.to_bytes()));
    for (int step = 0; step < 600; ++step) {
      world.step();
      REQUIRE_LT(world.stats().tested_pairs, 60 * count);
      if (step >= 60) continue;
      twin.step();
      REQUIRE_EQ(twin.hash(), world.hash());
    }
    CHECK_LE(deepest_overlap(world), core);
    for (const BodyId id : world.bodies()) REQUIRE_GT(world.position(id).x, -0.51F);
  }
}

TEST_CASE("bodies whose masks leave each other out cost no pairs, and can be saved") {
  const bench::Workload workload = bench::make_workload("ghosts", 3000);
  bench::ShoveEngine engine(workload, {});

  for (int step = 0; step < workload.steps; ++step) {
    workload.drive(engine, step);
    const Vec2 before = engine.position(0);
    engine.step();
    // They do not meet each other, so they are no pile that would scatter the hero.
    REQUIRE_LT(length(engine.position(0) - before), 0.2F);
  }
  CHECK_GT(engine.world.contacts().size(), 500);
  CHECK_LE(engine.world.stats().tested_pairs, 3000);
  Snapshot snapshot;
  engine.world.save(snapshot);
  World twin;
  twin.restore(Snapshot::from_bytes(snapshot.to_bytes()));
  CHECK(std::ranges::equal(twin.contacts(), engine.world.contacts()));
}

TEST_CASE("a link holds when its bodies are fast, and in a crowd") {
  for (const int walkers : {0, 300}) {
    CAPTURE(walkers);
    World world;
    const std::vector<BodyId> crowd =
        add_spiral(world, walkers, 0.55F, {.shape = Disk{0.4F}, .mass = 50});
    const BodyId post = world.add({Disk{0.3F}, {-12, 0}, 0, infinite_mass});
    const BodyId dog = world.add({Disk{0.3F}, {-11, 0}});
    world.set_pair_rule(post, dog, {.max_distance = 2});
    Random random(1);
    for (int step = 0; step < 400; ++step) {
      head_for(world, crowd, {-30, 0}, 3);
      world.set_velocity(dog, random.heading(random.between(0, 200)));
      world.step();
      REQUIRE_LE(length(world.position(dog) - world.position(post)), 2 * 1.05F);
    }
  }
}

}  // namespace
}  // namespace shove::test
