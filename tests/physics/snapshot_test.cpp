#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "physics/random_bodies.hpp"
#include "support/identical.hpp"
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
  CHECK(identical(a.events(), b.events()));
  CHECK(identical(a.contacts(), b.contacts()));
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

}  // namespace
}  // namespace shove::test
