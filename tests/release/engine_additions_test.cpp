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

}  // namespace
}  // namespace shove
