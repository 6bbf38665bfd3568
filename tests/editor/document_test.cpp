#include <doctest/doctest.h>

#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "document/edits.hpp"
#include "document/make_test.hpp"
#include "fixtures.hpp"

namespace shove::editor {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : state_(seed) {}
  int below(std::size_t bound) {
    state_ = state_ * 1664525U + 1013904223U;
    return static_cast<int>((state_ >> 8U) % bound);
  }
  Vec2 point() { return Vec2{below(100), below(100)} * 0.1F - 5.0F; }

 private:
  std::uint32_t state_;
};

void random_edit(Workbench& bench, Dice& dice) {
  arrive_at(bench, dice.below(3) == 0 ? 0 : dice.below(60));
  const auto& bodies = bench.frame().bodies;
  const int kind = bodies.size() < 3 ? 0 : dice.below(7);
  const std::string name = bodies.empty() ? "" : bodies[dice.below(bodies.size())].look->name;
  bench.select(Selection({name}));
  if (kind == 0) bench.add("box", {Box{}, dice.point()});
  if (kind == 1) bench.remove_selection();
  if (kind == 2) bench.rename(name, unused_name(bench.scene(), "renamed"));
  if (kind == 3) place(bench, name, dice.point());
  if (kind == 4) bench.edit_selection("", [&](scene::Body& b) { b.def.velocity = dice.point(); });
  if (kind == 5) bench.edit("", cut_script_after);
  if (kind != 6) return;
  Settings settings = bench.scene().settings;
  settings.iterations = 1 + dice.below(8);
  bench.edit("", [&](scene::Scene& scene, int step) { script_settings(scene, step, settings); });
}

TEST_CASE("random edits at random steps undo to the same file, and redo to the same run") {
  for (std::uint32_t seed = 1; seed <= 25; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Workbench bench{Document(corridor())};
    const std::string original = scene::to_json(bench.scene());
    for (int n = 0; n < 25; ++n) {
      random_edit(bench, dice);
      arrive_at(bench, 70);
      REQUIRE(bench.timeline().arrived().world().hash() == hash_after(bench.scene(), 70));
    }
    const std::string edited = scene::to_json(bench.scene());
    const std::uint64_t hash = bench.timeline().arrived().world().hash();
    CHECK(hash_after(scene::parse(edited), 70) == hash);
    while (bench.document().can_undo()) bench.undo();
    CHECK(scene::to_json(bench.scene()) == original);
    CHECK_FALSE(bench.document().modified());
    while (bench.document().can_redo()) bench.redo();
    arrive_at(bench, 70);
    CHECK(scene::to_json(bench.scene()) == edited);
    CHECK(bench.timeline().arrived().world().hash() == hash);
  }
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
  CHECK_THROWS_AS(bench.rename("ogre", "wall"), Error);
  CHECK_THROWS_AS(bench.rename("ogre", "bounds"), Error);
  CHECK_THROWS_AS(bench.rename("ogre", ""), Error);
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
  bench.rename("crate0", "first");
  CHECK(std::get<scene::RemoveBody>(bench.scene().script[0].action).name == "first");
  CHECK(std::get<scene::ExpectPair>(bench.scene().expect[0].check).b == "first");
  bench.select(Selection({"first"}));
  bench.remove_selection();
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
