// What shove::physics has gained since its first release, called as a game does.

#include <doctest/doctest.h>
#include <shove/shove.hpp>

namespace shove {
namespace {

TEST_CASE("events and callbacks say when in the step two bodies met") {
  World world;
  const BodyId bolt = world.add({.velocity = {240, 0}});
  world.add({.position = {2, 0}, .mass = infinite_mass});
  float heard = 0;
  world.set_callbacks(bolt,
                      {.on_begin = [&](const Contact& contact) { heard = contact.fraction; }});
  world.step();
  CHECK(world.events().front().fraction == doctest::Approx(0.25));
  CHECK(heard == doctest::Approx(0.25));
}

TEST_CASE("a contact and a trace say how hard two bodies press") {
  World world;
  const BodyId wall = world.add({Box{}, {1, 0}, 0, infinite_mass});
  const BodyId ogre = world.add({.mass = 100, .velocity = {6, 0}});
  Trace trace;
  world.step(trace);
  CHECK(world.contacts().front().load == doctest::Approx(10));
  const TraceLoad& pressed = trace.loads.at(0);
  CHECK((pressed.a == wall && pressed.b == ogre && !pressed.link && pressed.friction == 0));
  CHECK(pressed.load == world.contacts().front().load);
  CHECK((trace.pairs.at(0).share_a == 0 && trace.pairs.at(0).share_b == 1));
  CHECK((trace.pushes.at(0).load == 0 && !trace.pushes.at(0).carried));
  CHECK((trace.bodies.at(0).island != 0 && trace.bodies.at(1).island == 0));
  CHECK(trace.bodies.at(0).turn_room.x > 360);
}

TEST_CASE("contacts and events compare by what the first release had") {
  Contact compared{.depth = 1};
  std::tie(compared.fraction, compared.load) = std::pair(0.5F, 9.0F);
  CHECK(compared == Contact{.depth = 1});
  CHECK(compared != Contact{});
  CHECK(Event{.fraction = 0.5F} == Event{});
}

TEST_CASE("a frame's questions") {
  World world;
  const BodyId hero = world.add({.user = 7, .reports = 0});
  const BodyId crate = world.add({.position = {1, 0}});
  CHECK(world.nearest({-2, 0}, 9) ==
        Nearby{.body = hero, .user = 7, .distance = 1.5F, .point = {-0.5F, 0}});
  world.step();
  CHECK(world.contacts_of(crate).at(0).b == hero);
}

TEST_CASE("a world says why two bodies would not meet") {
  World world;
  const BodyId wall = world.add({.mass = infinite_mass});
  const BodyId trap = world.add({.sensor = true});
  const BodyId friendly = world.add({});
  world.set_pair_rule(wall, friendly, {false});
  CHECK(world.pair_role(wall, world.add({})) == PairRole::solid);
  CHECK(world.pair_role(wall, trap) == PairRole::sensor);
  CHECK(world.pair_role(wall, world.add({.enabled = false})) == PairRole::switched_off);
  CHECK(world.pair_role(wall, world.add({.layers = 0})) == PairRole::layers);
  CHECK(world.pair_role(wall, friendly) == PairRole::rule);
  CHECK(world.pair_role(trap, world.add({.sensor = true})) == PairRole::two_sensors);
  CHECK(world.pair_role(wall, world.add({.hinge = Hinge{}})) == PairRole::door_frame);
}

}  // namespace
}  // namespace shove
