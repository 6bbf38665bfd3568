#include <stdexcept>
#include <string>

#include <doctest/doctest.h>
#include <shove/shove.hpp>

namespace shove {
namespace {

TEST_CASE("callbacks that throw cost no other call, and the first exception comes out") {
  World world;
  const BodyId floor = world.add({.shape = Box{{20, 1}}, .sensor = true});
  std::string ended;
  for (const char name : {'a', 'b', 'c'}) {
    const BodyId id = world.add({.position = {3 * (name - 'b'), 0}});
    world.set_callbacks(id, {.on_end = [&ended, name](const Contact&) {
                          ended += name;
                          throw std::runtime_error(ended);
                        }});
  }
  world.step();
  world.remove(floor);
  std::string thrown;
  try {
    world.step();
  } catch (const std::runtime_error& error) {
    thrown = error.what();
  }
  CHECK(ended.size() == 3);
  CHECK(thrown == ended.substr(0, 1));

  world.step();
  CHECK(ended.size() == 3);
  CHECK(world.step_count() == 3);
}

}  // namespace
}  // namespace shove
