// Edits of many bodies at once, and the notes that are saved with them.

#include <algorithm>
#include <random>

#include <doctest/doctest.h>

#include <shove/scene/check.hpp>

#include "debug/text.hpp"
#include "document/compounds.hpp"
#include "fixtures.hpp"
#include "scene/scratch.hpp"
#include "screen.hpp"
#include "workbench/building.hpp"
#include "workbench/scatter.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

using NameList = std::vector<std::string>;

bool is_close(Vec2 a, Vec2 b) { return length(a - b) < 1e-4F; }

/// How far the point is from the nearest of them; negative inside one.
float distance_to(std::span<const BodyDef> bodies, Vec2 point) {
  float least = max_magnitude;
  for (const BodyDef& body : bodies)
    least = std::min(least, separation(body.shape, body.pose(), Disk{min_size}, {point}).distance);
  return std::max(least, 0.0F);
}

std::vector<BodyDef> odd_bodies(std::mt19937& random) {
  std::uniform_real_distribution<float> any(-3, 3);
  const Polygon wedge{{{1, 0}, {3, 0}, {1, 1}}};
  std::vector<BodyDef> bodies{{Box{{2, 1}}},
                              {Disk{0.7F}},
                              {Capsule{}},
                              {wedge},
                              {Compound{{{wedge, {{1, 1}, 20}}, {Box{{2, 0.3F}}, {{0, -1}, 70}}}}}};
  std::ranges::shuffle(bodies, random);
  for (BodyDef& body : bodies) {
    body.position = {any(random), any(random)};
    body.angle = 60 * any(random);
  }
  return bodies;
}

TEST_CASE("merging, splitting and mirroring keep what the bodies cover") {
  std::mt19937 random(18);  // NOLINT(bugprone-random-generator-seed): it must repeat
  std::uniform_real_distribution<float> any(-6, 6);
  for (int round = 0; round < 40; ++round) {
    const std::vector<BodyDef> bodies = odd_bodies(random);
    const std::vector whole{merged_body(bodies)};
    const std::vector<BodyDef> pieces = split_body(whole[0]);
    const int axis = round % 2;
    std::vector<BodyDef> images = bodies;
    for (BodyDef& image : images) image = mirrored(image, axis, 1.5F);
    float mass = 0;
    for (const BodyDef& piece : pieces) mass += piece.mass;
    CHECK(mass == doctest::Approx(5));
    for (int probe = 0; probe < 30; ++probe) {
      Vec2 point{any(random), any(random)};
      const float expected = distance_to(bodies, point);
      CHECK(std::abs(distance_to(whole, point) - expected) < 1e-4F);
      CHECK(std::abs(distance_to(pieces, point) - expected) < 1e-4F);
      point[axis] = 3 - point[axis];
      CHECK(std::abs(distance_to(images, point) - expected) < 1e-4F);
    }
  }
}

TEST_CASE("a mirrored scene plays as the mirror image of the original") {
  for (const char* name : {"game/door", "characters/raft-belt-and-turntable"}) {
    for (const int axis : {0, 1}) {
      scene::Scene scene = test_scene(name);
      scene.script.clear();
      scene.expect.clear();
      scene.settings.bounds.reset();
      Workbench plain{Document(scene)};
      Desk desk(scene.bodies);
      settle(desk, "select-all");
      const float at = centre_of(desk.bench.frame().selection_box())[axis];
      mirror_selection(desk.bench, axis);
      arrive_at(plain, 60);
      arrive_at(desk.bench, 60);
      for (const scene::Body& body : scene.bodies) {
        CAPTURE(body.name);
        Vec2 expected = shown(plain, body.name).position;
        expected[axis] = 2 * at - expected[axis];
        CHECK(length(shown(desk.bench, body.name).position - expected) < 0.01F);
      }
    }
  }
}

TEST_CASE("a merged L turns about its centre of area, and a sensor stays where it was on it") {
  scene::Body aura{"aura", {.position = {5, 5}, .sensor = true, .attach = Attachment{{}, {5, 3}}}};
  aura.attached_to = "leg";
  Desk desk({{"top", {Box{{3, 1}}, {1, 0}}}, {"leg", {Box{{1, 3}}, {0, 2}}}, aura});
  desk.select({"top", "leg"});
  press(desk, "Ctrl+J");
  CHECK(is_close(shown(desk.bench, "top").position, {0.5F, 1}));
  CHECK(shown(desk.bench, "top").mass == 2);
  press(desk, "Ctrl+Shift+J");
  CHECK(desk.bench.selection().names() == NameList{"top", "top1"});
  arrive_at(desk.bench, 2);
  CHECK(is_close(shown(desk.bench, "top1").position, {0, 2}));
  CHECK(is_close(shown(desk.bench, "aura").position, {5, 5}));
}

TEST_CASE("a double-click opens a compound, whose parts are dragged, typed, copied and deleted") {
  Desk desk({{"table", {Compound{{{Box{}, {{-1, 0}}}, {Box{}, {{1, 0}}}}}, {0, 0}, 90}}});
  const auto parts = [&] { return std::get<Compound>(shown(desk.bench, "table").shape).parts; };
  desk.click({0, 1});
  desk.click({0, 1});
  REQUIRE(desk.toolbox.holds("parts"));
  desk.drag({0, 1}, {0, 2});
  CHECK(is_close(parts()[1].pose.position, {2, 0}));
  desk.drag({0, 2.5F}, {0, 3.5F});
  CHECK(std::get<Box>(parts()[1].shape).size == Vec2{2, 1});
  const Vec2 field = leftmost_place_of(desk, "Angle") + Vec2{100, 0};
  drag_pixels(desk, field, field);
  type_and_enter(desk, "90/3");
  CHECK(parts()[1].pose.angle == 30);
  press(desk, "Ctrl+D");
  CHECK(parts().size() == 3);
  press(desk, "Delete");
  press(desk, "Delete");
  press(desk, "Delete");
  CHECK(parts() == std::vector<Part>{{Box{}, {{-1, 0}}}});
  CHECK(desk.actions.error.starts_with("That is its last part"));
  CHECK(shown(desk.bench, "table").pose() == Pose{{0, 0}, 90});
  desk.click({5, 0});
  CHECK(desk.toolbox.holds("select"));
}

TEST_CASE("a row, a grid and a ring are previewed, and added by Enter") {
  Desk desk({{"crate", {Box{}, {-4, 0}}}});
  desk.select({"crate"});
  press(desk, "Ctrl+Shift+D");
  SUBCASE("row") {
    press(desk, "1");
    press(desk, "0");
    desk.click({5, 0.05F});
    CHECK(shows(desk, "× 10"));
    CHECK_FALSE(desk.bench.document().modified());
    press(desk, "Enter");
    REQUIRE(desk.bench.selection().names().size() == 10);
    for (int n = 1; n < 10; ++n)
      CHECK(shown(desk.bench, "crate" + std::to_string(n)).position == Vec2(n - 4, 0));
  }
  SUBCASE("grid") {
    press(desk, "Tab");
    desk.click({4, 4});
    click_on(desk, "Add 14 bodies");
    CHECK(shown(desk.bench, "crate14").position == Vec2{4, 4});
    CHECK(shown(desk.bench, "crate5").position == Vec2{-4, 2});
  }
  SUBCASE("ring") {
    click_on(desk, "Ring");
    press(desk, "4");
    desk.click({0, 0});
    press(desk, "Enter");
    CHECK(shown(desk.bench, "crate1").pose() == Pose{{0, -4}, 90});
  }
  SUBCASE("too many") {
    desk.editor.get<Pattern>() = {Pattern::Kind::grid, 10'000, 10'000};
    press(desk, "Enter");
    CHECK(desk.actions.error.starts_with("Repeat: that is 99,999,999 new bodies"));
  }
}

TEST_CASE("aligning goes by edges, and distributing leaves equal gaps") {
  Desk desk(
      {{"a", {Box{{2, 2}}, {0, 0}}}, {"c", {Box{}, {9.5F, 3}}}, {"b", {Box{{4, 1}}, {3, 1}}}});
  settle(desk, "select-all");
  settle(desk, "align-bottom");
  settle(desk, "distribute-x");
  CHECK(shown(desk.bench, "a").position == Vec2{0, 0});
  CHECK(shown(desk.bench, "b").position == Vec2{5, -0.5F});
  CHECK(shown(desk.bench, "c").position == Vec2{9.5F, -0.5F});
}

TEST_CASE("a duplicate repeats the last offset, and a paste lands at the pointer") {
  Desk desk({{"crate", {Box{}, {0, 0}}}});
  desk.select({"crate"});
  press(desk, "Ctrl+D");
  place(desk.bench, "crate1", {2, 1});
  press(desk, "Ctrl+D");
  press(desk, "Ctrl+D");
  CHECK(shown(desk.bench, "crate3").position == Vec2{6, 3});
  press(desk, "Ctrl+C");
  point_at(desk, {-3, 2}, false);
  press(desk, "Ctrl+V");
  CHECK(shown(desk.bench, "crate4").position == Vec2{-3, 2});
  press(desk, "Ctrl+Shift+V");
  CHECK(shown(desk.bench, "crate5").position == Vec2{6, 3});
}

TEST_CASE("a shape tool can stay on, and its size follows the scene and not the zoom") {
  Desk desk;
  press(desk, "Q");
  press(desk, "B");
  desk.click({0, 0});
  desk.camera.scale = 3;
  desk.click({50, 0});
  CHECK(shown(desk.bench, "box1").shape == Shape{Box{}});
  CHECK(shown(desk.bench, "box2").shape == Shape{Box{}});
  Workbench pixels{Document(scene::Scene{.bodies = {{"tile", {Box{{30, 90}}}}}})};
  CHECK(usual_size(pixels.frame()) == 32);
}

TEST_CASE("rooms share a wall, and a door cuts its gap and opens both ways") {
  Workbench bench;
  add_room(bench, {{-6, -3}, {0, 3}}, 0.5F);
  add_room(bench, {{0, -3}, {6, 3}}, 0.5F);
  CHECK(bench.scene().bodies.size() == 7);
  add_door(bench, {0, -1}, {0, 1}, 0.25F);
  CHECK(bench.scene().bodies.size() == 9);
  for (const float side : {-1.0F, 1.0F}) {
    add_body(bench, "hero", {Disk{0.4F}, {3 * side, 0.3F}, 0, 80, {-3 * side, 0}});
    arrive_at(bench, 240);
    CHECK(shown(bench, "hero1").position.x * side < -5);
    CHECK(shown(bench, "door1").angle == doctest::Approx(0));
    bench.undo();
  }
}

TEST_CASE(
    "the brush fills a room without overlaps, within its ranges, and passes no wall or door") {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    Workbench bench;
    add_room(bench, {{-5, -4}, {5, 4}}, 0.05F);
    add_door(bench, {5, -1}, {5, 1}, 0.05F);
    add_body(bench, "hero", {Disk{0.5F}});
    Scatter scatter(bench.present().world(), {seed % 2 == 1, 5000, {0.3F, 0.8F}, {2, 9}}, seed);
    scatter.dab({0, 0}, max_magnitude);
    const std::vector<BodyDef>& crowd = scatter.bodies();
    CHECK(crowd.size() > 100);
    for (const BodyDef& body : crowd) {
      const Aabb box = bounding_box(body.shape, body.pose());
      CHECK(merged(box, {{-5, -4}, {5, 4}}) == Aabb{{-5, -4}, {5, 4}});
      CHECK((shorter_side(box) > 0.299F && shorter_side(box) < 0.801F));
      CHECK((body.mass >= 2 && body.mass <= 9));
      CHECK(std::ranges::count_if(crowd, [&](const BodyDef& other) {
              return separation(body.shape, body.pose(), other.shape, other.pose()).distance < 0;
            }) == 1);
      CHECK(separation(body.shape, body.pose(), Disk{0.5F}, {}).distance >= 0);
    }
  }
}

TEST_CASE("a painted crowd is one group, which chases what is clicked, and follows its name") {
  Desk desk({{"hero", {Disk{0.5F}, {5, 0}, 0, infinite_mass}}});
  press(desk, "U");
  desk.drag({-5, -2}, {-5, 2});
  const NameList crowd = desk.bench.selection().names();
  REQUIRE(crowd.size() > 20);
  CHECK(shows(desk, "crowd1"));
  press(desk, "Y");
  desk.click({5, 0});
  rename_bodies(desk.bench, {{"hero", "knight"}});
  CHECK(desk.bench.scene().script.empty());
  arrive_at(desk.bench, 600);
  for (const std::string& name : crowd)
    CHECK(length(shown(desk.bench, name).position - Vec2{5, 0}) < 4);
  arrive_at(desk.bench, 0);
  desk.select({"knight"});
  press(desk, "Delete");
  CHECK(std::ranges::none_of(desk.bench.scene().bodies,
                             [](const auto& body) { return body.chase.has_value(); }));
}

TEST_CASE("a chain links neighbours at their distance") {
  Desk desk({{"a", {Disk{}, {0, 0}}}, {"b", {Disk{}, {5, 4}}}, {"c", {Disk{}, {2, 0}}}});
  desk.select({"a", "c", "b"});
  press(desk, "Ctrl+Shift+L");
  CHECK(desk.bench.scene().pairs ==
        std::vector<scene::Pair>{{"a", "c", {true, 2}}, {"c", "b", {true, 5}}});
}

TEST_CASE(
    "the list selects ranges and groups, renames many, and forgets its filter with the file") {
  Headless ui{Document(corridor())};
  const auto click_row = [&](const char* name) {
    const Vec2 at = leftmost_place_of(ui, name);
    drag_pixels(ui, at, at);
  };
  click_row("crate2");
  compat::set_modifiers(false, true);
  click_row("crate0");
  compat::set_modifiers(false, false);
  CHECK(ui.bench.selection().names() == NameList{"crate2", "crate1", "crate0"});
  click_on(ui, "one for all");
  type_and_enter(ui, "crate");
  CHECK(ui.bench.scene().bodies[1].name == "crate3");
  CHECK(ui.bench.scene().bodies[3].name == "crate1");
  press(ui, "Ctrl+Shift+G");
  click_row("ball");
  click_row("group1");
  CHECK(ui.bench.selection().names() == NameList{"crate3", "crate2", "crate1"});
  click_on(ui, "Filter");
  type_and_enter(ui, "ogre");
  CHECK_FALSE(shows(ui, "Filter"));
  ui.files.open(Document(corridor()));
  CHECK(shows(ui, "Filter"));
}

TEST_CASE("groups, marks and breakpoints are saved, and leave a recording as it is") {
  const shove::testing::Scratch folder;
  for (const char* file : {"notes.json", "notes.shove"}) {
    scene::Scene recording = corridor();
    recording.hashes = {hash_after(corridor(), 0), hash_after(corridor(), 1)};
    Workbench bench{Document(recording)};
    const scene::Notes notes{{{"crate0", "a \"b\" %s"}, {"crate1", "a \"b\" %s"}},
                             {"wall"},
                             {"ball"},
                             {{BreakOn::overlap, "ogre", "", 0.25F, false}}};
    bench.edit_notes("", [&](scene::Notes& own) { own = notes; });
    CHECK(bench.document().modified());
    const std::string path = (folder.path() / file).string();
    bench.save(path);
    const Workbench again{Document(scene::load(path), path)};
    CHECK(again.notes() == notes);
    CHECK(again.scene() == bench.scene());
    CHECK(again.scene().hashes == recording.hashes);
  }
  CHECK_THROWS_WITH(Document(scene::Scene{.editor = R"({"locked": [[3]]})"}, "room.json"),
                    doctest::Contains("room.json: editor.locked[0]: expected"));
}

TEST_CASE("number fields take arithmetic, and refuse what is no one number") {
  CHECK(parse_number("x", "-9.2+0.9") == -8.3F);
  CHECK(parse_number("x", " 2 * (1 + 0.5)^2 ") == 4.5F);
  CHECK(parse_number("x", "+.5") == 0.5F);
  CHECK(parse_number("x", "1e-3") == 1e-3F);
  CHECK(parse_count("x", "20*10") == 200);
  for (const char* bad : {"1,5", "1/0", "2+", "abc", "", "1e60", "sqrt(-1)", "%s"})
    CHECK_THROWS_WITH((void)parse_number("Mass", bad), doctest::Contains("Mass: \""));
}

}  // namespace
}  // namespace shove::editor
