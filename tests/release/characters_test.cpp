// The fields and calls for characters, as a game and a scene file use them.

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>
#include <shove/shove.hpp>

#include "format/fields.hpp"

namespace shove {
namespace {

TEST_CASE("a scene file with the fields for characters, as text and compact") {
  const std::string folder = SHOVE_SOURCE_DIR "/tests/release/version-1/";
  const scene::Scene scene = scene::load(folder + "characters.json");
  CHECK(scene::load(folder + "characters.shove") == scene);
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
  CHECK(std::get<scene::SetSettings>(scene.script.at(0).action).shift_origin == Vec2{8, 0});

  scene::Runner runner(scene);
  runner.step();
  runner.step();
  CHECK(runner.world().position(runner.find("sword")) == Vec2{-7, 0});
}

TEST_CASE("chases and the editor's notes mean what they did, in both formats") {
  const scene::Scene scene = scene::load(SHOVE_SOURCE_DIR "/tests/release/version-1/chase.json");
  CHECK(scene == scene::load(SHOVE_SOURCE_DIR "/tests/release/version-1/chase.shove"));
  CHECK(scene.bodies.at(1).chase == scene::Chase{.to = "hero", .speed = 3});
  CHECK(scene.bodies.at(2).chase == scene::Chase{Vec2{3, 9}, 2.5F});
  CHECK(scene.editor.starts_with(R"({"groups": [{"name": "vermin")"));
  CHECK(scene::check(scene).passed());
}

TEST_CASE("each body field is set in some frozen scene") {
  std::vector<scene::Body> bodies;
  for (const auto& path : scene::find_scenes(SHOVE_SOURCE_DIR "/tests/release/version-1")) {
    if (path.extension() == ".json")
      std::ranges::copy(scene::load(path).bodies, std::back_inserter(bodies));
  }
  for (const auto& field : scene::all_body_fields()) {
    const auto sets_it = [&](const scene::Body& body) { return !field.same(body, {}); };
    CHECK_MESSAGE(std::ranges::any_of(bodies, sets_it), "add a scene that sets ", field.name);
  }
}

TEST_CASE("calls that change many bodies, or one field") {
  World world;
  const std::array ids{world.add({}), world.add({.position = {0, 4}})};
  world.set_velocities(ids, std::array{Vec2{60, 0}, Vec2{-60, 0}});
  world.step();
  world.shift_origin({0, 4});
  std::array<Pose, 2> poses;
  world.read_poses(ids, poses);
  CHECK((poses[0].position == Vec2{1, -4} && poses[1].position == Vec2{-1, 0}));
  world.read_poses(ids, poses, 0.5F);
  CHECK(poses[1].position == Vec2{-0.5F, 0});

  world.set_layers(ids[0], 2);
  world.set_mask(ids[0], 3);
  world.set_mass(ids[0], 4);
  world.set_enabled(ids[0], false);
  const BodyDef def = world.body(ids[0]);
  CHECK((def.layers == 2 && def.mask == 3 && def.mass == 4 && !def.enabled));

  const BodyId aura = world.add({.sensor = true});
  world.set_attachment(aura, Attachment{ids[1]});
  CHECK(world.pair_role(aura, ids[1]) == PairRole::attached);
  const BodyId gate = world.add({.position = {5, 0}, .mass = infinite_mass, .one_way = Vec2{1, 0}});
  CHECK(world.pair_role(gate, ids[1]) == PairRole::one_way);
  static_assert(Stage::limit < Stage::soft && Stage::soft < Stage::slip &&
                Stage::slip < Stage::carry && Stage::carry < Stage::axis);
}

TEST_CASE("a world draws itself through callbacks") {
  World world;
  const BodyId ogre = world.add({.velocity = {6, 0}});
  world.add({.position = {1, 0}, .mass = infinite_mass});
  world.add({.position = {0, 3}, .sensor = true});
  world.add({.position = {3, 3}});
  world.set_pair_rule(ogre, world.add({.position = {-2, 0}, .velocity = {1, 0}}),
                      {.max_distance = 9});
  world.add({.position = {99, 0}});
  for (int step = 0; step < 9; ++step) world.step();
  std::map<DrawKind, int> count;
  const DebugDraw draw{.shape = [&](std::span<const Vec2> /*points*/, float /*radius*/,
                                    DrawKind kind, BodyId /*body*/) { ++count[kind]; },
                       .line = [&](Vec2 /*from*/, Vec2 /*to*/, DrawKind kind) { ++count[kind]; },
                       .point = [&](Vec2 /*at*/, DrawKind kind) { ++count[kind]; },
                       .view = Aabb{{-9, -9}, {9, 9}},
                       .contacts = true,
                       .mtvs = true,
                       .intervals = true};
  world.draw(draw);
  CHECK(count == std::map<DrawKind, int>{{DrawKind::awake, 2},
                                         {DrawKind::asleep, 1},
                                         {DrawKind::wall, 1},
                                         {DrawKind::sensor, 1},
                                         {DrawKind::link, 1},
                                         {DrawKind::contact, 1},
                                         {DrawKind::mtv, 1},
                                         {DrawKind::interval, 5}});
}

}  // namespace
}  // namespace shove
