#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "physics/random_bodies.hpp"
#include "world/continuation.hpp"

namespace shove::test {
namespace {

std::vector<std::byte> saved_bytes(const World& world) {
  Snapshot snapshot;
  world.save(snapshot);
  return snapshot.to_bytes();
}

void check_alike(const World& a, const World& b) {
  REQUIRE_EQ(a.hash(), b.hash());
  CHECK_EQ(a.step_count(), b.step_count());
  CHECK(std::ranges::equal(a.events(), b.events()));
  CHECK(std::ranges::equal(a.contacts(), b.contacts()));
  REQUIRE(a.bodies() == b.bodies());
  for (const BodyId id : a.bodies()) {
    CHECK(a.body(id) == b.body(id));
    CHECK(a.interpolated_pose(id, 0.25F) == b.interpolated_pose(id, 0.25F));
    CHECK_EQ(a.last_motion(id).blocked, b.last_motion(id).blocked);
  }
}

TEST_CASE("a world from a snapshot's bytes answers and goes on as the first") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    World world = busy_world(seed, {}, 30);
    for (int step = 0; step < 40; ++step) {
      meddle(world, step);
      world.step();
    }
    const std::vector<std::byte> bytes = saved_bytes(world);
    World joiner;
    joiner.restore(Snapshot::from_bytes(bytes));
    detail::validate_state(joiner);
    check_alike(world, joiner);
    CHECK(saved_bytes(joiner) == bytes);
    for (int step = 40; step < 70; ++step) {
      for (World* each : {&world, &joiner}) {
        meddle(*each, step);
        each->step();
      }
    }
    check_alike(world, joiner);
    CHECK(world.add({}) == joiner.add({}));
  }
}

TEST_CASE("a snapshot with any byte changed, or cut off anywhere, is refused") {
  World world = busy_world(1, {}, 4);
  run(world, 5);
  const std::vector<std::byte> bytes = saved_bytes(world);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::vector<std::byte> damaged = bytes;
    damaged[at] ^= std::byte{1} << at % 8;
    CHECK_THROWS_AS(world.restore(Snapshot::from_bytes(damaged)), Error);
    CHECK_THROWS_AS(world.restore(Snapshot::from_bytes(std::span(bytes).first(at))), Error);
  }
  CHECK(saved_bytes(world) == bytes);
  std::vector<std::byte> later = bytes;
  later[4] = std::byte{3};
  CHECK_THROWS_WITH((void)Snapshot::from_bytes(later), doctest::Contains("version 3"));
  CHECK_THROWS_WITH((void)Snapshot{}.to_bytes(), doctest::Contains("empty"));
}

TEST_CASE("a handle still owns its body after a restore from bytes") {
  World world;
  world.remove(world.add({}));
  BodyHandle handle(world, {});
  world.restore(Snapshot::from_bytes(saved_bytes(world)));
  handle.reset();
  CHECK_EQ(world.body_count(), 0);
}

/// Walls of every shape, some of which break, with room for a few busy bodies in the middle.
World walled_world(std::uint64_t seed, int side) {
  Random random(seed);
  World world({.bounds = Aabb{Vec2(-40), Vec2(7)}});
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    world.add({.shape = random_shape(random, 1),
               .position = Vec2(6) - Vec2(i % side, row) * 2.0F,
               .mass = infinite_mass,
               .strength = i % 3 == 0 ? 20 : unbreakable});
    if (i % 40 == 0 && i < 600) world.add(random_body(random, 6));
  }
  return world;
}

void change_walls(World& world, int step) {
  meddle(world, step);
  Random random(77 + step);
  const std::vector<BodyId> ids = world.bodies();
  const BodyId a = ids[random.below(ids.size())];
  const BodyId b = ids[random.below(ids.size())];
  if (step % 5 == 0 && !world.body(a).attach)
    world.set_body(a, {random_shape(random, 1), random.point(6), 0, infinite_mass});
  if (step % 7 == 0 && a != b) world.set_pair_rule(a, b, {.collide = false});
  if (step % 3 == 0) world.set_velocity(b, {0, 0});
  if (step == 70) world.shift_origin({1, 0});
}

TEST_CASE("snapshots that share walls restore in any order, and into any world") {
  for (const int side : {12, 30}) {
    CAPTURE(side);
    constexpr int steps = 90;
    World world = walled_world(side, side);
    World plain = walled_world(side, side);
    std::vector<Snapshot> past(steps);
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step) {
      world.save(past[step]);
      for (World* each : {&world, &plain}) {
        change_walls(*each, step);
        each->step();
      }
      hashes.push_back(plain.hash());
    }
    Random random(3);
    World other;
    for (int round = 0; round < 30; ++round) {
      World& target = round % 5 == 4 ? other : world;
      const int from = static_cast<int>(random.below(steps - 6));
      target.restore(round % 10 == 7 ? Snapshot::from_bytes(past[from].to_bytes()) : past[from]);
      detail::validate_state(target);
      for (int step = from; step < from + 6; ++step) {
        change_walls(target, step);
        target.step();
        REQUIRE_EQ(target.hash(), hashes[step]);
        if (step % 2 == 0) target.save(past[step + 1]);
      }
      detail::validate_state(target);
    }
  }
}

TEST_CASE("a snapshot holds what can move, however many walls are dug out") {
  World world;
  std::vector<BodyId> tiles;
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column)
      tiles.push_back(world.add(wall({1, 1}, Vec2(column, -row))));
  }
  world.add({.position = {0, 1}, .velocity = {60, -1}});
  Snapshot first;
  world.save(first);
  Snapshot last;
  std::size_t most = 0;
  for (int step = 0; step < 90; ++step) {
    for (int i = 0; i < 30; ++i) {
      world.remove(tiles.back());
      tiles.pop_back();
    }
    world.step();
    world.save(last);
    most = std::max(most, last.bytes());
  }
  CHECK(first.bytes() < detail::state_bytes(world) / 50);
  CHECK(most < detail::state_bytes(world) / 6);
  for (const auto& [snapshot, count] : {std::pair{first, 10001}, {last, 7301}}) {
    world.restore(snapshot);
    detail::validate_state(world);
    CHECK_EQ(world.bodies_in({{-9, -200}, {200, 9}}).size(), count);
  }
}

}  // namespace
}  // namespace shove::test
