#include <shove/scene/shrink.hpp>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

const std::string two_disks = R"("bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}},
    {"name": "b", "shape": {"type": "disk", "radius": 1}}],
    )";

Scene breakable() { return load(SHOVE_SOURCE_DIR "/tests/scenes/game/breakable.json"); }

}  // namespace

TEST_CASE("game fields, pairs and queries read back as they were saved") {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    const Scene scene = game_scene(seed);
    CHECK(parse(to_json(scene)) == scene);
  }
}

TEST_CASE("a bad pair, hinge or query is refused with its line and field") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("pairs": [{"pair": ["a", "c"]}])", R"(pairs[0].pair: there is no body named "c")"},
      {R"("pairs": [{"pair": ["a", "a"]}])", R"(pairs[0].pair: "a" is paired with itself)"},
      {R"("pairs": [{"pair": ["a", "b"]}, {"pair": ["b", "a"]}])", "pairs[1].pair: "},
      {R"("pairs": [{"pair": ["a", "b"], "max_distance": -1}])", "pairs[0].max_distance: "},
      {R"("pairs": [{"pair": ["a", "b"], "anchors": [1, 2]}])", "pairs[0].anchors[0]: "},
      {R"("script": [{"step": 0, "body": "a", "collide": false}])", "script[0].collide: "},
      {R"("script": [{"step": 0, "body": "a", "hinge": {}}])", "script[0].hinge: "},
      {R"("script": [{"step": 0, "body": "a", "strength": -1}])", "script[0].strength: "},
      {R"("script": [{"step": 0, "query": {"type": "overlap"}}])", "script[0].query: "},
      {R"("script": [{"step": 0, "query": {"type": "point", "ignore": "c"}}])",
       "script[0].query.ignore: "}};
  for (const auto& [fields, message] : cases) {
    const std::string refused = refusal(scene_text(two_disks + fields));
    INFO(refused);
    CHECK(refused.starts_with("s.json:4: " + message));
  }
}

TEST_CASE("a sensor's overlap does not count toward max_overlap") {
  Scene scene =
      parse(scene_text(two_disks + R"("expect": [{"step": 3, "from": 0, "max_overlap": 0}])"));
  CHECK_FALSE(check(scene).passed());
  scene.bodies[0].def.sensor = true;
  CHECK(check(scene).failures() == "");
}

TEST_CASE("the script skips a broken body, and an expectation says that it broke") {
  Scene scene = breakable();
  scene.script = {{100, difference({}, {"smashed", {.velocity = {1, 0}}})},
                  {100, SetPair{{"ogre", "smashed", {false}}}},
                  {110, RemoveBody{"smashed"}},
                  {110, AddBody{{"smashed", {.position = {0, 20}}}}}};
  scene.expect = {{105, ExpectBody{"smashed", Vec2{2, 5}}},
                  {120, ExpectBody{"smashed", Vec2{0, 20}}}};
  const Report report = check(scene);
  CHECK(report.verdicts[0].actual == "smashed has broken by this step");
  CHECK(report.verdicts[1].passed);

  Runner runner(scene);
  while (runner.step_index() < 90) runner.step();
  CHECK_FALSE(runner.find("smashed"));
  const Scene rest = runner.capture();
  CHECK(rest.script.size() == 1);
  CHECK(check(rest).verdicts.back().passed);
}

TEST_CASE("shrinking drops the pairs of the bodies that it drops") {
  Scene scene = breakable();
  scene.pairs = {
      {"hero", "pushed", {false}}, {"ogre", "smashed", {false}}, {"hero", "ogre", {false}}};
  scene.bodies[1].def.position = {50, 0};
  scene.expect = {{60, ExpectPair{"ogre", "smashed", 0}}};
  const Scene small = shrink(scene);
  CHECK(small.bodies.size() == 2);
  CHECK(small.pairs.size() <= 1);
  CHECK_FALSE(check(small).passed());
}

}  // namespace shove::scene::testing
