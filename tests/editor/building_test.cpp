// The tools, driven through the whole interface.

#include <array>

#include <doctest/doctest.h>
#include <shove/scene/file.hpp>

#include "debug/explanation.hpp"
#include "debug/text.hpp"
#include "document/edits.hpp"
#include "fixtures.hpp"
#include "headless.hpp"
#include "shell/gallery.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

bool near(Vec2 a, Vec2 b, float within = 1e-4F) { return length(a - b) <= within; }

TEST_CASE("a run of walls lies on the grid and closes its corners") {
  Desk desk;
  press(desk, "L");
  for (const Vec2 corner : {Vec2{-2.1F, 0.1F}, {2.1F, -0.1F}, {1.9F, 3.1F}}) desk.click(corner);
  press(desk, "Enter");
  REQUIRE(desk.bench.scene().bodies.size() == 2);
  CHECK(shown(desk.bench, "wall1") == BodyDef{Box{{4.5F, 0.5F}}, {0, 0}, 0, infinite_mass});
  CHECK(shown(desk.bench, "wall2") == BodyDef{Box{{0.5F, 3.5F}}, {2, 1.5F}, 0, infinite_mass});
  CHECK(desk.toolbox.holds("select"));
}

TEST_CASE("a crossed outline is refused and can be mended; a concave one is split") {
  Desk desk;
  press(desk, "G");
  press(desk, "O");
  for (const Vec2 corner : {Vec2{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {3, 0.5F}})
    desk.click(corner);
  press(desk, "Enter");
  CHECK(desk.actions.error.find("cross") != std::string::npos);
  press(desk, "Backspace");
  desk.click({0, 0});
  const BodyDef table = shown(desk.bench, "polygon1");
  CHECK(std::holds_alternative<Compound>(table.shape));
  CHECK(contains(table.shape, table.pose(), {1.9F, 0.9F}));
  CHECK_FALSE(contains(table.shape, table.pose(), {1.5F, 1.5F}));
  press(desk, "K");
  desk.drag({-3, 0}, {-3, 2});
  CHECK(shown(desk.bench, "capsule1") == BodyDef{Capsule{2, 0.25F}, {-3, 1}, 90});
}

TEST_CASE("a drag snaps into a corner, and a pair takes a typed overlap") {
  Desk desk({{"floor", {Box{{8, 1}}, {0, -2}, 0, infinite_mass}},
             {"ramp", {Box{{1, 8}}, {3, 0}, 20, infinite_mass}},
             {"ball", {Disk{0.5F}, {-2, 1}}}});
  press(desk, "M");
  desk.drag({-2, 1}, {2.2F, -0.92F});
  const auto gap = [&](const char* name) {
    const scene::Runner& runner = *desk.bench.frame().runner;
    return runner.world().separation(runner.find(name), runner.find("ball")).distance;
  };
  CHECK(std::abs(gap("floor")) < 1e-6F);
  CHECK(std::abs(gap("ramp")) < 1e-6F);
  desk.select({"ramp", "ball"});
  for (const float depth : {0.25F, 0.0F, -1.0F}) {
    set_overlap(desk.bench, depth);
    CHECK(std::abs(gap("ramp") + depth) < 1e-5F);
  }
  CHECK_THROWS_AS(set_overlap(desk.bench, 5), Error);
}

TEST_CASE("handles set a velocity and turn many, and a hinge follows its door") {
  BodyDef door{Box{{2, 1}}, {2, 0}};
  door.hinge = Hinge{{1, 0}, Vec2{-30, 30}};
  Desk desk({{"door", door}, {"ball", {Disk{0.5F}, {-2.5F, 0}, 0, 1, {0, 4}}}});
  desk.click({-2.5F, 0});
  desk.drag({-2.5F, 1}, {-1, 0});
  CHECK(near(shown(desk.bench, "ball").velocity, {6, 0}));
  desk.select({"door", "ball"});
  desk.drag({0, 1.22F}, {-3, 0});
  CHECK(near(shown(desk.bench, "ball").position, {0, -2.5F}));
  CHECK(shown(desk.bench, "door").hinge == Hinge{{0, 1}, Vec2{60, 120}, 90});
  press(desk, "Ctrl+Z");
  desk.select({"door"});
  desk.drag({2, 0}, {2, 2});
  CHECK(shown(desk.bench, "door").hinge->pivot == Vec2{1, 2});
  swing_selection(desk.bench, 30);
  CHECK(shown(desk.bench, "door").hinge == Hinge{{1, 2}, Vec2{-30, 30}});
  CHECK(near(shown(desk.bench, "door").position, {1.866F, 2.5F}));
}

TEST_CASE("the mouse passes over locked and hidden bodies, and a locked one refuses edits") {
  Desk desk({{"a", {Box{}, {0, 0}}}, {"b", {Box{}, {2, 0}}}});
  desk.click({0, 0});
  press(desk, "Ctrl+L");
  press(desk, "Delete");
  CHECK(desk.actions.error.starts_with("a is locked"));
  desk.click({2, 0});
  press(desk, "Ctrl+H");
  CHECK(desk.scenery.batch.instances.size() == 1);
  desk.drag({-2, -2}, {4, 2});
  CHECK(desk.bench.selection().names().empty());
  CHECK(desk.bench.scene().bodies.size() == 2);
  CHECK(desk.bench.scene().editor == R"({"locked": ["a"], "hidden": ["b"]})");
}

TEST_CASE("steering is one undo step, or waits to be kept or forgotten") {
  Desk desk({{"hero", {Disk{0.5F}}}});
  Workbench& bench = desk.bench;
  const auto steer = [&] {
    desk.select({"hero"});
    bench.play(1);
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {0, 0}}) {
      desk.editor.steer(way);
      desk.frame(0.1);
    }
    bench.play(0);
    CHECK(near(shown(bench, "hero").position, {0.4F, 0.4F}));
    CHECK(bench.scene().script.size() == 3);
  };
  steer();
  bench.edit("", [](scene::Scene& scene, int) { move_script(scene, 0, 1, 8); });
  CHECK(bench.scene().script[1].step == 8);
  bench.undo();
  bench.undo();
  CHECK_FALSE(bench.document().modified());
  bench.keep_driving = false;
  steer();
  CHECK_FALSE(bench.document().modified());
  CHECK(bench.undo_label() == "Driving");
  press(desk, "Home");
  CHECK(bench.scene().script.empty());
  steer();
  bench.commit_driving();
  CHECK(bench.document().scene()->script.size() == 3);
}

TEST_CASE("pair rules follow renames, copies and deletions") {
  Workbench bench{Document(corridor())};
  for (const int step : {0, 5}) {
    arrive_at(bench, step);
    bench.edit("", [](scene::Scene& scene, int at) {
      set_pair(scene, at, {"ogre", "ball", {at == 0, 20}});
    });
  }
  rename_bodies(bench, {{"ball", "flail"}});
  arrive_at(bench, 5);
  CHECK(bench.frame().runner->pairs().at(0).rule == PairRule{false, 20});
  arrive_at(bench, 0);
  bench.select(Selection({"ogre", "flail"}));
  add_copies(bench, "", selected_part(bench), std::array{RigidMove{{0, 1}}});
  bench.select(Selection({"ogre"}));
  remove_selection(bench);
  CHECK(bench.scene().pairs == std::vector<scene::Pair>{{"ogre1", "flail1", {true, 20}}});
  CHECK(bench.scene().script.empty());
}

TEST_CASE("the probe asks each kind of query") {
  Desk desk({{"a", {Box{}, {0, 0}}}, {"b", {Box{}, {2, 0}}}});
  Probe& probe = desk.probe;
  press(desk, "X");
  const auto answer = [&](int kind, Vec2 from, Vec2 to) {
    probe.kind = kind;
    desk.drag(from, to);
    return ask(probe, desk.bench.frame()).value().result;
  };
  CHECK(answer(Probe::point, {0, 0}, {0, 0}).bodies.size() == 1);
  CHECK(answer(Probe::region, {0, 0}, {2, 1}).bodies.size() == 2);
  CHECK(answer(Probe::overlap, {0, 2}, {0, 0.9F}).bodies.size() == 1);
  CHECK(near(answer(Probe::ray, {-2, 0}, {4, 0}).hits.at(0).point, {-0.5F, 0}));
  probe.all_hits = true;
  CHECK(answer(Probe::cast, {-2, 0.8F}, {4, 0.8F}).hits.size() == 2);
  CHECK(near(answer(Probe::free_place, {0, 0.2F}, {3, 0}).place.value(), {0, 1}, 0.02F));
  CHECK(distance_between(desk.bench.frame(), {0, 0}, {2, 0}).value().distance == 1);
  CHECK(layer_list(0b11101) == "1, 3-5");
}

TEST_CASE("every gallery scene is described and can be shown, with its turns, breaks and queries") {
  Desk desk;
  Workbench& bench = desk.bench;
  int turns = 0;
  std::size_t queries = 0;
  std::uint32_t breaks = 0;
  for (const GalleryScene& each : gallery()) {
    CAPTURE(each.name);
    CHECK_FALSE(each.description.empty());
    desk.files.open(Document(scene::parse(each.json)));
    if (!each.name.starts_with("game/")) continue;
    desk.select({bench.scene().bodies.front().name});
    desk.panes.show("show-traits");
    desk.panes.show("show-probe");
    desk.panes.show("show-why");
    for (const int step : {0, 45, 30}) {
      bench.go_to(step);
      desk.frame();
      queries += bench.frame().queries.size();
    }
    for (const StepSummary& step : bench.timeline().log().steps()) breaks += step.breaks;
    for (const TraceBody& body : bench.trace().bodies) {
      const Explanation why =
          explain(bench.trace(), bench.timeline().arrived().world(), body.id).value();
      float sum = why.own_turn;
      for (const Cause& cause : why.causes) sum += cause.turn;
      CHECK(std::abs(sum - why.turn) < 1e-3F);
      turns += why.turn != why.own_turn;
    }
  }
  CHECK(turns > 0);
  CHECK(queries > 0);
  CHECK(breaks > 0);
}

TEST_CASE("at the ends of the zoom, each tool adds a body or says why not") {
  Desk desk;
  for (const float scale : {Camera::max_scale, Camera::min_scale}) {
    for (const char* keys : {"B", "C", "K", "L"}) {
      CAPTURE(scale);
      CAPTURE(keys);
      desk.files.open(Document{});
      press(desk, keys);
      desk.camera.scale = scale;
      desk.drag({0, 0}, Vec2{300, 200} / scale);
      CHECK(desk.bench.scene().bodies.empty() != desk.actions.error.empty());
    }
  }
  desk.camera.scale = Camera::max_scale;
  press(desk, "K");
  desk.click({0, 0});
  CHECK(shown(desk.bench, "capsule1").shape == Shape{Capsule{}});
}

TEST_CASE("a rectangle takes what is wholly inside, and a drag that deselects moves nothing") {
  Desk desk({{"a", {Box{}, {0, 0}}}, {"b", {Box{}, {2, 0}}}, {"c", {Box{}, {4, 0}}}});
  desk.drag({-2, -2}, {4, 2});
  CHECK(desk.bench.selection().names() == std::vector<std::string>{"a", "b"});
  compat::set_modifiers(false, true);
  desk.drag({2, 0}, {2, 2});
  CHECK(desk.bench.selection().names() == std::vector<std::string>{"a"});
  CHECK_FALSE(desk.bench.document().modified());
}

TEST_CASE("a hidden body is passed over as the nearest neighbour") {
  Desk desk({{"a", {Box{}, {0, 0}}}, {"b", {Box{}, {2, 0}}}, {"c", {Box{}, {40, 0}}}});
  desk.bench.edit_notes("", [](scene::Notes& notes) { notes.hidden = {"b"}; });
  desk.select({"a"});
  CHECK(desk.bench.frame().name(desk.bench.frame().focus.value().b) == "c");
}

TEST_CASE("marks stay with their body, and never pass to another that takes its name") {
  Workbench bench{Document(corridor())};
  bench.edit_notes("", [](scene::Notes& notes) {
    notes.locked = notes.hidden = {"box1", "ogre1", "pot", "ball"};
  });
  const auto marked = [&] {
    std::string names;
    for (const ShownBody& body : bench.frame().bodies) {
      if (!body.reachable()) names += body.look->name;
    }
    return names;
  };
  add_body(bench, "box", {Box{}});
  add_copies(bench, "", {.bodies = {corridor().bodies[0]}}, std::array{RigidMove{{0, 1}}});
  rename_bodies(bench, {{"crate0", "pot"}});
  rename_bodies(bench, {{"ball", "orb"}});
  CHECK(marked() == "orb");
  bench.undo();
  CHECK(marked() == "ball");
}

TEST_CASE("an unfinished outline does not go on into another scene") {
  Desk desk;
  press(desk, "O");
  for (const Vec2 corner : {Vec2{0, 0}, {2, 0}, {2, 1}}) desk.click(corner);
  press(desk, "Ctrl+N");
  press(desk, "Enter");
  CHECK(desk.bench.scene().bodies.empty());
}

TEST_CASE("an attached sensor keeps to its body through edits, at the start and in mid-run") {
  for (const int step : {0, 5}) {
    CAPTURE(step);
    scene::Scene scene = test_scene("characters/sword");
    scene.bodies[0].def.angular_velocity = 0;
    Workbench bench{Document(scene)};
    arrive_at(bench, step);
    const auto owner_of = [&](const char* name) {
      return bench.frame().name(shown(bench, name).attach.value().to);
    };
    rename_bodies(bench, {{"hero", "knight"}});
    CHECK(owner_of("sword") == "knight");
    place(bench, "sword", {0, 2});
    CHECK(shown(bench, "sword").attach->position == Vec2{0, 2});
    arrive_at(bench, step + 1);
    CHECK(shown(bench, "sword").position == Vec2{0, 2});
    arrive_at(bench, step);

    bench.select(Selection({"sword", "knight"}));
    add_copies(bench, "Duplicate", selected_part(bench), std::array{RigidMove{{5, 0}}});
    CHECK(owner_of("sword1") == "knight1");
    bench.select(Selection({"bat"}));
    attach_selection(bench, "knight1");
    CHECK(shown(bench, "bat").position == Vec2{-1.5F, 0});
    CHECK_THROWS_WITH(attach_selection(bench, "nobody"), "Attach: no body is named nobody");

    bench.select(Selection({"knight1"}));
    remove_selection(bench);
    CHECK(bench.frame().bodies.size() == 2);
  }
}

}  // namespace
}  // namespace shove::editor
