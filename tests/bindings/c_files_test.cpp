#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "c_world.hpp"
#include "scratch.hpp"

namespace shove::c_test {

TEST_CASE_FIXTURE(CWorld, "a C game's recording replays, however it was written") {
  const testing::Scratch folder;
  const auto in_folder = [&](const char* name) { return (folder / name).string(); };
  load_busy_scene();
  const shove_body_id id = add_disk({-9, 5});
  shove_recorder* recorder = nullptr;
  ok(shove_recorder_create(world, nullptr, &recorder));
  ok(shove_recorder_name(recorder, id, "鬼"));
  ok(shove_recorder_append_to(recorder, in_folder("appended.shove").c_str()));
  for (int step = 0; step < 30; ++step) {
    ok(shove_world_set_velocity(world, id, {static_cast<float>(step), 1}));
    ok(shove_world_step(world));
  }
  ok(shove_recorder_mark(recorder, "hurt", id));
  ok(shove_recorder_save(recorder, in_folder("é.json").c_str()));
  ok(shove_recorder_save_in_background(recorder, in_folder("no/such.shove").c_str()));
  CHECK(shove_recorder_wait(recorder) == SHOVE_REFUSED);
  ok(shove_recorder_save_in_background(recorder, in_folder("later.shove").c_str()));
  shove_recorder_state state{};
  ok(shove_recorder_status(recorder, &state));
  CHECK((state.seconds == doctest::Approx(0.5) && state.bytes > 0 && *state.error == 0));
  ok(shove_recorder_destroy(recorder));
  for (const char* name : {"appended.shove", "é.json", "later.shove"}) {
    const scene::Scene recording = scene::load(in_folder(name));
    CHECK((recording.hashes.size() == 31 && scene::check(recording).passed()));
    CHECK(recording.marks.at(0).body == "鬼");
  }
}

TEST_CASE_FIXTURE(CWorld, "a map gives its bodies, objects and pictures") {
  const char* const path = SHOVE_SOURCE_DIR "/tests/bindings/level.tmx";
  const shove_text hard = "hard";
  shove_map_options options{
      .properties = &hard, .property_count = 1, .bounds = true, .pictures = true};
  shove_map* map = nullptr;
  shove_map_data level{};
  ok(shove_map_create(path, &options, &map));
  ok(shove_map_contents(map, &level));
  REQUIRE((level.body_count == 1 && level.object_count == 2 && level.picture_count == 4));
  const shove_map_body& rocks = level.bodies[0];
  CHECK((rocks.def.shape.size == Vec2{2, 1} && rocks.column == 1 && rocks.columns == 2 &&
         rocks.object == -1));
  CHECK((std::string(rocks.layer) == "ground" &&
         std::string(level.tiles[rocks.tile].type) == "rock"));
  CHECK((level.settings.bounds.min == Vec2{0, -2} && level.levels[0].box.max == Vec2{4, 0}));
  CHECK(
      (level.pictures[1].source.min == Vec2{8, 0} && level.pictures[1].bottom_left == Vec2{1, -1}));
  CHECK(level.images[0].transparent == 0xff00ff);
  const shove_map_object& ogre = level.objects[0];
  CHECK((ogre.kind == SHOVE_OBJECT_POINT && !ogre.has_shape && ogre.property_count == 4));
  CHECK((ogre.properties[2].object == 1 && ogre.properties[3].items[1].number == 2));
  const shove_body_id* ids = nullptr;
  shove_vec2 position{};
  ok(shove_map_add_to(map, world, &ids, nullptr));
  ok(shove_world_position(world, ids[0], &position));
  CHECK(position == Vec2{2, -0.5F});
  ok(shove_map_destroy(map));

  options.layers = &hard;
  options.layer_count = 1;
  CHECK(shove_map_create(path, &options, &map) == SHOVE_REFUSED);
}

}  // namespace shove::c_test
