#include <doctest/doctest.h>

#include <shove/scene/check.hpp>

#include "fixtures.hpp"
#include "screen.hpp"
#include "support/horde.hpp"
#include "support/waiting.hpp"
#include "ui/watch.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// A game and an editor that take turns on one thread.
struct Watching : test::OwnStateFolder {
  explicit Watching(bool control = true) {
    settle(ui, "listen");
    horde.give_names(recorder);
    recorder.stream({.control = control, .while_paused = [this] {
                       ui.frame(0.01);
                       return paused ? paused() : true;
                     }});
    REQUIRE(play_until([&] { return ui.bench.follows_game(); }));
  }

  bool play_until(const std::function<bool()>& holds) {
    return test::eventually([&] {
      horde.play(1);
      ui.frame(0.01);
      return holds();
    });
  }
  bool shows_present() {
    return ui.bench.timeline().arrived().world().hash() == horde.world.hash();
  }
  bool catch_up() {
    return test::eventually([&] { return ui.frame(0.01), shows_present(); });
  }

  Headless ui{Document{}};
  Watch& watch = ui.editor.get<Watch>();
  test::Horde horde{20};
  scene::Recorder recorder{horde.world};
  std::function<bool()> paused;
};

TEST_CASE("the editor follows a game, scrubs back while it runs, and saves a stretch") {
  Watching live;
  Headless& ui = live.ui;
  live.horde.play(40);
  live.recorder.mark("100% ##hit", live.horde.hero);
  live.horde.play(40);
  REQUIRE(live.catch_up());
  CHECK(says("Live."));
  CHECK(says("100% ##hit"));

  press(ui, "Ctrl+Shift+M");
  const int marked = ui.bench.step();
  CHECK(ui.bench.selection().names() == std::vector<std::string>{"hero"});
  const int length = ui.bench.timeline().length();
  REQUIRE(live.play_until([&] { return ui.bench.timeline().length() > length + 5; }));
  CHECK(ui.bench.step() == marked);
  press(ui, "Delete");
  CHECK(says("A game's past cannot be changed."));

  press(ui, "Ctrl+S");
  REQUIRE(ui.dialog.kind == DialogKind::save_stretch);
  ui.dialog.first_step = marked - 25;
  ui.dialog.name = live / "part";
  ui.files.accept_file();
  const scene::Scene part = scene::load(live / "part.shove");
  CHECK(scene::last_step(part) == 25);
  CHECK(scene::check(part).passed());
  CHECK(part.marks.at(0).step == 25);

  press(ui, "Ctrl+End");
  CHECK(live.catch_up());
}

TEST_CASE("a breakpoint stops the game, which can then be edited, stepped and resumed") {
  Watching live;
  Headless& ui = live.ui;
  live.recorder.name(live.horde.world.add({.position = {50, 0}}), "vase");
  const BodyId bolt = live.horde.world.add({.position = {60, 0}});
  live.recorder.name(bolt, "bolt");
  live.horde.play(1);
  REQUIRE(live.catch_up());
  ui.bench.edit_notes("",
                      [](scene::Notes& notes) { notes.breakpoints = {{BreakOn::begin, "vase"}}; });
  ui.frame();
  ui.bench.select(Selection({"bolt"}));
  ui.bench.edit_selection("Aim", [](scene::Body& body) { body.def.velocity = {-30, 0}; });

  std::vector<std::uint64_t> stops;
  live.paused = [&] {
    const bool arrived = live.watch.holds_game() && ui.bench.direction() == 0 &&
                         live.horde.world.step_count() != (stops.empty() ? 0 : stops.back()) &&
                         ui.bench.frame().runner->world().hash() == live.horde.world.hash();
    if (!arrived) return true;
    stops.push_back(live.horde.world.step_count());
    if (stops.size() == 1) {
      CHECK(ui.bench.hit());
      CHECK(says("The game is paused."));
      place(ui.bench, "bolt", {70, 7});
    }
    press(ui, stops.size() < 3 ? "Ctrl+." : "Ctrl+Space");
    return true;
  };
  REQUIRE(live.play_until([&] { return stops.size() == 3 && ui.bench.follows_game(); }));
  CHECK(stops[2] == stops[0] + 2);
  CHECK(live.horde.world.position(bolt).y == 7);

  ui.bench.begin_gesture();
  ui.bench.pull("vase", {50, 5});
  CHECK(live.play_until([&] { return shown(ui.bench, "vase").position.y > 4.9F; }));
  ui.bench.end_gesture();
  CHECK_FALSE(ui.bench.timeline().log().divergence());
  CHECK(ui.actions.error == "");
}

TEST_CASE("a game that restarts leaves its last run, and does not take the user from their place") {
  Watching live(false);
  Headless& ui = live.ui;
  live.horde.play(30);
  REQUIRE(live.catch_up());
  CHECK_THROWS_WITH(place(ui.bench, "hero", {9, 9}), doctest::Contains("takes no orders"));
  const ScenePtr first = ui.bench.document().scene();
  arrive_at(ui.bench, 7);
  live.recorder.stream();
  REQUIRE(live.play_until([&] { return live.watch.has_previous(); }));
  CHECK((ui.bench.document().scene() == first && ui.bench.step() == 7));
  click_on(ui, "Follow");
  REQUIRE(live.catch_up());
  settle(ui, "previous-run");
  CHECK(ui.bench.document().scene() == first);
  place(ui.bench, "hero", {9, 9});
  CHECK(ui.bench.document().modified());
}

/// The steps of each run that a start of the editor would offer, the newest first.
std::vector<int> recoverable_runs(const std::filesystem::path& folder) {
  std::vector<int> steps;
  for (Recovery next(folder / "recovery"); const auto orphan = next.find_orphan();) {
    CHECK(orphan->of_game);
    const Document run = next.recover();
    CHECK(scene::check(*run.scene()).passed());
    steps.push_back(scene::last_step(*run.scene()));
  }
  return steps;
}

TEST_CASE("a game's run is asked about on quitting, and outlasts the editor unless it is settled") {
  const testing::Scratch home;
  std::vector<int> expected;
  {
    Watching live;
    Headless& ui = live.ui;
    ui.persistence.restore_from(home.path());
    live.horde.play(30);
    REQUIRE(live.catch_up());
    live.recorder.stop_streaming();
    REQUIRE(test::eventually([&] { return ui.frame(), !live.watch.has_game(); }));
    const int steps = ui.bench.timeline().length();
    ui.persistence.update(1e3);
    press(ui, "Ctrl+N");
    press(ui, "Ctrl+Q");
    REQUIRE(ui.dialog.kind == DialogKind::unsaved_run);
    CHECK_FALSE(ui.files.wants_to_quit);
    SUBCASE("the editor dies") { expected = {steps}; }
    SUBCASE("it is kept") {
      click_on(ui, "Keep");
      expected = {steps};
    }
    SUBCASE("it is discarded") { click_on(ui, "Discard"); }
    SUBCASE("it is saved") {
      press(ui, "Enter");
      ui.dialog.name = home / "crash";
      ui.files.accept_file();
      CHECK(scene::last_step(scene::load(home / "crash.shove")) == steps);
    }
    CHECK((ui.files.wants_to_quit || !expected.empty()));
    if (ui.files.wants_to_quit) ui.persistence.shut_down();
  }
  CHECK(recoverable_runs(home.path()) == expected);
}

TEST_CASE("restarts of a game push out a saved run before one that is not") {
  GameRuns runs;
  std::vector<ScenePtr> all;
  for (std::uint64_t number = 0; number < 6; ++number) {
    all.push_back(std::make_shared<const scene::Scene>(scene::Scene{.hashes = {0, number}}));
    runs.add(all.back(), number == 3);
    if (number == 2) runs.note_saved(*all.back());
  }
  CHECK(runs.unsaved() == std::vector{all[5], all[4], all[1], all[0]});
  CHECK(runs.before(all[3]) == all[1]);
  CHECK(runs.before(all[0]) == all[4]);
}

TEST_CASE("a recording is never saved over unasked, and its tracks follow edits") {
  const testing::Scratch folder;
  test::Horde horde(20);
  scene::Recorder recorder(horde.world);
  horde.give_names(recorder);
  horde.play(30);
  for (const std::string ending : {".json", ".shove"}) {
    const std::string path = folder / ("bug" + ending);
    recorder.save(path);
    const std::string original = scene::read_file(path);
    Headless ui{Document(scene::load(path), path)};
    ui.bench.edit("Solver",
                  [](scene::Scene& scene, int) { scene.settings.solver = Solver::pairwise; });
    rename_bodies(ui.bench, {{"rat-2", "rex"}});
    ui.bench.select(Selection({"rat-3"}));
    remove_selection(ui.bench);
    press(ui, "Ctrl+O");
    press(ui, "Enter");
    REQUIRE(ui.dialog.kind == DialogKind::save_as);
    ui.files.accept_file();
    CHECK(scene::read_file(path) == original);
    const scene::Scene edited = scene::load(folder / ("bug-edited" + ending));
    CHECK(hash_after(edited, 30) == hash_after(scene::parse(scene::to_json(edited)), 30));
    arrive_at(ui.bench, 10);
    const Vec2 velocity = shown(ui.bench, "rex").velocity;
    arrive_at(ui.bench, 11);
    CHECK(shown(ui.bench, "rex").velocity != velocity);
  }
}

}  // namespace
}  // namespace shove::editor
