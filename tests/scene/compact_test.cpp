#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

#include <shove/scene/limits.hpp>

#include "games.hpp"
#include "support/waiting.hpp"
#include "tape/tape_file.hpp"

namespace shove::scene::testing {
namespace {

using shove::testing::Scratch;

/// Plays to the end, and returns the hash with the last calls made.
std::uint64_t replayed_hash(const Scene& scene) {
  Runner runner(scene);
  while (runner.step_index() + 1 < std::ssize(scene.hashes)) runner.step();
  runner.apply_script();
  CHECK(runner.warning() == "");
  CHECK(runner.divergence().value_or(-1) == -1);
  return runner.world().hash();
}

Scene from_bytes(const std::string& bytes, int part = 1) {
  std::istringstream file(bytes);
  return tape::read_part(file, part);
}

/// Every kind of call, and all the bodies steered before and after the others.
void play_steered(Game& game, int steps) {
  const auto steer_all = [&] {
    for (const BodyId id : game.world.bodies()) game.world.set_velocity(id, game.random.within(4));
  };
  for (; steps > 0; --steps) {
    steer_all();
    game.input();
    if (game.random.below(2) == 0) steer_all();
    game.play(1);
  }
}

}  // namespace

TEST_CASE("a compact recording replays exactly, as does its JSON and a capture of it") {
  const Scratch folder;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    INFO("seed ", seed);
    Game game(seed);
    // A step scripts up to 64 velocities singly, so it takes more bodies to fill the tracks.
    for (int n = 0; n < 200; ++n) game.world.add({Disk{0.05F}, game.random.within(4)});
    const Recorder recorder(game.world, 1);
    play_steered(game, 90);
    game.input();
    recorder.save(folder / "a.SHOVE");
    const Scene scene = load(folder / "a.SHOVE");
    CHECK(scene.caveat == "");
    CHECK(scene.hashes == recorder.scene().hashes);
    CHECK(scene.script.size() < recorder.scene().script.size() / 2);
    CHECK(replayed_hash(scene) == game.world.hash());
    CHECK(replayed_hash(parse(to_json(scene))) == game.world.hash());
    Runner runner(scene);
    while (runner.step_index() < 20) runner.step();
    if (seed % 2 == 0) runner.apply_next_entry();
    CHECK(replayed_hash(runner.capture()) == game.world.hash());
    save(scene, folder / "b.shove");
    CHECK(load(folder / "b.shove") == scene);
  }
}

TEST_CASE("any scene comes back whole from a compact file, whatever that is then called") {
  const Scratch folder;
  Scene every = load(SHOVE_SOURCE_DIR "/tests/release/version-1/every-field.json");
  every.marks = {{3, "100% ##hit", "nobody"}};
  every.caveat = "Mind this.";
  for (const Scene& scene : {every, game_scene(1), Scene{}}) {
    save(scene, folder / "a.shove");
    std::filesystem::rename(folder / "a.shove", folder / "a.json");
    CHECK(load(folder / "a.json") == scene);
    CHECK(parse(to_json(scene)) == scene);
  }
}

TEST_CASE("ten seconds of 3,000 steered bodies fit the default memory, but not JSON") {
  const Scratch folder;
  Horde horde(3000);
  const Recorder recorder(horde.world);
  horde.play(749);
  CHECK(recorder.status().seconds >= 10);
  CHECK(recorder.status().shortfall == "");
  CHECK(recorder.bytes() < Recorder::default_max_bytes / 2);
  std::future<void> saving = recorder.save_in_background(folder / "a.shove");
  const std::uint64_t hash = horde.world.hash();
  horde.play(10);
  saving.get();
  const Scene scene = load(folder / "a.shove");
  CHECK(replayed_hash(scene) == hash);
  CHECK_THROWS_WITH(recorder.save(folder / "a.json"), doctest::Contains("With the ending .shove"));
  CHECK_THROWS_WITH(save(scene, folder / "a.json"), doctest::Contains("With the ending .shove"));
  CHECK_THROWS_AS(recorder.save_in_background(folder / "none/a.shove").get(), Error);
  CHECK(folder.file_count() == 1);
}

TEST_CASE("a recorder that keeps less than was asked says so, and so do its files") {
  const Scratch folder;
  Horde horde(30);
  Recorder recorder(horde.world, 10, 40'000);
  horde.play(3);
  CHECK(recorder.status().shortfall == "");
  horde.play(120);
  const RecorderStatus status = recorder.status();
  CHECK(status.seconds < 2);
  CHECK(status.shortfall.ends_with("of the 10 seconds that were asked for: its memory was full."));
  for (const char* name : {"a.shove", "a.json"}) {
    recorder.save(folder / name);
    CHECK(load(folder / name).caveat == status.shortfall);
  }
}

TEST_CASE("marks keep their step and body, and a rollback takes them back") {
  Horde horde(2);
  Recorder recorder(horde.world);
  horde.give_names(recorder);
  horde.play(3);
  recorder.mark("hit \xFF", horde.hero);
  Snapshot snapshot;
  horde.world.save(snapshot);
  horde.play(1);
  recorder.mark("undone");
  horde.world.restore(snapshot);
  horde.play(2);
  recorder.mark("stale", {77, 1});
  CHECK(recorder.scene().marks == std::vector<Mark>{{3, "hit \uFFFD", "hero"}, {5, "stale", ""}});
}

TEST_CASE("under another solver, keyframes keep showing what the game saw") {
  const Scratch folder;
  Horde horde(40);
  const BodyId vase = horde.world.add({.position = {40, 0}, .velocity = {-9, 0}, .strength = 1});
  horde.world.add({.position = {36, 0}, .mass = infinite_mass});
  Recorder recorder(horde.world);
  recorder.name(vase, "vase");
  horde.play(61);
  REQUIRE_FALSE(horde.world.contains(vase));
  recorder.save(folder / "a.shove");
  Scene scene = load(folder / "a.shove");
  scene.settings.push = false;
  const auto matches_game = [&](const Scene& played) {
    Runner runner(played);
    while (runner.step_index() < 61) runner.step();
    return runner.world().bodies() == horde.world.bodies() &&
           std::ranges::all_of(horde.enemies, [&](BodyId id) {
             return runner.world().pose(id) == horde.world.pose(id);
           });
  };
  CHECK(matches_game(scene));
  CHECK(check(scene).divergence);
  scene.hashes.clear();
  CHECK_FALSE(matches_game(scene));
}

TEST_CASE("an appended file holds the whole run, through rollbacks, and spares the one before") {
  const Scratch folder;
  write_file(folder / "run.shove", "the last crash");
  Game game(5);
  for (int n = 0; n < 60; ++n) game.world.add({Disk{0.1F}, game.random.within(4)});
  Recorder recorder(game.world, 0.5);
  play_steered(game, 5);
  recorder.append_to(folder / "run.shove");
  Snapshot snapshot;
  for (int frame = 0; frame < 60; ++frame) {
    game.input();
    game.world.save(snapshot);
    play_steered(game, 2);
    game.world.restore(snapshot);
    play_steered(game, 1);
  }
  // With no call from the game, as when it hangs.
  CHECK(test::eventually([&] {
    return std::filesystem::file_size(folder / "run.shove") > 1000 &&
           last_step(load(folder / "run.shove")) == 65;
  }));
  CHECK(load(folder / "run.shove").caveat == "The file is cut off after step 65, as by a crash.");
  recorder.append_to({});
  const Scene scene = load(folder / "run.shove");
  CHECK(scene.caveat == "");
  CHECK(replayed_hash(scene) == game.world.hash());
  CHECK(read_file(folder / "run.previous.shove") == "the last crash");
  CHECK_THROWS_WITH(recorder.append_to(folder / "run.json"), doctest::Contains("ends in .shove"));
  CHECK_THROWS_WITH(recorder.append_to(folder / "none/run.shove"),
                    doctest::Contains("No such file"));
}

TEST_CASE("a file that is cut off or damaged opens up to there, and says so") {
  const Scratch folder;
  Horde horde(20);
  Recorder recorder(horde.world, 1);
  horde.play(60);
  recorder.save(folder / "a.shove");
  const std::string bytes = read_file(folder / "a.shove");
  const Scene whole = from_bytes(bytes);
  int furthest = -1;
  for (std::size_t size = 0; size < bytes.size(); size += 499) {
    for (const std::string& tail : {std::string(), std::string(bytes.size() - size, '\0')}) {
      try {
        const Scene part = from_bytes(bytes.substr(0, size) + tail);
        CHECK(part.caveat.starts_with("The file "));
        CHECK(std::equal(part.hashes.begin(), part.hashes.end(), whole.hashes.begin()));
        CHECK(last_step(part) >= std::exchange(furthest, last_step(part)));
      } catch (const Error&) {
        CHECK(furthest == -1);
      }
    }
  }
  CHECK(furthest >= 45);
  std::string later = bytes;
  later[tape::magic.size()] = 2;
  write_file(folder / "b.shove", later);
  CHECK_THROWS_WITH((void)load(folder / "b.shove"), doctest::Contains("b.shove: it has version 2"));
}

TEST_CASE("a file with a break opens at its last part, and keeps the others") {
  const Scratch folder;
  Horde horde(3);
  Snapshot level;
  Horde(5).world.save(level);
  Recorder recorder(horde.world);
  recorder.append_to(folder / "a.shove");
  horde.play(9);
  horde.world.restore(level);
  horde.play(4);
  recorder.append_to({});
  const Scene last = load(folder / "a.shove");
  CHECK((last_step(last) == 4 && last.bodies.size() == 6));
  CHECK(last.caveat.starts_with("This is part 1 of 2"));
  CHECK(last_step(load_part(folder / "a.shove", 2)) == 9);
  CHECK_THROWS_WITH((void)load_part(folder / "a.shove", 3), doctest::Contains("no part 3"));
}

TEST_CASE("of a file beyond the limit, the last checkpoints that fit are read, or none") {
  const auto chunk = [](tape::Opening opening, std::size_t weight) {
    return tape::pack({"", weight, 0, opening});
  };
  const std::size_t third = max_recording_bytes / 3;
  std::string file = tape::header(1);
  for (int n = 0; n < 5; ++n)
    file += chunk(tape::Opening::checkpoint, 9) + chunk(tape::Opening::none, third);
  std::istringstream stream(file);
  CHECK(tape::last_part(tape::index_of(stream).chunks, max_recording_bytes).size() == 4);
  CHECK_THROWS_WITH((void)from_bytes(tape::header(1) + chunk(tape::Opening::start, 4 * third)),
                    doctest::Contains("limit of 1024 MiB"));
  const std::string bomb = tape::pack({std::string(1000, '\0'), 10, 0, tape::Opening::start});
  CHECK_THROWS_WITH((void)from_bytes(tape::header(1) + bomb),
                    doctest::Contains("larger than it says"));
}

}  // namespace shove::scene::testing
