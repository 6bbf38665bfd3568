#include <array>
#include <cmath>
#include <thread>

#include "c_world.hpp"

namespace shove::c_test {
namespace {

void refused(shove_status status, const char* words) {
  CHECK(status == SHOVE_REFUSED);
  CHECK_MESSAGE(std::string(shove_last_error()).find(words) != std::string::npos,
                shove_last_error());
}

}  // namespace

TEST_CASE_FIXTURE(CWorld, "a bad argument gives a code and a message, and changes nothing") {
  const shove_body_id id = add_disk({0, 0});
  const std::uint64_t hash = in_cpp().hash();
  refused(shove_world_set_velocity(world, id, {NAN, 0}), "velocity");
  refused(shove_world_step(nullptr), "world is null");
  refused(shove_world_create(nullptr, nullptr), "is null");
  refused(shove_world_add(world, nullptr, nullptr), "body is null");
  // The same index and generation, but for bits that no id has.
  refused(shove_world_set_mass(world, id | 1ULL << 53U, 2), "id");
  const std::array ids{id, id + 1};
  const std::array<shove_vec2, 2> velocities{{{1, 0}, {2, 0}}};
  refused(shove_world_set_velocities(world, ids.data(), 2, velocities.data()), "id");
  refused(shove_world_set_velocities(world, ids.data(), 1, nullptr), "velocities is null");

  const auto refuses_body = [&](auto change, const char* words) {
    shove_body_def body = shove_default_body_def();
    change(body);
    refused(shove_world_add(world, &body, nullptr), words);
    refused(shove_world_set_body(world, id, &body), words);
  };
  refuses_body([](auto& body) { body.shape.type = 9; }, "shape.type has no value 9");
  refuses_body([](auto& body) { body.reserved[22] = 1; }, "body.reserved");
  refuses_body([](auto& body) { body.has_axis = body.grid_axis = true; }, "both");
  refuses_body([](auto& body) { body.shape = {.type = SHOVE_SHAPE_POLYGON, .point_count = 3}; },
               "shape.points is null");
  refuses_body([](auto& body) { body.shape = {.type = SHOVE_SHAPE_OUTLINE, .point_count = ~0U}; },
               "at most 512");
  shove_part loop{{.type = SHOVE_SHAPE_COMPOUND, .parts = &loop, .part_count = 1}};
  refuses_body([&](auto& body) { body.shape = loop.shape; }, "a part must be");

  const shove_query_filter zeros{.ignore = id};
  refused(shove_world_bodies_at(world, {0, 0}, &zeros, nullptr, 0, nullptr), "sees nothing");

  shove_settings settings = shove_default_settings();
  settings.solver = -1;
  refused(shove_world_set_settings(world, &settings), "solver has no value -1");
  CHECK(in_cpp().hash() == hash);
}

TEST_CASE("each thread has its own last error") {
  refused(shove_world_step(nullptr), "world");
  std::thread([] { shove_clock_alpha(nullptr, nullptr); }).join();
  CHECK(std::string(shove_last_error()) == "world is null");
}

TEST_CASE_FIXTURE(CWorld, "a callback may remove bodies, but not step or destroy") {
  const shove_body_id hero = add_disk({0, 0});
  const shove_body_id coin = add_disk({0.5F, 0});
  const shove_callbacks callbacks{.on_begin =
                                      [](const shove_contact* contact, void* context) {
                                        auto* self = static_cast<shove_world*>(context);
                                        refused(shove_world_step(self), "callback");
                                        refused(shove_world_destroy(self), "callback");
                                        ok(shove_world_remove(self, contact->b, nullptr));
                                      },
                                  .context = world};
  ok(shove_world_set_callbacks(world, hero, &callbacks));
  ok(shove_world_step(world));
  bool there = true;
  ok(shove_world_contains(world, coin, &there));
  CHECK(!there);
  ok(shove_world_step(world));
}

TEST_CASE_FIXTURE(CWorld, "what a callback throws stays inside") {
  const shove_callbacks callbacks{
      .on_begin = [](const shove_contact*, void*) { throw std::bad_alloc(); }};
  ok(shove_world_set_callbacks(world, add_disk({0, 0}), &callbacks));
  add_disk({0.5F, 0});
  CHECK(shove_world_step(world) == SHOVE_OUT_OF_MEMORY);
}

}  // namespace shove::c_test
