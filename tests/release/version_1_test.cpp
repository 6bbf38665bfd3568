// Files of the first release, which every later one must open whole. They pin no result of the
// solver, since a release may correct those.

#include <algorithm>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>

#include "format/fields.hpp"

namespace shove::scene {
namespace {

constexpr const char* every_field = SHOVE_SOURCE_DIR "/tests/release/version-1/every-field.json";
constexpr const char* recording = SHOVE_SOURCE_DIR "/tests/release/version-1/recording.json";

Body body_with_every_field() {
  return {.name = "all",
          .def = {Disk{0.75F}, Vec2{1, 2}, 30, 4, Vec2{5, 6}, 0.5F, UINT64_MAX, 7, true,
                  Hinge{{1, 3}, Vec2{-10, 80}, 15, 45, true}, 0.25F, 8, 90, true, 6, 5, false},
          .label = "Ö",
          .color = 0x10a0ff,
          .user = R"({"hp": [1, null]})"};
}

template <class Owner>
void check_sets_every_field(const Owner& owner, std::span<const Field<Owner>> fields) {
  for (const Field<Owner>& field : fields) {
    CHECK_MESSAGE(!field.same(owner, Owner{}), "add to every-field.json: ", field.name);
  }
}

TEST_CASE("the frozen scene has every field in the format's tables") {
  const Scene scene = load(every_field);
  check_sets_every_field(scene.bodies.at(0), body_fields());
  check_sets_every_field(scene.bodies.at(0).def.hinge.value(), hinge_fields());
  check_sets_every_field(scene.settings, settings_fields());
  const Scene later = load(SHOVE_SOURCE_DIR "/tests/release/version-1/anchors-and-reports.json");
  check_sets_every_field(later.pairs.at(0).rule, rule_fields());
  CHECK(later.pairs[0].rule.reversed().anchors == std::array{Vec2{-1, 0}, Vec2{1, 0}});
  CHECK(later.bodies.at(0).def.reports == 6);
  check_sets_every_field(std::get<Query>(scene.script.at(5).action), query_fields());
  static_assert(std::variant_size_v<Shape> == 5 && std::variant_size_v<Action> == 6 &&
                    std::variant_size_v<decltype(Expectation::check)> == 8,
                "add the new kind to a test in this folder");
}

TEST_CASE("the expectations that came after the frozen scene keep their spelling") {
  const Scene scene = parse(R"({"format": "shove-scene", "version": 1,
    "bodies": [{"name": "a", "shape": {"type": "disk", "radius": 1}},
               {"name": "b", "shape": {"type": "disk", "radius": 1}}],
    "expect": [{"step": 9, "body": "a", "inside": {"min": [1, 2], "max": [3, 4]}, "from": 2},
               {"step": 9, "body": "a", "max_speed": 5, "within": 0.5},
               {"step": 9, "pair": ["a", "b"], "max_distance": 6},
               {"step": 0, "body": "a", "enclosed": true},
               {"step": 0, "body": "a", "reaches": "b"}]})");
  CHECK(scene.expect == std::vector<Expectation>{{9, ExpectInside{"a", {{1, 2}, {3, 4}}, 2}},
                                                 {9, ExpectMaxSpeed{"a", 5}, 0.5F},
                                                 {9, ExpectMaxDistance{"a", "b", 6}},
                                                 {0, ExpectReach{"a", ""}},
                                                 {0, ExpectReach{"a", "b"}}});
}

TEST_CASE("the frozen scene's bodies and settings mean what they did") {
  const Scene scene = load(every_field);
  CHECK(scene.description == "Every field and keyword of version 1.");
  CHECK(scene.user == R"({"level": 3})");
  CHECK(scene.settings == Settings{50, Aabb{{-40, -30}, {40, 30}}, Solver::pairwise, 7,
                                   BroadPhase::brute_force, false, false, false, false, false, 5, 2,
                                   false});
  CHECK(scene.bodies ==
        std::vector<Body>{body_with_every_field(),
                          {"box", {Box{{2, 3}}, {10, 0}, 0, infinite_mass}},
                          {"capsule", {Capsule{2, 0.5F}, {-10, 0}}},
                          {"polygon", {Polygon{{{0, 0}, {2, 0}, {0, 1}}}, {-10, 4}}},
                          {"compound", {Compound{{{Disk{1}, {{1, 0}, 20}}}}, {0, -10}}}});
  CHECK(scene.pairs == std::vector{Pair{"capsule", "polygon", {false, 6}}});
}

TEST_CASE("the frozen scene's script and expectations mean what they did") {
  const Scene scene = load(every_field);
  Settings later = scene.settings;
  later.solver = Solver::robust;
  later.broad_phase = BroadPhase::sweep;
  const Query::Filter filter{.mask = 3, .ignore = "box", .sensors = true, .bounds = false};
  CHECK(
      scene.script ==
      std::vector<ScriptEntry>{
          {1, SetBody{.values = {"capsule", {.velocity = {5, 0}}}, .fields = {"velocity"}}},
          {2, AddBody{{"late", {.position = {11.25F, 0}}}}},
          {4, RemoveBody{"late"}},
          {5, SetSettings{later}},
          {6, SetPair{.pair = {"capsule", "polygon", {true, 9}}}},
          {7,
           Query{
               Query::Kind::cast_all, Disk{2}, {{1, 1}, 5}, {3, 4}, 6, filter, StartInside::exit}},
          {7, Query{.kind = Query::Kind::cast_first, .move = {1, 0}, .inside = StartInside::hit}},
          {7, Query{Query::Kind::point}},
          {7, Query{Query::Kind::overlap, Disk{2}}},
          {7, Query{Query::Kind::free_place, Disk{2}}}});
  CHECK(
      scene.expect ==
      std::vector<Expectation>{
          {.step = 11, .check = ExpectBody{"capsule", Vec2{-9, 0}, Vec2{5, 0}, 0}, .within = 0.01F},
          {3, ExpectPair{"box", "late", 0.25F, Vec2{1, 0}}},
          {11, ExpectMaxOverlap{.max_overlap = 0.125F, .from = 5}},
          {11, ExpectEvent{.type = EventType::begin, .a = "bounds", .b = "capsule", .count = 0}},
          {11, ExpectEvent{.type = EventType::end, .a = "capsule", .at_least = true}},
          {11, ExpectEvent{EventType::crush, "capsule"}},
          {11, ExpectEvent{EventType::breakage, "capsule"}}});
  CHECK(check(scene).failures() == "");
}

TEST_CASE("the frozen files are saved again to the byte") {
  for (const char* path : {every_field, recording}) CHECK(to_json(load(path)) == read_file(path));
}

TEST_CASE("the frozen recording starts exactly, and plays its calls to the end") {
  const Scene scene = load(recording);
  REQUIRE_FALSE(scene.state.empty());
  Runner runner(scene);
  CHECK(runner.warning() == "");
  CHECK(runner.world().hash() == scene.hashes.at(0));
  CHECK_FALSE(runner.world().contacts().empty());
  while (runner.step_index() < last_step(scene)) runner.step();
  CHECK(runner.find("barrel"));
  CHECK_FALSE(runner.find("coin"));
  CHECK(runner.body(runner.find("hero")).def.velocity == Vec2{0, 2});
}

TEST_CASE("a recording from an engine with other bits plays on, and says where it differs") {
  Scene scene = load(recording);
  std::for_each(scene.hashes.begin() + 1, scene.hashes.end(), [](auto& hash) { hash ^= 1U; });
  scene.expect = {{last_step(scene), ExpectBody{.body = "hero", .velocity = Vec2{0, 2}}}};
  const Report report = check(parse(to_json(scene)));
  CHECK(report.verdicts.at(0).passed);
  CHECK_FALSE(report.passed());
  CHECK(report.failures() == "step 1: the replay first differs from the recording here\n");
}

}  // namespace
}  // namespace shove::scene
