// Files that releases wrote, which every later one must open whole. They pin no result of the
// solver, since a release may correct those.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/tracks.hpp>

namespace shove::scene {
namespace {

// A limit may only rise, or a stored file might no longer open.
static_assert(max_file_bytes >= 64 << 20 && max_json_values >= 4'000'000 && max_nesting >= 64);
static_assert(max_bodies >= 250'000 && max_pairs >= 2'000'000 && max_steps >= 10'000'000);
static_assert(max_map_files >= 4'096 && max_map_layers >= 10'000 && max_map_cells >= 1 << 25);
static_assert(max_map_points >= 4'096 && max_map_pictures >= 2'000'000);
static_assert(max_recording_bytes >= 1 << 30 && Snapshot::max_bytes >= 256 << 20 &&
              Snapshot::max_ids >= 1'000'000);
static_assert(max_map_levels >= 4'096 && max_polygon_points >= 32 && max_compound_parts >= 64 &&
              max_outline_points >= 512);
static_assert(max_magnitude >= 1e9F && min_size <= 1e-6F);

const std::string first_files = SHOVE_SOURCE_DIR "/tests/release/version-1/";
const std::string files_of_0_3 = SHOVE_SOURCE_DIR "/tests/release/0-3/";
const std::string every_field = first_files + "every-field.json";
const std::string recording = first_files + "recording.json";

World restored_from(const std::string& path) {
  const std::string bytes = read_file(path);
  World world;
  world.restore(Snapshot::from_bytes(std::as_bytes(std::span(bytes))));
  return world;
}

Body body_with_every_field() {
  Body body;
  body.name = "all";
  body.label = "Ö";
  body.color = 0x10a0ff;
  body.user = R"({"hp": [1, null]})";
  BodyDef& def = body.def;
  def.shape = Disk{0.75F};
  def.position = {1, 2};
  def.angle = 30;
  def.mass = 4;
  def.velocity = {5, 6};
  def.bounce = 0.5F;
  def.user = UINT64_MAX;
  def.angular_velocity = 7;
  def.turns = def.sensor = true;
  Hinge& hinge = def.hinge.emplace();
  hinge.pivot = {1, 3};
  hinge.limits = Vec2{-10, 80};
  hinge.closed_angle = 15;
  hinge.closing_speed = 45;
  hinge.locked = true;
  def.friction = 0.25F;
  def.floor_friction = 8;
  def.strength = 90;
  def.layers = 6;
  def.mask = 5;
  def.enabled = false;
  return body;
}

TEST_CASE("anchors and reports mean what they did") {
  const Scene scene = load(first_files + "anchors-and-reports.json");
  CHECK(scene.pairs.at(0).rule.reversed().anchors == std::array{Vec2{-1, 0}, Vec2{1, 0}});
  CHECK(scene.bodies.at(0).def.reports == 6);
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
  Settings settings;
  settings.steps_per_second = 50;
  settings.bounds = Aabb{{-40, -30}, {40, 30}};
  settings.solver = Solver::pairwise;
  settings.iterations = 7;
  settings.broad_phase = BroadPhase::brute_force;
  settings.push = settings.bounce = settings.events = settings.continuous = false;
  settings.sleep = settings.simd = false;
  settings.crush_ratio = 5;
  settings.threads = 2;
  CHECK(scene.settings == settings);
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

TEST_CASE("a state block of version 2 keeps its contacts, free ids and due events") {
  Scene scene = load(first_files + "state-2.json");
  scene.script = {{0, AddBody{{.name = "late", .def = {.position = {-5, 0}}}}}};
  Runner runner(scene);
  CHECK(runner.warning() == "");
  CHECK(runner.world().hash() == scene.hashes.at(0));
  REQUIRE(runner.world().contacts().size() == 2);
  CHECK(runner.world().contacts()[1].load == 3.9999807F);
  runner.step();
  CHECK(runner.find("late") == BodyId{6, 2});
  const Event& due = runner.world().events().front();
  CHECK((due.type == EventType::end && runner.name(due.b) == "coin"));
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

TEST_CASE("a scene file with the fields for characters, as text and compact") {
  const Scene scene = load(first_files + "characters.json");
  CHECK(load(first_files + "characters.shove") == scene);
  CHECK(scene.bodies.at(0).def ==
        BodyDef{.pushed_by = 5, .corner_slip = 0.25F, .softness = 0.5F, .separation_speed = 4});
  CHECK(scene.bodies.at(1).def ==
        BodyDef{.position = {3, 0}, .one_way = Vec2{0, -1}, .axis = BodyAxis{Vec2{1, 1}}});
  CHECK(scene.bodies.at(2).def.axis == BodyAxis{GridAxis{}});
  CHECK(scene.bodies.at(3).def ==
        BodyDef{.position = {9, 0}, .sensor = true, .carries = true, .surface_velocity = {2, 0}});
  const Attachment attach{.to = {}, .position = {1, 0}, .angle = 30};
  CHECK(scene.bodies.at(4).def ==
        BodyDef{.sensor = true, .senses_sensors = true, .attach = attach});
  CHECK(scene.bodies.at(4).attached_to == "hero");
  CHECK(std::get<SetSettings>(scene.script.at(0).action).shift_origin == Vec2{8, 0});

  Runner runner(scene);
  runner.step();
  runner.step();
  CHECK(runner.world().position(runner.find("sword")) == Vec2{-7, 0});
}

TEST_CASE("chases and the editor's notes mean what they did, in both formats") {
  const Scene scene = load(first_files + "chase.json");
  CHECK(scene == load(first_files + "chase.shove"));
  CHECK(scene.bodies.at(1).chase == Chase{.to = "hero", .speed = 3});
  CHECK(scene.bodies.at(2).chase == Chase{Vec2{3, 9}, 2.5F});
  CHECK(scene.editor.starts_with(R"({"groups": [{"name": "vermin")"));
  CHECK(check(scene).passed());
}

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
  CHECK(has_keyframes(scene));

  // Whatever the solver, the last keyframe shows what the game saw.
  Runner runner(scene);
  while (runner.step_index() < 31) runner.step();
  const World game = restored_from(first_files + "snapshot.bin");
  REQUIRE(runner.world().bodies() == game.bodies());
  for (const BodyId id : game.bodies()) CHECK(runner.world().body(id) == game.body(id));
}

TEST_CASE("a snapshot of version 2 and a state block of version 3 hold the same crowd") {
  World world = restored_from(files_of_0_3 + "snapshot-2.bin");
  Runner runner(load(files_of_0_3 + "state-3.json"));
  CHECK(runner.warning() == "");
  CHECK(world.hash() == 0x5186fd1bc128e4ca);
  REQUIRE(world.contacts().size() == 164);
  CHECK(world.contacts_of(runner.find("hero")).at(1).load == 1.01011372F);
  CHECK(world.pair_rules().at(0).rule.anchors == std::array{Vec2{-0.5F, 0}, Vec2{0.5F, 0}});

  // Whatever the solver, they go on alike only if both keep the crowd's cores and impulses.
  for (int step = 0; step < 10; ++step) {
    CHECK(runner.world().hash() == world.hash());
    runner.step();
    world.step();
  }
  CHECK(world.add({}) == BodyId{71, 2});
}

TEST_CASE("a compact recording with anchors, as release 0.3 wrote it") {
  const Scene scene = load(files_of_0_3 + "crowd.shove");
  CHECK(has_keyframes(scene));
  CHECK(scene.caveat.empty());
  Runner runner(scene);
  while (runner.step_index() < 31) runner.step();
  const World game = restored_from(files_of_0_3 + "snapshot-2.bin");
  REQUIRE(runner.world().bodies() == game.bodies());
  CHECK(runner.world().pair_rules().at(0).rule == game.pair_rules().at(0).rule);
  for (const BodyId id : game.bodies()) CHECK(runner.world().body(id) == game.body(id));
}

TEST_CASE("saving a frozen scene again loses nothing") {
  for (const auto& path : find_scenes(SHOVE_SOURCE_DIR "/tests/release")) {
    if (path.extension() == ".json") CHECK(parse(to_json(load(path))) == load(path));
  }
}

}  // namespace
}  // namespace shove::scene
