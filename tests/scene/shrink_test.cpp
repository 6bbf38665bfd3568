#include <algorithm>

#include <shove/scene/shrink.hpp>

#include "format/tracks.hpp"
#include "games.hpp"

namespace shove::scene::testing {
namespace {

/// Among 298 scripted bystanders, an ogre reaches a crate in step 101 and pushes it along.
Scene crowd_with(const Expectation& expectation) {
  Random random(1);
  Scene scene;
  for (int i = 0; i < 298; ++i) {
    Body body{"extra" + std::to_string(i), random_body(random)};
    body.def.position = random.within(20) + Vec2{0, 80};
    if (i < 200)
      scene.script.push_back({i, difference({}, {body.name, {.velocity = random.within(3)}})});
    scene.bodies.push_back(body);
  }
  scene.bodies.insert(
      scene.bodies.begin() + 70,
      {"ogre", {Disk{1.000123F}, {-6.52123F, 0.000123F}, 0, 1000.37F, {3.0001F, 0}}});
  scene.bodies.insert(scene.bodies.begin() + 200, {"crate", {Box{{1, 1}}}});
  scene.expect = {{5, ExpectBody{"crate", Vec2{0, 0}}}, expectation};
  return scene;
}

std::vector<std::string> names_in(const Scene& scene) {
  std::vector<std::string> names;
  names.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) names.push_back(body.name);
  return names;
}

Verdict failure_of(const Scene& scene) {
  const Report report = check(parse(to_json(scene)));
  CHECK(report.warning.empty());
  REQUIRE_FALSE(report.verdicts.back().passed);
  return report.verdicts.back();
}

Vec2 observed_position(const Scene& scene) {
  return *std::get<ExpectBody>(failure_of(scene).observed->check).position;
}

const std::vector<std::string> the_two{"ogre", "crate"};

}  // namespace

TEST_CASE("300 bodies shrink to the two that matter, from the last step that held") {
  const Scene large = crowd_with({200, ExpectBody{"crate", Vec2{0, 0}}});
  std::vector<float> shares;
  Scene small = shrink(large, Causes::simplify, [&](float share) {
    shares.push_back(share);
    return true;
  });
  REQUIRE(names_in(small) == the_two);
  CHECK(small.script.empty());
  CHECK(small.state.empty());
  REQUIRE(small.expect.size() == 1);
  CHECK(small.expect[0].check == large.expect[1].check);
  CHECK(small.expect[0].step <= 100);
  CHECK(small.bodies[0].def.mass == 1000);
  CHECK(small.bodies[0].def.velocity == Vec2{3, 0});
  CHECK(observed_position(small).x == doctest::Approx(observed_position(large).x).epsilon(0.1));
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK(shares.back() > 0);
  CHECK(small.caveat.starts_with("Shrinking changed"));
  CHECK(shrink(small, Causes::simplify) == small);
  small.expect[0].step = 0;
  CHECK(check(small).passed());
}

TEST_CASE("a body stays if without it the expectation would fail for another reason") {
  const Scene large = crowd_with({200, ExpectBody{"crate", Vec2{2, 7}}});
  const Scene small = shrink(large);
  CHECK(names_in(small) == the_two);
  // It never held, so there is no step to cut up to.
  CHECK(small.expect[0].step == 200);
}

TEST_CASE("an unwanted event shrinks to the step that makes it") {
  const Scene small =
      shrink(crowd_with({200, ExpectEvent{EventType::begin, "crate", "", 0}}), Causes::simplify);
  CHECK(names_in(small) == the_two);
  CHECK(failure_of(small).step == 1);
}

TEST_CASE("an overlap shrinks to the same pair, apart at the start") {
  Scene large = load(SHOVE_SOURCE_DIR "/tests/scenes/walls/heap-against-wall.json");
  large.settings.solver = Solver::pairwise;
  large.expect = {{600, ExpectMaxOverlap{0.3F}}};
  Scene small = shrink(large);
  CHECK(small.bodies.size() < large.bodies.size() / 2);
  CHECK(failure_of(small).bodies == failure_of(large).bodies);
  CHECK(failure_of(small).step < 5);
  small.expect[0].step = 0;
  CHECK(check(small).passed());
}

TEST_CASE("the script entry that causes a failure stays") {
  Scene large = crowd_with({200, ExpectBody{"crate", {}, {}, 0.0F}});
  large.script.insert(large.script.begin() + 50,
                      {50, difference({}, {"crate", {.angle = 30.123F}})});
  const Scene small = shrink(large, Causes::simplify);
  CHECK(names_in(small) == std::vector<std::string>{"crate"});
  CHECK(small.script == std::vector<ScriptEntry>{{0, difference({}, {"crate", {.angle = 30}})}});
}

TEST_CASE("a failure that needs the state block keeps it, and still loses bodies") {
  // Only the state block knows that the contact, which the removal ends, has begun.
  Runner runner(crowd_with({0, ExpectMaxOverlap{1}}));
  while (runner.step_index() < 120) runner.step();
  Scene large = runner.capture();
  large.script.insert(large.script.begin(), {0, RemoveBody{"ogre"}});
  large.expect = {{1, ExpectEvent{EventType::end, "crate", "", 0}}};
  const Scene small = shrink(large);
  CHECK(small.bodies.size() <= 2);
  CHECK_FALSE(small.state.empty());
  CHECK(failure_of(small).actual == "1 end event of crate");
}

TEST_CASE("a shrunk test of a pinned pose passes once the fault is mended") {
  // The hero should open a door, push a crate that lies beyond it, and slide along a wall.
  Scene large = crowd_with({});
  std::erase_if(large.bodies, [](const Body& body) { return !body.name.starts_with("extra"); });
  large.bodies.push_back({"hero", {Disk{0.4F}, {-2.137F, 0.213F}, 0, 80, {3.01F, 0.1F}}});
  large.bodies.push_back({"crate", {Box{{0.8F, 0.8F}}, {3.3F, 0.5F}, 0, 30}});
  large.bodies.push_back({"wall", {Box{{4, 0.2F}}, {6.5F, 1.1F}, -10, infinite_mass}});
  large.bodies.push_back(
      {"door", {.shape = Box{{0.15F, 2.03F}}, .mass = 10, .hinge = Hinge{{0, 1.015F}}}});
  large.expect = {{200, ExpectBody{"hero", Vec2{0, 0}}}};
  large.expect = {*failure_of(large).observed};
  large.bodies.back().def.hinge->locked = true;

  Scene small = shrink(large);
  CHECK(names_in(small) == std::vector<std::string>{"hero", "crate", "wall", "door"});
  CHECK(small.caveat == "");
  CHECK_FALSE(check(small).passed());
  small.bodies.back().def.hinge->locked = false;
  CHECK(check(small).passed());
  CHECK(shrink(large, Causes::simplify).caveat.ends_with("once the fault is mended."));
}

TEST_CASE("a failure among 500 steered bodies comes down to a few, with steady velocities") {
  Horde horde(500);
  Recorder recorder(horde.world);
  horde.give_names(recorder);
  horde.play_with_a_fault();
  Scene large = recorder.scene();
  SUBCASE("an overlap") {
    large.expect = {{120, ExpectMaxOverlap{.max_overlap = 0.3F, .from = 115}}};
  }
  SUBCASE("an event") { large.expect = {{120, ExpectEvent{EventType::begin, "hero", "rat", 0}}}; }
  SUBCASE("a pose") { large.expect = {{120, ExpectBody{"hero", Vec2{0, 9}}}}; }
  const Scene small = shrink(large);
  CHECK(small.bodies.size() < 20);
  const Scene simple = shrink(small, Causes::simplify);
  CHECK(simple.script.size() <= 8 * simple.bodies.size() + 1);
  CHECK(tracks_of(small).steering.empty());
  CHECK(failure_of(small).bodies == failure_of(large).bodies);
}

TEST_CASE("a stopped shrink gives a scene that still fails, and a passing scene is refused") {
  const Scene large = crowd_with({200, ExpectBody{"crate", Vec2{0, 0}}});
  const Scene partly = shrink(large, Causes::simplify, [](float share) { return share < 0.05F; });
  CHECK(partly.bodies.size() < 300);
  CHECK(partly.expect[0].step == 200);
  CHECK(failure_of(partly).bodies == std::vector<std::string>{"crate"});
  CHECK_THROWS_AS(static_cast<void>(shrink(crowd_with({9, ExpectBody{"crate", Vec2{0, 0}}}))),
                  Error);
}

TEST_CASE("a failing limit shrinks to its bodies and keeps its error, and the count is told") {
  const Scene large = crowd_with({200, ExpectInside{"crate", {{-1, -1}, {1, 1}}, 0}});
  std::vector<std::size_t> counts;
  const Scene small =
      shrink(large, Causes::keep, {}, [&](std::size_t left) { counts.push_back(left); });
  CHECK(names_in(small) == the_two);
  CHECK(failure_of(small).error == doctest::Approx(failure_of(large).error));
  CHECK((counts.front() == 300 && counts.back() == 2));
}

TEST_CASE("a stretch of a passing run becomes a test of what affects the chosen bodies") {
  const Scene large = crowd_with({140, ExpectMaxSpeed{"crate", 3.1F, 0}});
  Runner runner(large);
  while (runner.step_index() < 150) runner.step();
  const Scene small = parse(to_json(isolate(large, {"crate"}, 90, 150)));
  CHECK(names_in(small) == the_two);
  CHECK((small.script.empty() && small.state.empty()));
  CHECK(small.expect ==
        std::vector<Expectation>{
            {60, ExpectBody{"crate", runner.world().position(runner.find("crate"))}},
            {50, ExpectMaxSpeed{"crate", 3.1F, 0}}});
  CHECK(check(small).failures() == "");
  CHECK(names_in(isolate(large, {"crate"}, 0, 50)) == std::vector<std::string>{"crate"});
  CHECK_THROWS_AS((void)isolate(large, {"nobody"}, 0, 50), Error);
  CHECK_THROWS_AS((void)isolate(large, {"crate"}, 50, 50), Error);
}

}  // namespace shove::scene::testing
