#include <doctest/doctest.h>

#include <map>
#include <set>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

using IdPair = std::pair<BodyId, BodyId>;

TEST_CASE("a contact tells what was found before solving, and what remains") {
  World world;
  const BodyId a = world.add({.shape = Box{{2, 2}}, .mass = infinite_mass, .user = 5});
  const BodyId b = world.add({.shape = Box{{2, 2}}, .position = {1.5F, 1}, .user = 6});
  world.step();
  REQUIRE_EQ(world.contacts().size(), 1);
  CHECK(world.contacts()[0] ==
        Contact{a, b, 5, 6, {1, 0.5F}, {1, 0}, {0.5F, 0}, {{0.5F, 0}, {1, 1}}, 0, 0, 0.5F});
}

TEST_CASE("a contact's rectangle follows its bodies into a push, and to rest") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world({.solver = solver});
    world.add(wall({2, 2}, {0, 0}));
    const BodyId id = world.add({.shape = Box{{2, 2}}, .position = {2, 1}, .velocity = {-15, 0}});
    run(world, 3);
    CHECK(world.contacts()[0].box_overlap == Aabb{{0.75F, 0}, {1, 1}});
    world.set_velocity(id, {0, 0});
    run(world, 3);
    CHECK_EQ(world.stats().awake_bodies, 0);
    CHECK(world.contacts()[0].box_overlap == Aabb{{1, 0}, {1, 1}});
  }
}

TEST_CASE("a contact outlasts a small gap, and ends past it") {
  World world({.bounds = Aabb{{-0.5F, -9}, {9, 9}}});
  const BodyId id = world.add({});
  world.step();
  REQUIRE_EQ(world.events().size(), 1);
  CHECK(world.events()[0].a == bounds_id);
  world.set_position(id, {0.015F, 0});
  world.step();
  CHECK(world.events().empty());
  world.set_position(id, {0.025F, 0});
  world.step();
  REQUIRE_EQ(world.events().size(), 1);
  CHECK(world.events()[0].type == EventType::end);
}

TEST_CASE("callbacks run on both bodies, each seeing itself as a") {
  World world;
  std::string calls;
  for (const float x : {0.0F, 0.9F}) {
    const BodyId id = world.add({.position = {x, 0}});
    const auto note = [&calls, &world, id, x](char letter) {
      return [&calls, &world, id, x, letter](const Contact& contact) {
        CHECK(contact.a == id);
        CHECK_EQ(contact.normal.x, x == 0 ? 1 : -1);
        CHECK_THROWS_AS(world.step(), Error);
        calls += letter;
      };
    };
    world.set_callbacks(id, {note('b'), note('s'), note('e')});
  }
  run(world, 3);
  world.remove(world.bodies()[0]);
  run(world, 2);
  CHECK_EQ(calls, "bbsssse");
}

/// Adds, removes and moves bodies from inside their own callbacks, and keeps the books.
struct Mayhem {
  explicit Mayhem(std::uint64_t seed, Solver solver) : random(seed), world({.solver = solver}) {
    for (int i = 0; i < 40; ++i) spawn();
  }

  void spawn() {
    const BodyId id = world.add(random_body(random, 5));
    const auto tally = [this](int change) {
      return [this, change](const Contact& contact) {
        REQUIRE(world.contains(contact.a));
        const int open = heard[{contact.a, contact.b}] += change;
        REQUIRE_EQ(open, change < 0 ? 0 : 1);
        interfere(contact);
      };
    };
    world.set_callbacks(id, {tally(1), tally(0), tally(-1)});
  }

  void interfere(const Contact& contact) {
    const std::vector<BodyId> ids = world.bodies();
    const BodyId any = ids[random.below(ids.size())];
    const std::size_t deed = random.below(150);
    if (deed < 3 && ids.size() > 10)
      world.remove(deed == 0 ? contact.a : deed == 1 ? contact.b : any);
    if (deed >= 3 && deed < 7 && ids.size() < 60) spawn();
    if (deed == 7) world.set_position(any, random.point(5));
    if (deed == 8) world.set_body(any, random_body(random, 5));
    if (deed == 9) world.set_velocity(any, {0, 0});
  }

  void step() {
    world.step();
    for (const Event& event : world.events()) {
      if (event.type == EventType::begin) REQUIRE(live.insert({event.a, event.b}).second);
      if (event.type == EventType::end) REQUIRE_EQ(live.erase({event.a, event.b}), 1);
      begins += event.type == EventType::begin ? 1 : 0;
    }
  }

  Random random;
  World world;
  std::set<IdPair> live;
  std::map<IdPair, int> heard;
  int begins = 0;
};

TEST_CASE("every begin has exactly one end, whatever callbacks do") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Mayhem mayhem(seed, seed % 4 == 0 ? Solver::pairwise : Solver::robust);
    for (int step = 0; step < 150; ++step) {
      Settings settings = mayhem.world.settings();
      settings.events = step < 70 || step > 75;
      mayhem.world.set_settings(settings);
      mayhem.step();
    }
    for (const BodyId id : mayhem.world.bodies()) mayhem.world.remove(id);
    mayhem.step();
    CHECK_GT(mayhem.begins, 50);
    CHECK(mayhem.live.empty());
  }
}

TEST_CASE("the contacts are the pairs that touch, by brute force") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world = busy_world(5, {.solver = solver}, 40);
    for (int step = 0; step < 100; ++step) {
      meddle(world, step);
      world.step();
      std::set<IdPair> contacts;
      std::set<IdPair> overlapping;
      for (const Contact& contact : world.contacts()) contacts.insert({contact.a, contact.b});
      for (const Overlap& overlap : world.overlaps()) overlapping.insert({overlap.a, overlap.b});
      for (const BodyId id_a : world.bodies()) {
        for (const BodyId id_b : world.bodies()) {
          const BodyDef a = world.body(id_a);
          const BodyDef b = world.body(id_b);
          if (id_a >= id_b || (a.mass == infinite_mass && b.mass == infinite_mass)) continue;
          const float distance = separation(a.shape, a.pose(), b.shape, b.pose()).distance;
          const PairRole role = world.pair_role(id_a, id_b);
          const bool meet = role == PairRole::solid || role == PairRole::sensor;
          if (distance < 0 && meet) CHECK(contacts.contains({id_a, id_b}));
          if (std::abs(distance) > 1e-5F)
            CHECK_EQ(overlapping.contains({id_a, id_b}), distance < 0 && role == PairRole::solid);
        }
      }
    }
  }
}

}  // namespace
}  // namespace shove::test
