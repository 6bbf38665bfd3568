#include <doctest/doctest.h>

#include "fixtures.hpp"

namespace shove::editor {
namespace {

scene::Scene recording(int steps) {
  scene::Runner start(corridor());
  for (int n = 0; n < 40; ++n) start.step();
  scene::Scene scene = start.capture();
  scene::Runner runner(scene);
  for (int n = 0; n <= steps; ++n, runner.step()) scene.hashes.push_back(runner.world().hash());
  return scene;
}

TEST_CASE("any order of seeks gives the bits of a plain run, within the budget") {
  const auto scene = std::make_shared<const scene::Scene>(corridor());
  const std::size_t budget = 8 * scene::Runner(scene).bytes();
  Timeline timeline(scene, budget);
  for (const int step : {500, 3, 499, 0, 257, 256, 255, 700, 64}) {
    CAPTURE(step);
    CHECK(timeline.seek(step));
    CHECK(timeline.arrived().world().hash() == hash_after(*scene, step));
    CHECK(timeline.checkpoints().bytes() <= budget);
  }
  CHECK(timeline.checkpoints().spacing() > 16);
  CHECK(timeline.length() == 700);
}

TEST_CASE("a seek that runs out of time goes on in later frames") {
  Workbench bench{Document(corridor())};
  bench.go_to(50);
  int frames = 0;
  for (; bench.busy(); ++frames) bench.update(0, Deadline(-1));
  CHECK(frames >= 50);
  CHECK(bench.timeline().arrived().world().hash() == hash_after(corridor(), 50));
}

TEST_CASE("playing follows the speed in both directions, and then rests") {
  Workbench bench{Document(corridor())};
  const auto run = [&](int direction, float speed, int frames) {
    bench.speed = speed;
    bench.play(direction);
    for (int n = 0; n < frames; ++n) bench.update(1.0 / 32);
    return bench.timeline().step();
  };
  CHECK(run(1, 2, 32) == 120);
  CHECK(run(-1, 0.25F, 32) == 105);
  CHECK(run(-1, 16, 32) == 0);
  CHECK_FALSE(bench.busy());
}

TEST_CASE("an edit in the past keeps the past, starts a new future, and can be undone") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 200);
  const std::size_t events = bench.timeline().log().events().size();
  arrive_at(bench, 8);
  place(bench, "ogre", {-1, -3});
  CHECK(bench.scene().bodies == corridor().bodies);
  CHECK(shown(bench, "ogre").position == Vec2{-1, -3});
  CHECK(bench.timeline().log().last_step() == 8);
  CHECK(bench.timeline().arrived().world().hash() == hash_after(corridor(), 8));
  arrive_at(bench, 200);
  CHECK(shown(bench, "crate0").position == Vec2{0.5F, 0});
  bench.undo();
  CHECK(bench.step() == 8);
  arrive_at(bench, 200);
  CHECK(bench.timeline().arrived().world().hash() == hash_after(corridor(), 200));
  CHECK(bench.timeline().log().events().size() == events);
}

TEST_CASE("a drag while playing pushes its way, stops at a wall, and replays") {
  scene::Scene scene = corridor();
  scene.bodies[0].def.velocity = {0, 0};
  Workbench bench{Document(scene)};
  bench.play(1);
  bench.begin_gesture();
  bench.pull("ogre", {7, 0});
  for (int n = 0; n < 60; ++n) bench.update(1.0 / 60);
  bench.end_gesture();
  CHECK(shown(bench, "crate2").position.x == doctest::Approx(4).epsilon(0.01));
  CHECK(shown(bench, "ogre").velocity == Vec2{0, 0});
  CHECK(bench.timeline().arrived().world().hash() == hash_after(bench.scene(), bench.step()));
  bench.undo();
  CHECK(bench.scene() == scene);
}

TEST_CASE("a trail is the body's path, also when it is selected afterwards") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 400);
  bench.select(Selection({"ball"}));
  for (const int now : {400, 90}) {
    arrive_at(bench, now);
    const std::vector<Vec2> path = bench.timeline().trails().path(0, now);
    const int first = std::max(0, now - Trails::length);
    REQUIRE(path.size() == now - first + 1);
    for (scene::Runner runner(corridor()); runner.step_index() <= now; runner.step()) {
      if (runner.step_index() < first) continue;
      REQUIRE(path[runner.step_index() - first] == runner.world().position(runner.find("ball")));
    }
  }
}

TEST_CASE("a recording is checked to its end on opening") {
  scene::Scene scene = recording(100);
  Workbench bench{Document(scene)};
  bench.update(0);
  CHECK(bench.step() == 0);
  CHECK(bench.timeline().log().last_step() == 100);
  CHECK_FALSE(bench.timeline().log().divergence());

  scene.hashes[63] ^= 1U;
  bench.open(Document(scene));
  bench.update(0);
  CHECK(bench.timeline().log().divergence() == 63);

  place(bench, "ball", {0, -4});
  bench.update(0);
  CHECK(bench.scene().state == scene.state);
  CHECK_FALSE(bench.timeline().log().divergence());
  bench.undo();
  bench.update(0);
  CHECK(bench.timeline().log().divergence() == 63);
}

}  // namespace
}  // namespace shove::editor
