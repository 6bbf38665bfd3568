#include <cmath>

#include "scratch.hpp"
#include "support.hpp"

namespace shove::scene::testing {
namespace {

/// Nothing pushes, so `a` moves through `b` and then the bounds at one unit a step.
Scene passing_through(const std::string& expectations) {
  return parse(scene_text(R"("settings": {"steps_per_second": 1, "push": false, "continuous": false,
      "bounds": {"min": [-9, -9], "max": [12, 9]}},
    "bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}, "velocity": [1, 0], "angle": 350},
               {"name": "b", "shape": {"type": "disk", "radius": 1}, "position": [5.25, 0]}],
    "script": [{"step": 10, "body": "b", "remove": true}],
    "expect": [)" + expectations +
                          "]"));
}

Verdict verdict_on(const std::string& fields) {
  return check(passing_through("{" + fields + "}")).verdicts.at(0);
}

}  // namespace

TEST_CASE("each kind of expectation holds when it should") {
  for (const char* fields : {
           R"("step": 2, "body": "a", "position": [2.3, 0.3], "within": 0.5)",
           R"("step": 0, "body": "a", "velocity": [1, 0], "angle": -10)",
           R"("step": 10, "body": "b", "position": [5.25, 0])",
           R"("step": 1, "pair": ["a", "b"], "depth": 0)",
           R"("step": 4, "pair": ["b", "a"], "depth": 0.75, "normal": [-1, 0])",
           R"("step": 12, "pair": ["a", "bounds"], "depth": 1, "normal": [1, 0])",
           R"("step": 4, "max_overlap": 0.8)",
           R"("step": 11, "max_overlap": 0, "from": 8)",
           R"("step": 3, "event": "end", "body": "a", "count": 0)",
           R"("step": 9, "event": "end", "pair": ["b", "a"], "count": 1)",
           R"("step": 12, "event": "begin", "body": "a", "count": 2)",
           R"("step": 12, "event": "begin", "pair": ["a", "bounds"], "at_least": 1)",
           R"("step": 4, "body": "a", "inside": {"min": [2, 0], "max": [4, 0]}, "from": 2)",
           R"("step": 4, "body": "a", "inside": {"min": [4.25, 0], "max": [5, 0]}, "within": 0.5)",
           R"("step": 9, "body": "a", "max_speed": 1, "from": 0)",
           R"("step": 9, "body": "b", "max_speed": 0, "from": 0)",
           R"("step": 7, "pair": ["a", "b"], "max_distance": 2.25, "from": 3)",
       }) {
    INFO(std::string(fields));
    CHECK(verdict_on(fields).passed);
  }
}

TEST_CASE("each kind fails when it should, and what was observed then holds") {
  for (const char* fields : {
           R"("step": 2, "body": "a", "position": [2.4, 0.4], "within": 0.5)",
           R"("step": 2, "body": "a", "position": [2, 0], "velocity": [0, 0])",
           R"("step": 2, "body": "a", "angle": 10)",
           R"("step": 4, "pair": ["a", "b"], "depth": 0)",
           R"("step": 4, "pair": ["a", "b"], "depth": 0.75, "normal": [-1, 0])",
           R"("step": 9, "max_overlap": 0.8)",
           R"("step": 12, "max_overlap": 0.5, "from": 12)",
           R"("step": 9, "event": "begin", "body": "b", "count": 0)",
           R"("step": 12, "event": "begin", "pair": ["a", "b"], "at_least": 2)",
           R"("step": 4, "body": "a", "inside": {"min": [2, 0], "max": [4, 0]}, "from": 1)",
           R"("step": 9, "body": "a", "max_speed": 0.99)",
           R"("step": 8, "pair": ["a", "b"], "max_distance": 2.25, "from": 3)",
       }) {
    INFO(std::string(fields));
    const Verdict verdict = verdict_on(fields);
    CHECK_FALSE(verdict.passed);
    REQUIRE(verdict.observed);
    CHECK(check(passing_through(to_json(*verdict.observed))).passed());
  }
}

TEST_CASE("a failure says where to look") {
  const Verdict overlap = verdict_on(R"("step": 9, "max_overlap": 0.5)");
  CHECK(overlap.step == 4);
  CHECK(overlap.bodies == std::vector<std::string>{"a", "b"});
  CHECK(overlap.actual == "a and b overlap by 0.75; the deepest is 1.75 at step 5");

  const Report gone = check(passing_through(R"({"step": 11, "body": "b", "angle": 0})"));
  CHECK_FALSE(gone.verdicts[0].observed);
  CHECK(gone.failures() ==
        "step 11: expected b at angle 0 within 0.001; actual: b does not exist at this step\n");
}

TEST_CASE("a failure gives the size of its error, and its first step") {
  const Verdict left = verdict_on(
      R"("step": 9, "from": 0, "body": "a", "inside": {"min": [0, -1], "max": [3.5, 1]})");
  CHECK((left.step == 4 && left.error == 5.5F));
  CHECK(left.actual == "a is 0.5 outside, at [4, 0]; the furthest is 5.5 at step 9");
  const Verdict moving = verdict_on(R"("step": 9, "from": 0, "body": "a", "max_speed": 0)");
  CHECK((moving.step == 1 && moving.error == 1));
  CHECK(moving.expected == "a at rest within 0.001 in steps 0 to 9");
  const Verdict gone =
      verdict_on(R"("step": 12, "from": 5, "pair": ["a", "b"], "max_distance": 9)");
  CHECK((gone.step == 11 && std::isinf(gone.error) && !gone.observed));
  CHECK(verdict_on(R"("step": 2, "body": "a", "position": [2, 3])").actual ==
        "a at [2, 0], off by 3");
}

TEST_CASE("a speed is that of the real move, pushes included") {
  Scene scene{.bodies = {{"hero", {Box{}, {0, 0}, 0, 1, {4, 0}}}, {"crate", {Box{}, {1, 0}}}}};
  scene.expect = {{30, ExpectMaxSpeed{"hero", 2, 0}}, {30, ExpectMaxSpeed{"crate", 0, 0}}};
  const Report report = check(scene);
  CHECK(report.verdicts[0].passed);
  CHECK(report.verdicts[1].error == doctest::Approx(2).epsilon(0.001));
}

TEST_CASE("limits keep their range in a compact file and in a capture, and bad ones are refused") {
  const Scene scene = passing_through(R"(
      {"step": 6, "body": "a", "inside": {"min": [1, 0], "max": [6, 0]}, "from": 1},
      {"step": 6, "body": "a", "max_speed": 1}, {"step": 6, "body": "a", "enclosed": true},
      {"step": 6, "pair": ["a", "b"], "max_distance": 2, "from": 4})");
  const shove::testing::Scratch folder;
  save(scene, folder / "limits.shove");
  CHECK(load(folder / "limits.shove").expect == scene.expect);
  Runner runner(scene);
  while (runner.step_index() < 3) runner.step();
  const Scene rest = runner.capture();
  CHECK(std::get<ExpectInside>(rest.expect[0].check).from == 0);
  CHECK(std::get<ExpectMaxDistance>(rest.expect[3].check).from == 1);
  CHECK(check(rest).failures() == "");

  for (const auto& [fields, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("body": "a", "max_speed": -1)", "expect[0].max_speed: must be from 0"},
           {R"("body": "a", "max_speed": 1, "from": 7)",
            "expect[0].from: must be from 0 to its step"},
           {R"("body": "a", "inside": {"min": [1, 0], "max": [0, 0]})", "expect[0].inside.max"},
           {R"("body": "a", "max_speed": 1, "position": [0, 0])", "need an entry each"},
           {R"("body": "a", "enclosed": false)", "only true"},
           {R"("body": "a", "reaches": "c")", "expect[0].reaches: there is no body"},
           {R"("pair": ["a", "bounds"], "max_distance": 1)", "expect[0].pair: there is no body"}}) {
    CHECK_THROWS_WITH(verdict_on(std::string(R"("step": 6, )") + fields), doctest::Contains(words));
  }
}

TEST_CASE("a crush counts for its victim, and for the pair in either order") {
  Scene scene = load(SHOVE_SOURCE_DIR "/tests/scenes/walls/piston.json");
  scene.expect = {{120, ExpectEvent{EventType::crush, "crate", "", 1}},
                  {120, ExpectEvent{EventType::crush, "piston", "", 0}},
                  {120, ExpectEvent{EventType::crush, "piston", "crate", 1}}};
  CHECK(check(scene).failures() == "");
}

TEST_CASE("a scene with nothing to check fails, as does a stopped check") {
  CHECK_FALSE(check(passing_through("")).passed());
  const Scene scene = passing_through(R"({"step": 3, "max_overlap": 1})");
  CHECK(check(scene).passed());
  const Report stopped = check(scene, [](float share) { return share < 0.5F; });
  CHECK_FALSE(stopped.passed());
  CHECK_FALSE(stopped.failures().empty());
}

}  // namespace shove::scene::testing
