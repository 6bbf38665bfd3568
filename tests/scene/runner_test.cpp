#include <tuple>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

using Step = std::pair<std::uint64_t, std::vector<std::tuple<Event, std::string, std::string>>>;

/// The hash and the named events of each of the next steps.
std::vector<Step> play(Runner runner, int steps) {
  std::vector<Step> played(steps);
  for (Step& step : played) {
    runner.step();
    step.first = runner.world().hash();
    for (const Event& event : runner.world().events()) {
      step.second.emplace_back(event, runner.name(event.a), runner.name(event.b));
    }
  }
  return played;
}

TEST_CASE("a capture of chasers goes on exactly, even once their target is gone") {
  Scene scene = load(SHOVE_SOURCE_DIR "/tests/release/version-1/chase.json");
  scene.expect.clear();
  scene.script.push_back({260, RemoveBody{"rat"}});
  for (const int step : {1, 100, 180, 181, 240, 270}) {
    Runner whole(scene);
    while (whole.step_index() < step) whole.step();
    Runner rest(parse(to_json(whole.capture())));
    while (whole.step_index() < 320) {
      whole.step();
      rest.step();
    }
    CHECK(rest.world().hash() == whole.world().hash());
  }
}

TEST_CASE("a wrong chase is refused with its place") {
  const auto with = [](const std::string& chase) {
    return parse(R"({"format": "shove-scene", "version": 1, "bodies": [
      {"name": "rat", "shape": {"type": "disk", "radius": 1}, "chase": )" +
                     chase + "}]}",
                 "f");
  };
  CHECK_THROWS_WITH(with(R"({"to": "hreo", "speed": 1})"),
                    R"(f:2: bodies[0].chase.to: there is no body named "hreo")");
  CHECK_THROWS_WITH(with(R"({"to": "rat", "speed": 1})"), doctest::Contains("chases itself"));
  CHECK_THROWS_WITH(with(R"({"to": [0, 0], "speed": -1})"),
                    doctest::Contains("chase.speed: must be"));
  CHECK_THROWS_WITH(with(R"({"to": 3, "speed": 1})"), doctest::Contains("a body's name or [x, y]"));
}

}  // namespace

TEST_CASE("a script entry applies once, after its step's state") {
  Runner runner(parse(scene_text(R"("settings": {"steps_per_second": 1},
    "bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}, "velocity": [1, 0]}],
    "script": [{"step": 1, "body": "a", "position": [10, 0], "label": "moved"},
               {"step": 2, "body": "a", "remove": true},
               {"step": 2, "add": {"name": "a", "shape": {"type": "disk", "radius": 2}}}])")));
  const BodyId first = runner.find("a");
  runner.step();
  CHECK(runner.world().position(first).x == 1);
  const Runner checkpoint = runner;
  runner.apply_script();
  CHECK(runner.body(first).def.position.x == 10);
  CHECK(runner.appearance(first).label == "moved");
  CHECK(checkpoint.appearance(first).label.empty());
  runner.step();
  CHECK(runner.world().position(first).x == 11);
  runner.step();
  CHECK(runner.find("a") != first);
  CHECK(runner.name(first) == "a");
  CHECK(checkpoint.find("a") == first);
  CHECK_FALSE(runner.find("b"));
  CHECK_THROWS_AS(static_cast<void>(runner.body(first)), Error);
}

TEST_CASE("a copy, and a capture read from its file, go on to the same bits and events") {
  constexpr int steps = 70;
  for (std::uint32_t seed = 0; seed < 7; ++seed) {
    Runner runner(seed < 3 ? busy_scene(seed) : game_scene(seed));
    const std::vector<Step> whole = play(runner, steps);
    for (int at = 0; at < steps; ++at, runner.step()) {
      INFO("seed ", seed, ", step ", at);
      if ((at + seed) % 2 == 0) runner.apply_script();
      const int length = std::min(20, steps - at);
      const std::vector<Step> rest(whole.begin() + at, whole.begin() + at + length);
      const Runner resumed(parse(to_json(runner.capture())));
      CHECK(resumed.warning().empty());
      CHECK(resumed.world().hash() == runner.world().hash());
      CHECK(play(resumed, length) == rest);
      CHECK(play(runner, length) == rest);
    }
  }
}

TEST_CASE("a capture keeps the expectations that are still to come") {
  Runner runner(load(SHOVE_SOURCE_DIR "/tests/scenes/core/words-bounce.json"));
  while (runner.step_index() < 80) runner.step();
  const Scene rest = runner.capture();
  REQUIRE(rest.expect.size() == 3);
  CHECK(rest.expect[2].step == 10);
  CHECK(std::get<ExpectEvent>(rest.expect[2].check).count == 0);
  CHECK(check(rest).passed());
}

TEST_CASE("an unusable state block gives a warning, and the bodies play on") {
  Runner runner(busy_scene(4));
  for (int i = 0; i < 20; ++i) runner.step();
  Scene scene = runner.capture();
  std::string cause;
  SUBCASE("another version") {
    scene.state = R"({"version": 4})";
    cause = "version 4";
  }
  SUBCASE("damaged") {
    scene.state = R"({"version": 1, "bodies": [[[4000000000, 1], [0, 0], true, 0, [0, 0]]]})";
    cause = "state.bodies[0][0][0]";
  }
  SUBCASE("edited shape") {
    scene.bodies[3].def.shape = Disk{0.123F};
    cause = "edited";
  }
  SUBCASE("edited position") {
    scene.bodies[3].def.position.x += 1;
    cause = "edited";
  }
  const Runner resumed(parse(to_json(scene)));
  CHECK(resumed.warning().find(cause) != std::string::npos);
  scene.state.clear();
  CHECK(play(resumed, 10) == play(Runner(scene), 10));
}

TEST_CASE("too many bodies near each other are refused, at the start or in a later step") {
  Scene scene;
  // They are long and cross each other, but their middles are too far apart for a pile.
  for (int i = 0; i < 2100; ++i)
    scene.bodies.push_back(
        {"body" + std::to_string(i), {Box{{9000, 1}}, {2 * static_cast<float>(i), 0}}});
  CHECK_THROWS_WITH_AS(Runner{scene}, doctest::Contains("more than 2000000 pairs"), Error);

  for (Body& body : scene.bodies) {
    body.def.shape = Disk{};
    body.def.velocity.y = 1e7F;
  }
  Runner runner(scene);
  CHECK_THROWS_WITH_AS(runner.step(), doctest::Contains("step 1: more than 2000000 pairs"), Error);
  CHECK_EQ(runner.step_index(), 0);
  CHECK(runner.body(runner.find("body7")).def.position == Vec2(14, 0));
}

TEST_CASE("a run can go on with a longer script") {
  const Scene whole = busy_scene(5);
  Scene start = whole;
  std::erase_if(start.script, [](const ScriptEntry& entry) { return entry.step >= 30; });
  Runner runner(start);
  for (int i = 0; i < 30; ++i) runner.step();
  runner.continue_with(std::make_shared<const Scene>(whole));
  CHECK(play(runner, 30).back() == play(Runner(whole), 60).back());
}

}  // namespace shove::scene::testing
