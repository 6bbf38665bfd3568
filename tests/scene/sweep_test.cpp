#include <shove/scene/sweep.hpp>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

/// The two touch, so in a second the crate goes 4 m / (m + 20) for a hero of mass m.
Scene pushing_home() {
  return {.bodies = {{"hero", {Box{}, {0, 0}, 0, 5, {4, 0}}}, {"crate", {Box{}, {1, 0}, 0, 20}}},
          .expect = {{60, ExpectInside{"crate", {{3, -1}, {4, 1}}}, 0}}};
}

}  // namespace

TEST_CASE("a sweep finds both ends of the masses that pass") {
  for (const float low : {1.0F, 10.0F}) {
    const Sweep found = sweep(pushing_home(), {"hero", "mass", low, 200});
    CHECK(found.logarithmic == (low == 1));
    REQUIRE(found.passes.size() == 1);
    CHECK(found.passes[0][0] == doctest::Approx(20).epsilon(0.001));
    CHECK(found.passes[0][1] == doctest::Approx(60).epsilon(0.001));
    CHECK((found.trials.front().value == low && found.trials.back().value == 200));
    CHECK(found.trials.front().paths.at(1).back().x ==
          doctest::Approx(1 + 4 * low / (low + 20)).epsilon(0.001));
    CHECK(check(varied(pushing_home(), {"hero", "mass"}, found.passes[0][0])).passed());
  }
}

TEST_CASE("a sweep takes a part of a vector or a shape, and a body that the script adds") {
  Scene scene = pushing_home();
  scene.script = {{0, AddBody{scene.bodies[0]}}};
  scene.bodies.erase(scene.bodies.begin());
  const Sweep found = sweep(scene, {"hero", "Velocity.X", 0, 12});
  REQUIRE(found.passes.size() == 1);
  CHECK(found.passes[0][0] == doctest::Approx(10).epsilon(0.001));
  CHECK(found.passes[0][1] == 12);
  CHECK(std::get<Box>(varied(scene, {"crate", "size.y"}, 3).bodies[0].def.shape).size.y == 3);
}

TEST_CASE("a sweep refuses what it cannot vary, and can be stopped") {
  const Scene scene = pushing_home();
  const auto refuses = [&](const Variation& variation, const char* words) {
    CHECK_THROWS_WITH((void)sweep(scene, variation), doctest::Contains(words));
  };
  refuses({"ogre", "mass", 1, 2}, "no body named \"ogre\"");
  refuses({"hero", "radius", 1, 2}, "it has shape.size.x");
  refuses({"hero", "mass", 0, 2}, "bodies[0].mass");
  refuses({"hero", "mass", 3, 2}, "from 3 to 2");
  CHECK(sweep(scene, {"hero", "mass", 1, 2}, [](float) { return false; }).trials.empty());
  CHECK(sweep(scene, {"hero", "mass", 1, 2}).passes.empty());
}

}  // namespace shove::scene::testing
