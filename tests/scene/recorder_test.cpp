#include <algorithm>

#include <shove/scene/query.hpp>
#include <shove/scene/recorder.hpp>

#include "games.hpp"

namespace shove::scene::testing {
namespace {

/// Replays the recording from its text up to the world's present, and returns its length in steps.
int check_replay(const Recorder& recorder, const World& world) {
  Runner runner(parse(to_json(recorder.scene())));
  const int steps = static_cast<int>(runner.scene().hashes.size()) - 1;
  while (runner.step_index() < steps) runner.step();
  runner.apply_script();
  CHECK(runner.warning() == "");
  CHECK(runner.divergence().value_or(-1) == -1);
  REQUIRE(runner.world().hash() == world.hash());
  for (const BodyId id : world.bodies()) CHECK(runner.world().body(id) == world.body(id));
  CHECK(runner.world().pair_rules() == world.pair_rules());
  return steps;
}

}  // namespace

TEST_CASE("a recording replays the last seconds exactly") {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    INFO("seed ", seed);
    Game game(seed);
    game.play(7);
    const Recorder recorder(game.world, 1);
    CHECK(check_replay(recorder, game.world) == 0);
    game.play(40);
    CHECK(check_replay(recorder, game.world) == 40);
    game.play(100 + static_cast<int>(seed));
    game.input();
    const int steps = check_replay(recorder, game.world);
    CHECK(steps >= 60);
    CHECK(steps <= 75);
  }
}

TEST_CASE("a recording survives a rollback in every frame, to any point among a step's calls") {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    INFO("seed ", seed);
    Game game(seed);
    const Recorder recorder(game.world, 1);
    Snapshot snapshot;
    for (int frame = 0; frame < 100; ++frame) {
      for (std::size_t i = game.random.below(3); i > 0; --i) game.input();
      game.world.save(snapshot);
      for (std::size_t i = 1 + game.random.below(2); i > 0; --i) {
        game.input();
        game.play(static_cast<int>(game.random.below(4)));
        game.world.restore(snapshot);
      }
      game.play(1);
    }
    CHECK(check_replay(recorder, game.world) >= 57);
  }
}

TEST_CASE("a recording survives rollbacks to snapshots that were kept as bytes") {
  Horde horde(40);
  const Recorder recorder(horde.world, 1);
  for (int frame = 0; frame < 70; ++frame) {
    Snapshot snapshot;
    horde.world.save(snapshot);
    horde.play(2);
    horde.world.restore(Snapshot::from_bytes(snapshot.to_bytes()));
    horde.play(1);
  }
  CHECK(check_replay(recorder, horde.world) >= 58);
  CHECK(recorder.status().shortfall == "");
}

TEST_CASE("a restore from outside the history starts the recording there") {
  Game game(1);
  Game other(2);
  Snapshot snapshot;
  const Recorder recorder(game.world, 1);
  SUBCASE("too long ago") {
    game.world.save(snapshot);
    game.play(200);
  }
  SUBCASE("of another world, at a step that this one has had") {
    other.play(20);
    for (const BodyId id : other.world.bodies()) other.world.set_callbacks(id, {});
    other.world.save(snapshot);
    game.play(30);
  }
  game.world.restore(snapshot);
  game.play(5);
  CHECK(check_replay(recorder, game.world) == 5);
  CHECK(recorder.status().shortfall.ends_with("a snapshot from outside them was restored."));
}

TEST_CASE("a recorder's memory is bounded, with or without steps") {
  constexpr std::size_t budget = 60'000;
  Game game(3);
  const Recorder recorder(game.world, 1000, budget);
  std::size_t most = 0;
  for (int i = 0; i < 2000; ++i) {
    if (i < 1500) game.input();
    if (i >= 1500) game.play(1);
    most = std::max(most, recorder.bytes());
  }
  CHECK(most <= budget);
  CHECK(check_replay(recorder, game.world) > 10);
}

TEST_CASE("recorded queries give the answers that the game got") {
  World world;
  const Recorder recorder(world);
  const BodyId hero = world.add({});
  const BodyId crate = world.add({.shape = Box{{1, 1}}, .position = {4, 0}});
  world.step();
  std::vector<QueryResult> got;
  got.push_back({.bodies = world.bodies_at({4, 0})});
  got.push_back({.bodies = world.bodies_in({{-1, -1}, {5, 1}})});
  got.push_back(
      {.hits = {world.cast_ray({0, 0}, {9, 0}, {.ignore = hero}, StartInside::hit).value()}});
  world.set_position(crate, {6, 0});
  got.push_back({.hits = world.cast_shape_all(Disk{0.2F}, {}, {9, 0}, {}, StartInside::exit)});
  got.push_back({.bodies = {world.nearest({6, 9}, 50).value().body}});
  got.push_back({.place = world.free_place(Disk{1}, {{6, 0.1F}}, 5)});

  Runner runner(parse(to_json(recorder.scene())));
  CHECK(due_queries(runner).empty());
  runner.step();
  std::vector<QueryResult> replayed;
  for (const AnsweredQuery& answered : due_queries(runner)) replayed.push_back(answered.result);
  CHECK(replayed == got);
}

TEST_CASE("a flood of queries does not shorten a recording") {
  World world;
  world.add({});
  const Recorder recorder(world, 1, 400'000);
  for (int step = 0; step < 60; ++step) {
    for (int i = 0; i < 1000; ++i) static_cast<void>(world.bodies_at({0, 0}));
    world.step();
  }
  CHECK(recorder.bytes() <= 400'000);
  CHECK(recorder.scene().script.size() >= 60);
  CHECK(check_replay(recorder, world) == 60);
}

TEST_CASE("a replay names the first step that differs") {
  Game game(4);
  const Recorder recorder(game.world);
  game.play(50);
  Scene scene = recorder.scene();
  CHECK(check(scene).passed());
  const auto later = std::find_if(scene.script.begin(), scene.script.end(),
                                  [](const ScriptEntry& entry) { return entry.step > 30; });
  scene.script.insert(later, {30, AddBody{{"stranger"}}});
  const Report report = check(scene);
  CHECK(report.divergence == 31);
  CHECK_FALSE(report.passed());
}

TEST_CASE("names are optional and made unique, and a recorder may outlive its world") {
  auto world = std::make_unique<World>();
  CHECK_THROWS_AS(Recorder(*world, 0), Error);
  Recorder recorder(*world);
  for (const char* name : {"crate", "crate", "bounds", "\xFF", ""})
    recorder.name(world->add({}), name);
  world->step();
  world.reset();
  const Scene scene = recorder.scene();
  REQUIRE(scene.bodies.size() == 5);
  CHECK(scene.script.empty());
  CHECK(scene.bodies[0].name == "crate");
  CHECK(scene.bodies[1].name == "crate-2");
  CHECK(scene.bodies[2].name == "bounds-2");
  CHECK(scene.bodies[3].name == "\uFFFD");
  CHECK(scene.bodies[4].name.starts_with("body"));
}

}  // namespace shove::scene::testing
