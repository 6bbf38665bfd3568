#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "document/edits.hpp"
#include "document/make_test.hpp"
#include "fixtures.hpp"
#include "workbench/building.hpp"
#include "workbench/scatter.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : state_(seed) {}
  int below(std::size_t bound) {
    state_ = state_ * 1664525U + 1013904223U;
    return static_cast<int>((state_ >> 8U) % bound);
  }
  Vec2 point() { return Vec2{below(100), below(100)} * 0.1F - 5.0F; }  // Braces fix the order.

 private:
  std::uint32_t state_;
};

void random_edit(Workbench& bench, Dice& dice) {
  arrive_at(bench, dice.below(3) == 0 ? 0 : dice.below(60));
  const auto& bodies = bench.frame().bodies;
  const int kind = bodies.size() < 3 ? 0 : dice.below(7);
  const std::string name = bodies.empty() ? "" : bodies[dice.below(bodies.size())].look->name;
  bench.select(Selection({name}));
  if (kind == 0) add_body(bench, "box", {Box{}, dice.point()});
  if (kind == 1) remove_selection(bench);
  if (kind == 2) rename_bodies(bench, {{name, unused_name(bench.scene(), "renamed")}});
  if (kind == 3) place(bench, name, dice.point());
  if (kind == 4) bench.edit_selection("", [&](scene::Body& b) { b.def.velocity = dice.point(); });
  if (kind == 5) bench.edit("", cut_script_after);
  if (kind != 6) return;
  Settings settings = bench.scene().settings;
  settings.iterations = 1 + dice.below(8);
  bench.edit("", [&](scene::Scene& scene, int step) { script_settings(scene, step, settings); });
}

constexpr int building_kinds = 16;

void random_building(Workbench& bench, Dice& dice, int kind) {
  arrive_at(bench, dice.below(2) == 0 ? 0 : dice.below(60));
  const auto& bodies = bench.frame().bodies;
  Selection some;
  while (some.names().size() < std::min<std::size_t>(3, bodies.size()))
    some.add(bodies[dice.below(bodies.size())].look->name);
  bench.select(some);
  const Vec2 point = dice.point();
  const int axis = dice.below(2);
  const auto pattern = static_cast<Pattern::Kind>(dice.below(3));
  if (kind == 0) repeat_selection(bench, {pattern, 2, 2, point, point, point});
  if (kind == 1) align_selection(bench, axis, 0.5F);
  if (kind == 2) distribute_selection(bench, axis);
  if (kind == 3) mirror_selection(bench, axis);
  if (kind == 4) merge_selection(bench);
  if (kind == 5) split_selection(bench);
  if (kind == 6) edit_parts(bench, "", [](std::vector<Part>& parts) { parts[0].pose.angle += 30; });
  if (kind == 7) chain_selection(bench);
  if (kind == 8) chase_with_selection(bench, some.names().front());
  if (kind == 9) chase_with_selection(bench, point);
  if (kind == 10) rename_selection(bench, "rat");
  if (kind == 11) group_selection(bench, bench.notes().unused_group("group"));
  if (kind == 12) mark_bodies(bench, &scene::Notes::hidden, some.names(), true);
  if (kind == 13) add_room(bench, {point, point + 3.0F}, 0.2F);
  if (kind == 14) add_door(bench, {5, -0.5F}, {5, 0.5F}, 0.2F);
  if (kind != 15) return;
  Scatter scatter(bench.present().world(), {.count = 4}, 1);
  scatter.dab(point, 3);
  scatter.add_to(bench);
}

/// False if it changed nothing. Otherwise one undo takes it all back.
bool is_one_step(Workbench& bench, Dice& dice, int kind) {
  const ScenePtr before = bench.document().scene();
  try {
    random_building(bench, dice, kind);
  } catch (const Error&) {
    CHECK(bench.document().scene() == before);
  }
  if (bench.document().scene() == before) return false;
  CHECK(bench.document().scene_before() == before);
  return true;
}

TEST_CASE("random edits at random steps undo to the same file, and redo to the same run") {
  std::array<int, building_kinds> done{};
  for (std::uint32_t seed = 1; seed <= 25; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Workbench bench{Document(corridor())};
    const std::string original = scene::to_json(bench.scene());
    for (int n = 0; n < 25; ++n) {
      random_edit(bench, dice);
      const int kind = dice.below(building_kinds);
      if (is_one_step(bench, dice, kind)) ++done.at(kind);
      arrive_at(bench, 70);
      REQUIRE(bench.timeline().arrived().world().hash() == hash_after(bench.scene(), 70));
    }
    const std::string edited = scene::to_json(bench.scene());
    const std::uint64_t hash = bench.timeline().arrived().world().hash();
    CHECK(hash_after(scene::parse(edited), 70) == hash);
    while (bench.document().can_undo()) bench.undo();
    CHECK(scene::to_json(bench.scene()) == original);
    CHECK_FALSE(bench.document().modified());
    CHECK(bench.notes() == scene::Notes{});
    while (bench.document().can_redo()) bench.redo();
    arrive_at(bench, 70);
    CHECK(scene::to_json(bench.scene()) == edited);
    CHECK(bench.timeline().arrived().world().hash() == hash);
  }
  CHECK(std::ranges::min(done) >= 3);
}

TEST_CASE("a gesture is one undo step, and none if it is cancelled or ends where it began") {
  Workbench bench{Document(corridor())};
  const Vec2 start = shown(bench, "ogre").position;
  bench.begin_gesture();
  place(bench, "ogre", {1, 2});
  place(bench, "ogre", {1, 3});
  SUBCASE("kept") {
    bench.end_gesture();
    CHECK(bench.document().modified());
    CHECK(bench.document().undo_label() == "Move");
    bench.undo();
  }
  SUBCASE("cancelled") { bench.cancel_gesture(); }
  SUBCASE("moved back") {
    place(bench, "ogre", start);
    bench.end_gesture();
  }
  CHECK(shown(bench, "ogre").position == start);
  CHECK_FALSE(bench.document().can_undo());
  CHECK_FALSE(bench.document().modified());
}

TEST_CASE("a refused edit or save changes nothing") {
  Workbench bench{Document(corridor())};
  bench.select(Selection({"ogre"}));
  CHECK_THROWS_WITH_AS(bench.edit_selection("", [](scene::Body& b) { b.def.mass = -1; }),
                       doctest::Contains("ogre: mass"), Error);
  CHECK_THROWS_AS(rename_bodies(bench, {{"ogre", "wall"}}), Error);
  CHECK_THROWS_AS(rename_bodies(bench, {{"ogre", "bounds"}}), Error);
  CHECK_THROWS_AS(rename_bodies(bench, {{"ogre", ""}}), Error);
  CHECK(bench.scene() == corridor());
  CHECK_FALSE(bench.document().can_undo());
  place(bench, "ogre", {0, 2});
  CHECK_THROWS_AS(bench.save(SHOVE_SOURCE_DIR "/LICENSE/scene.json"), Error);
  CHECK(bench.document().modified());
  CHECK(bench.document().path().empty());
}

TEST_CASE("the history forgets its oldest steps when it outgrows its budget") {
  Document document(corridor(), "", 1);
  for (const char* description : {"one", "two", "three"}) {
    scene::Scene next = *document.scene();
    next.description = description;
    document.commit(next, description);
  }
  document.undo();
  CHECK(document.scene()->description == "two");
  CHECK_FALSE(document.can_undo());
}

TEST_CASE("renaming and deleting keep the script and the expectations in step") {
  scene::Scene scene = corridor();
  scene.script.push_back({5, scene::RemoveBody{"crate0"}});
  scene.expect.push_back({3, scene::ExpectPair{"ogre", "crate0"}});
  Workbench bench{Document(scene)};
  rename_bodies(bench, {{"crate0", "first"}});
  CHECK(std::get<scene::RemoveBody>(bench.scene().script[0].action).name == "first");
  CHECK(std::get<scene::ExpectPair>(bench.scene().expect[0].check).b == "first");
  bench.select(Selection({"first"}));
  remove_selection(bench);
  CHECK(bench.scene().script.empty());
  CHECK(bench.scene().expect.empty());
}

TEST_CASE("a saved test passes, and fails once the scene behaves otherwise") {
  for (const int step : {0, 40, 150}) {
    CAPTURE(step);
    Workbench bench{Document(corridor())};
    arrive_at(bench, step);
    place(bench, "ball", shown(bench, "crate2").position + Vec2{0, 0.6F});
    const scene::Scene test =
        scene::parse(scene::to_json(make_test(bench.timeline().arrived(), {})));
    CHECK(test.expect.front().step == (step == 0 ? 0 : step + 1));
    CHECK(scene::check(test).failures() == "");
    scene::Scene other = test;
    other.bodies[0].def.position.y += 0.3F;
    CHECK_FALSE(scene::check(other).passed());
  }
  CHECK_THROWS_AS((void)make_test(scene::Runner(corridor()), {false, true}), Error);
}

}  // namespace
}  // namespace shove::editor
