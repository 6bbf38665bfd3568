#include <doctest/doctest.h>

#include <map>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

TEST_CASE("refiltering ends a contact, and undoing it begins another") {
  World world;
  const BodyId block = world.add(wall({1, 9}, {1, 0}));
  const BodyId crate = world.add({Box{}});
  REQUIRE_EQ(events_in(world, 3, EventType::begin).size(), 1);
  const BodyDef before = world.body(block);
  BodyDef after = before;
  SUBCASE("layers") { after.layers = 0; }
  SUBCASE("mask") { after.mask = 2; }
  SUBCASE("switch") { after.enabled = false; }
  SUBCASE("pair") { world.set_pair_rule(block, crate, {.collide = false}); }
  world.set_body(block, after);
  world.set_position(crate, {0.25F, 0});
  CHECK_EQ(events_in(world, 3, EventType::end).size(), 1);
  CHECK(world.overlaps().empty());
  CHECK_EQ(world.position(crate).x, 0.25F);
  world.set_body(block, before);
  world.set_pair_rule(crate, block, {});
  CHECK_EQ(events_in(world, 3, EventType::begin).size(), 1);
  CHECK_EQ(world.position(crate).x, 0);
}

TEST_CASE("a body that is switched off stands still until it is switched on") {
  World world;
  BodyDef def{.velocity = {60, 0}, .enabled = false};
  const BodyId id = world.add(def);
  run(world, 3);
  CHECK(world.bodies_at({0, 0}).empty());
  def.enabled = true;
  world.set_body(id, def);
  world.step();
  CHECK(world.position(id) == Vec2(1, 0));
}

TEST_CASE("no speed skips a sensor, nor does a ricochet") {
  for (const float speed : {3.0F, 47.0F, 400.0F, 5000.0F}) {
    CAPTURE(speed);
    World world;
    const BodyId wire = world.add(
        {.shape = Box{{0.01F, 9}}, .position = {2, 0}, .mass = infinite_mass, .sensor = true});
    const BodyId bolt = world.add({Disk{0.02F}, {0, 0}, 0, 1, {speed, 0}});
    const std::vector<Event> begins = events_in(world, 60, EventType::begin);
    REQUIRE_EQ(begins.size(), 1);
    CHECK(begins[0].a == wire);
    CHECK_LT(length(begins[0].point - Vec2(2, 0)), 0.05F);
    CHECK_EQ(world.position(bolt).x, doctest::Approx(speed));
  }
  World world;
  world.add({.shape = Box{{0.01F, 9}}, .position = {2, 0}, .mass = infinite_mass, .sensor = true});
  world.add(wall({1, 9}, {3.5F, 0}));
  world.add({Disk{0.1F}, {0, 0}, 0, 1, {200, 0}, 1});
  CHECK_EQ(events_in(world, 1, EventType::begin).size(), 2);
}

TEST_CASE("a break says who, where and how hard, and does not slow the breaker") {
  World world;
  const BodyId ogre = world.add({Disk{0.5F}, {0, 0}, 0, 1000, {120, 0}});
  const BodyId crate =
      world.add({.shape = Box{}, .position = {1.2F, 0}, .mass = 500, .strength = 1e5F});
  world.add({.shape = Box{{0.1F, 4}}, .position = {2, 0}, .mass = infinite_mass, .strength = 1e5F});
  const std::vector<Event> breaks = events_in(world, 1, EventType::breakage);
  REQUIRE_EQ(breaks.size(), 2);
  CHECK(breaks[0].a == crate);
  CHECK(breaks[0].b == ogre);
  CHECK_EQ(breaks[0].mass, 1000);
  CHECK_EQ(breaks[0].speed, doctest::Approx(120));
  CHECK_EQ(world.body_count(), 1);
  CHECK(world.position(ogre) == Vec2(2, 0));
  CHECK(world.contacts().empty());
}

TEST_CASE("what counts for a break is how fast the two really closed") {
  World world;
  world.add(wall({1, 9}, {5, 0}));
  BodyDef vase{.shape = Box{}, .position = {3, 0}, .mass = 10, .strength = 25};
  BodyDef pusher{Box{}, {1, 0}, 0, 1, {20, 0}};
  std::size_t expected = 0;
  SUBCASE("a long hard shove at the wall does nothing") {}
  SUBCASE("hitting the wall counts its own mass") {
    vase.velocity = {3, 0};
    pusher.velocity = {0, 0};
    expected = 1;
  }
  SUBCASE("a stalled giant does not close") {
    world.add(wall({0.2F, 1}, {2.6F, 2}));
    pusher = {Box{{1, 6}}, {2, 0}, 0, 1e4F, {5, 0}};
    world.add(pusher);
    run(world, 5);
    vase.position.x = 2.999F;
    pusher.enabled = false;
  }
  world.add(vase);
  world.add(pusher);
  CHECK_EQ(events_in(world, 120, EventType::breakage).size(), expected);
}

TEST_CASE("reports choose the events, each begin has its end, and no pose changes") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World plain = busy_world(seed);
    World quiet = busy_world(seed);
    Random random(seed);
    std::map<std::pair<BodyId, BodyId>, int> open;
    for (int step = 0; step < 120; ++step) {
      for (World* world : {&plain, &quiet}) meddle(*world, step);
      const std::vector<BodyId> ids = quiet.bodies();
      const BodyId relayered = ids[random.below(ids.size())];
      for (World* world : {&plain, &quiet}) world->set_layers(relayered, 1U << step % 2);
      for (int i = 0; i < 4; ++i) {
        const BodyId id = ids[random.below(ids.size())];
        BodyDef body = quiet.body(id);
        body.reports = static_cast<std::uint32_t>(random.below(3));
        quiet.set_body(id, body);
      }
      for (World* world : {&plain, &quiet}) world->step();
      REQUIRE_EQ(plain.hash(), quiet.hash());
      for (const Event& event : quiet.events()) {
        if (event.type > EventType::end) continue;
        int& count = open[{event.a, event.b}];
        count += event.type == EventType::begin ? 1 : -1;
        REQUIRE((count == 0 || count == 1));
      }
      std::erase_if(open, [](const auto& pair) { return pair.second == 0; });
      decltype(open) expected;
      for (const Contact& contact : quiet.contacts()) {
        const BodyDef b = quiet.body(contact.b);
        const BodyDef a = contact.a != bounds_id ? quiet.body(contact.a)
                                                 : BodyDef{.layers = all_layers, .reports = 0};
        if ((a.reports & b.layers) != 0 || (b.reports & a.layers) != 0)
          expected[{contact.a, contact.b}] = 1;
      }
      REQUIRE(open == expected);
    }
  }
}

TEST_CASE("a contact that is not reported calls nothing back") {
  World world;
  const BodyId id = world.add({.reports = 0});
  world.add({.position = {1, 0}, .reports = 2});
  const auto fail = [](const Contact&) { FAIL("it was called"); };
  world.set_callbacks(id, {fail, fail, fail});
  run(world, 3);
  CHECK_EQ(world.contacts_of(id).size(), 1);
}

}  // namespace
}  // namespace shove::test
