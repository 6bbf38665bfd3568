// Calls all of shove::scene as a game does.

#include <memory>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/query.hpp>
#include <shove/scene/reach.hpp>
#include <shove/scene/recorder.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/shrink.hpp>
#include <shove/scene/sweep.hpp>

#include "scratch.hpp"

namespace shove::scene {
namespace {

/// The walker covers one unit a step, far from the stone.
Scene stroll() {
  return {.bodies = {Body{.name = "walker", .def = {.velocity = {60, 0}}, .label = "W"},
                     Body{.name = "stone", .def = {.position = {0, 9}}}},
          .expect = {{2, ExpectBody{.body = "walker", .position = Vec2{2, 0}}}}};
}

TEST_CASE("files") {
  const testing::Scratch folder;
  save(stroll(), folder / "a.json");
  CHECK(load(folder / "a.json") == stroll());
  CHECK(read_file(folder / "a.json") == to_json(stroll()));
  write_file(folder / "b.json", "// A note.\n" + to_json(stroll()));
  CHECK(find_scenes(folder.path()).size() == 2);
  CHECK(has_comments(read_file(folder / "b.json")));
  CHECK(to_json(stroll().expect[0]) == R"({"step": 2, "body": "walker", "position": [2, 0]})");
  CHECK_THROWS_AS((void)parse("{}", "empty.json"), Error);
  CHECK_THROWS_AS(validate(Scene{.bodies = {{bounds_name}}}), Error);
  CHECK(event_name(EventType::breakage) == "break");
}

TEST_CASE("a runner") {
  Scene scene = stroll();
  Body halted = scene.bodies[0];
  halted.def.velocity = {0, 0};
  const SetBody change = difference(scene.bodies[0], halted);
  CHECK(change.fields == std::vector<std::string>{"velocity"});
  const Query query{.kind = Query::Kind::point, .pose = {{1, 0}}};
  scene.script = {{1, query}, {1, change}, {3, RemoveBody{"stone"}}};
  CHECK(last_step(scene) == 3);

  Runner runner(stroll());
  runner.step();
  runner.continue_with(std::make_shared<const Scene>(scene));
  const BodyId walker = runner.find("walker");
  const AnsweredQuery answered = due_queries(runner).at(0);
  CHECK(answered.query == query);
  CHECK(answered.result == QueryResult{.bodies = {walker}, .hits = {}, .place = {}});
  CHECK(run_query(runner, query) == answered.result);
  CHECK(runner.apply_next_entry() == runner.scene().script.data());
  runner.apply_script();
  Body expected = stroll().bodies[0];
  apply(change, expected);
  expected.def.position = runner.world().position(walker);
  CHECK(runner.body(walker) == expected);
  CHECK((runner.name(walker) == "walker" && runner.appearance(walker).label == "W"));
  CHECK((runner.step_index() == 1 && !runner.has_broken("stone") && runner.pairs().empty()));
  CHECK((runner.warning().empty() && !runner.divergence() && runner.bytes() > 0));
  CHECK(Runner(runner.capture()).world().hash() == runner.world().hash());
}

TEST_CASE("checking and shrinking") {
  Scene scene = stroll();
  CHECK(check(scene).passed());
  CHECK_FALSE(check(scene, Progress([](float) { return false; })).checked_anything);
  std::get<ExpectBody>(scene.expect[0].check).position = Vec2{5, 0};
  const Report report = check(scene);
  const Verdict& verdict = report.verdicts.at(0);
  CHECK((!verdict.passed && verdict.expected != verdict.actual && verdict.observed));
  CHECK(report.failures().starts_with("step 2: expected walker"));
  CHECK(shrink(scene).bodies.size() == 1);
}

TEST_CASE("limits, sweeps and small tests") {
  Scene scene{.bodies = {{"walker", {.velocity = {60, 0}}}, {"stone", {.position = {0, 9}}}}};
  scene.expect = {{2, ExpectInside{.body = "walker", .inside = {{0, 0}, {3, 0}}, .from = 0}},
                  {2, ExpectMaxSpeed{.body = "walker", .max_speed = 50}},
                  {2, ExpectMaxDistance{.a = "walker", .b = "stone", .max_distance = 10}}};
  CHECK(check(scene).verdicts.at(1).error == doctest::Approx(10));
  const Variation variation{.body = "walker", .field = "velocity.x", .low = 0, .high = 64};
  const Sweep found = sweep(scene, variation);
  const Trial& last = found.trials.back();
  CHECK((!found.logarithmic && last.value == 64 && !last.passed && last.paths.size() == 2));
  CHECK(check(varied(scene, variation, found.passes.at(0)[1])).passed());
  std::size_t left = 0;
  CHECK(check(isolate(scene, {"walker"}, 0, 2, {},
                      BodyCount([&](std::size_t count) { left = count; })))
            .passed());
  CHECK(left == 1);
}

TEST_CASE("where a body can go") {
  Scene scene{.bodies = {{"walker", {}}, {"key", {.position = {0, 9}, .sensor = true}}}};
  scene.expect = {{0, ExpectReach{.body = "walker", .reaches = "key"}}};
  CHECK(check(scene).passed());
  const Runner runner(scene);
  const Reach reach = find_reach(runner.world(), runner.find("walker"));
  const Gap& leak = reach.leaks.at(0);
  CHECK((leak.point == Vec2{0, 0} && leak.width > leak.needed && reach.area > 0 &&
         !reach.border.empty()));
  CHECK((reach.only_just_fits.empty() && reach.only_just_misses.empty() &&
         reach.unreached_sensors.empty()));
  CHECK(can_reach(runner.world(), runner.find("walker"), runner.find("key")));
}

TEST_CASE("a recorder") {
  const testing::Scratch folder;
  World world;
  Recorder recorder(world, 10, Recorder::default_max_bytes);
  recorder.name(world.add({.velocity = {1, 0}}), "hero");
  world.step();
  recorder.save(folder / "bug.json");
  CHECK(load(folder / "bug.json").hashes == recorder.scene().hashes);
  CHECK(recorder.scene().hashes.back() == world.hash());
  CHECK(recorder.bytes() > 0);
}

TEST_CASE("a recorder's other ways out") {
  const testing::Scratch folder;
  World world;
  Recorder recorder(world);
  recorder.append_to(folder / "run.shove");
  recorder.mark("born", world.add({}));
  world.step();
  std::future<void> saving = recorder.save_in_background(folder / "bug.shove");
  saving.get();
  recorder.append_to({});
  CHECK(load(folder / "run.shove") == load(folder / "bug.shove"));
  write_file(folder / "own.shove", recorder.to_bytes());
  CHECK(load(folder / "own.shove") == load(folder / "bug.shove"));
  const RecorderStatus status = recorder.status();
  CHECK(
      (status.seconds > 0 && status.shortfall.empty() && !status.watched && status.error.empty()));

  // No editor listens on a port below 1024.
  recorder.stream(StreamOptions{.control = false, .while_paused = {}, .port = 1});
  recorder.stop_streaming();
}

TEST_CASE("shrinking with and without the causes") {
  const Scene scene{.bodies = {{"a", {.velocity = {1.001F, 0}}}},
                    .expect = {{60, ExpectBody{"a", Vec2{9, 0}}}}};
  CHECK(shrink(scene, Causes::keep) == scene);
  CHECK(shrink(scene, Causes::simplify).bodies[0].def.velocity.x == 1);
}

TEST_CASE("a map in memory, in its own coordinates") {
  const FileReader reader = [](const std::filesystem::path&) {
    return "<map tilewidth='8' tileheight='8' width='2' height='1'/>";
  };
  CHECK(import_map("a.tmx", {.bounds = true, .pixels = true, .reader = reader})
            .scene.settings.bounds == Aabb{{0, 0}, {16, 8}});
}

}  // namespace
}  // namespace shove::scene
