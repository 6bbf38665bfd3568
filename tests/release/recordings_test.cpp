// Snapshots as bytes and compact recordings: the calls, and files of their first versions.

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/recorder.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/shrink.hpp>

#include "scratch.hpp"

namespace shove::scene {
namespace {

static_assert(max_recording_bytes >= 1 << 30 && Snapshot::max_bytes >= 256 << 20 &&
              Snapshot::max_ids >= 1'000'000);

const std::string first_files = SHOVE_SOURCE_DIR "/tests/release/version-1/";

TEST_CASE("a snapshot's bytes of version 1") {
  const std::string bytes = read_file(first_files + "snapshot.bin");
  const Snapshot snapshot = Snapshot::from_bytes(std::as_bytes(std::span(bytes)));
  World world;
  const std::vector<std::byte> again = snapshot.to_bytes();
  world.restore(Snapshot::from_bytes(again));
  CHECK(world.step_count() == 31);
  CHECK(world.hash() == load(first_files + "game.shove").hashes.back());
  CHECK(world.pair_rules().size() == 1);
}

TEST_CASE("compact recordings of version 1, saved and from a game") {
  CHECK(load(first_files + "every-field.shove") == load(first_files + "every-field.json"));
  const Scene scene = load(first_files + "game.shove");
  CHECK(scene.marks == std::vector{Mark{.step = 2, .text = "hit", .body = "hero"}});
  CHECK(scene.caveat.empty());
  const std::shared_ptr<const Tracks::Data> data = scene.tracks.data;
  CHECK(data != nullptr);

  // Whatever the solver, the last keyframe shows what the game saw.
  Runner runner(scene);
  while (runner.step_index() < 31) runner.step();
  const std::string bytes = read_file(first_files + "snapshot.bin");
  World game;
  game.restore(Snapshot::from_bytes(std::as_bytes(std::span(bytes))));
  REQUIRE(runner.world().bodies() == game.bodies());
  for (const BodyId id : game.bodies()) CHECK(runner.world().body(id) == game.body(id));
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
  CHECK(shrink_with(scene, Causes::keep) == scene);
  CHECK(shrink_with(scene, Causes::simplify).bodies[0].def.velocity.x == 1);
}

}  // namespace
}  // namespace shove::scene
