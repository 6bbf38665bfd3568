#include <array>
#include <vector>

#include "c_world.hpp"

namespace shove::c_test {

TEST_CASE_FIXTURE(CWorld, "each field of a C body is the C++ field of that name") {
  const shove_body_id plain = add(shove_default_body_def());
  const std::array<shove_vec2, 3> corners{{{0, 0}, {2, 0}, {0, 1}}};
  const std::array<shove_part, 2> parts{
      {{{.type = SHOVE_SHAPE_POLYGON, .points = corners.data(), .point_count = 3}, {{1, 2}, 3}},
       {{.type = SHOVE_SHAPE_CAPSULE, .radius = 4, .length = 5}}}};
  add({.shape = {.type = SHOVE_SHAPE_COMPOUND, .parts = parts.data(), .part_count = 2},
       .position = {1, 2},
       .angle = 3,
       .mass = 4,
       .velocity = {5, 6},
       .bounce = 0.7F,
       .user = ~8ULL,
       .angular_velocity = 9,
       .turns = true,
       .has_hinge = true,
       .hinge = {{10, 11}, true, {-12, 13}, 1, 15, true},
       .friction = 16,
       .floor_friction = 17,
       .strength = 18,
       .layers = 19,
       .mask = 20,
       .pushed_by = 21,
       .has_one_way = true,
       .one_way = {22, 23},
       .corner_slip = 24,
       .softness = 0.25F,
       .separation_speed = 26});
  shove_body_def body = shove_default_body_def();
  body.sensor = body.carries = body.has_axis = true;
  body.surface_velocity = {1, 2};
  body.axis = {3, 4};
  add(body);
  body = shove_default_body_def();
  body.sensor = body.senses_sensors = body.has_attach = true;
  body.attach = {plain, {1, 2}, 3};
  add(body);
  body = shove_default_body_def();
  body.grid_axis = true;
  add(body);

  const World twin = in_cpp();
  const std::vector<BodyId> ids = twin.bodies();
  CHECK(twin.body(ids[0]) == BodyDef{});
  CHECK(twin.body(ids[1]) ==
        BodyDef{
            .shape = Compound{{{Polygon{{{0, 0}, {2, 0}, {0, 1}}}, {{1, 2}, 3}}, {Capsule{5, 4}}}},
            .position = {1, 2},
            .angle = 3,
            .mass = 4,
            .velocity = {5, 6},
            .bounce = 0.7F,
            .user = ~8ULL,
            .angular_velocity = 9,
            .turns = true,
            .hinge = Hinge{{10, 11}, Vec2{-12, 13}, 1, 15, true},
            .friction = 16,
            .floor_friction = 17,
            .strength = 18,
            .layers = 19,
            .mask = 20,
            .enabled = false,
            .pushed_by = 21,
            .one_way = Vec2{22, 23},
            .corner_slip = 24,
            .softness = 0.25F,
            .separation_speed = 26});
  CHECK(twin.body(ids[2]) ==
        BodyDef{.sensor = true, .axis = Vec2{3, 4}, .carries = true, .surface_velocity = {1, 2}});
  CHECK(twin.body(ids[3]) == BodyDef{.position = {1, 2},
                                     .angle = 3,
                                     .sensor = true,
                                     .senses_sensors = true,
                                     .attach = Attachment{ids[0], {1, 2}, 3}});
  CHECK(twin.body(ids[4]) == BodyDef{.axis = GridAxis{}});

  std::array<shove_body_id, 5> all{};
  std::array<shove_body_def, 5> read{};
  ok(shove_world_bodies(world, all.data(), 5, nullptr));
  for (std::size_t i = 0; i < all.size(); ++i) ok(shove_world_body(world, all[i], &read[i]));
  ok(shove_world_body(world, all[1], nullptr));  // The parts that were lent stay.
  for (std::size_t i = 0; i < all.size(); ++i) {
    ok(shove_world_set_body(world, all[i], &read[i]));
    CHECK(in_cpp().body(ids[i]) == twin.body(ids[i]));
  }
}

TEST_CASE_FIXTURE(CWorld, "each C setting is the C++ setting of that name") {
  CHECK(in_cpp().settings() == Settings{});
  const std::array switches{std::pair{&shove_settings::push, &Settings::push},
                            std::pair{&shove_settings::bounce, &Settings::bounce},
                            std::pair{&shove_settings::events, &Settings::events},
                            std::pair{&shove_settings::continuous, &Settings::continuous},
                            std::pair{&shove_settings::sleep, &Settings::sleep},
                            std::pair{&shove_settings::simd, &Settings::simd}};
  for (const auto& [in_c, in_engine] : switches) {
    shove_settings given{
        30, true, {{1, 2}, {3, 4}}, SHOVE_SOLVER_PAIRWISE, 5, SHOVE_BROAD_PHASE_BRUTE_FORCE};
    Settings wanted{30,
                    Aabb{{1, 2}, {3, 4}},
                    Solver::pairwise,
                    5,
                    BroadPhase::brute_force,
                    false,
                    false,
                    false,
                    false,
                    false,
                    6,
                    2,
                    false};
    given.crush_ratio = 6;
    given.threads = 2;
    given.*in_c = wanted.*in_engine = true;
    ok(shove_world_set_settings(world, &given));
    ok(shove_world_settings(world, &given));
    ok(shove_world_set_settings(world, &given));
    CHECK(in_cpp().settings() == wanted);
  }
}

TEST_CASE_FIXTURE(CWorld, "events, contacts and traces are those of C++") {
  load_busy_scene();
  World twin = in_cpp();
  std::size_t seen = 0;
  for (int step = 0; step < 90; ++step) {
    Trace wanted;
    shove_trace trace{};
    twin.step(wanted);
    ok(shove_world_step_traced(world, &trace));
    REQUIRE((trace.body_count == wanted.bodies.size() && trace.pair_count == wanted.pairs.size() &&
             trace.push_count == wanted.pushes.size() && trace.load_count == wanted.loads.size()));
    CHECK(
        std::equal(wanted.bodies.begin(), wanted.bodies.end(), trace.bodies, [](auto& a, auto& b) {
          return same(b.id, a.id) && b.before.position == a.start.position &&
                 b.after.position == a.end.position && b.moved.position == a.moved.position &&
                 b.reach.max == a.reach.max && b.island == a.island;
        }));
    CHECK(
        std::equal(wanted.pushes.begin(), wanted.pushes.end(), trace.pushes, [](auto& a, auto& b) {
          return same(b.b, a.b) && b.stage == static_cast<int>(a.stage) && b.mtv == a.mtv &&
                 b.move_b == a.move_b && b.share_a == a.share_a && b.turn_b == a.turn_b &&
                 b.load == a.load && b.carried == a.carried;
        }));
    const shove_event* events = nullptr;
    const shove_contact* contacts = nullptr;
    std::uint32_t count = 0;
    ok(shove_world_events(world, &events, &count));
    seen += count;
    CHECK(std::ranges::equal(twin.events(), std::span(events, count), [](auto& a, auto& b) {
      return b.type == static_cast<int>(a.type) && same(b.a, a.a) && same(b.b, a.b) &&
             b.user_b == a.user_b && b.point == a.point && b.normal == a.normal &&
             b.mass == a.mass && b.distance == a.distance && b.speed == a.speed &&
             b.fraction == a.fraction;
    }));
    ok(shove_world_contacts(world, &contacts, &count));
    CHECK(std::ranges::equal(twin.contacts(), std::span(contacts, count), [](auto& a, auto& b) {
      return same(b.a, a.a) && same(b.b, a.b) && b.user_a == a.user_a && b.point == a.point &&
             b.normal == a.normal && b.mtv == a.mtv && b.depth == a.depth && b.load == a.load;
    }));
  }
  CHECK(seen > 20);
}

TEST_CASE_FIXTURE(CWorld, "a query fills what fits, and counts all") {
  const std::array ids{add_disk({0, 0}), add_disk({2, 0}), add_disk({4, 0})};
  std::array<shove_body_id, 3> found{};
  std::uint32_t count = 0;
  ok(shove_world_bodies_in(world, {{-1, -1}, {9, 1}}, nullptr, found.data(), 2, &count));
  CHECK((count == 3 && found == std::array<shove_body_id, 3>{ids[0], ids[1], 0}));

  shove_query_filter filter = shove_default_query_filter();
  shove_hit hit{};
  bool any = false;
  filter.inside = SHOVE_INSIDE_EXIT;
  ok(shove_world_cast_ray(world, {0, 0}, {10, 0}, &filter, &any, &hit));
  CHECK((any && hit.body == ids[0] && hit.point == Vec2{0.5F, 0}));
  filter.ignore = ids[0];
  const shove_shape square{.type = SHOVE_SHAPE_BOX, .size = {1, 1}};
  ok(shove_world_cast_shape(world, &square, {}, {10, 0}, &filter, &any, &hit));
  CHECK((hit.body == ids[1] && hit.fraction == doctest::Approx(0.1) && hit.normal.x == -1));
  filter.mask = 2;
  ok(shove_world_cast_ray(world, {0, 0}, {10, 0}, &filter, &any, &hit));
  CHECK((!any && hit.body == 0));

  shove_separation apart{};
  ok(shove_world_separation(world, ids[0], ids[2], &apart));
  CHECK((apart.distance == 3 && apart.point == Vec2{2, 0}));
  ok(shove_shape_minkowski_difference(&square, {}, 0, &square, {}, 0, nullptr, 0, &count, nullptr));
  CHECK(count == 4);
}

TEST_CASE_FIXTURE(CWorld, "figures hold shapes, lines and dots") {
  const shove_pair_rule rope{true, 5};
  const shove_body_id first = add_disk({0, 0});
  ok(shove_world_set_pair_rule(world, first, add_disk({0.9F, 0}), &rope));
  ok(shove_world_step(world));
  const shove_draw_options options{.contacts = true};
  const shove_figure* figures = nullptr;
  std::uint32_t count = 0;
  ok(shove_world_draw(world, &options, &figures, &count));
  REQUIRE(count == 4);
  CHECK((figures[0].body == first && figures[0].radius == 0.5F && figures[0].point_count == 1));
  CHECK((figures[2].kind == SHOVE_DRAW_LINK && figures[2].points[0].x == figures[0].points[0].x &&
         figures[2].points[1].x == figures[1].points[0].x));
  CHECK((figures[3].kind == SHOVE_DRAW_CONTACT && figures[3].points[0].x == doctest::Approx(0.45)));
}

TEST_CASE_FIXTURE(CWorld, "a job runner is lent the step's work, with the same result") {
  for (int i = 0; i < 3000; ++i)
    add_disk({0.9F * static_cast<float>(i % 60), 0.015F * static_cast<float>(i)});
  World twin = in_cpp();
  shove_settings settings = shove_default_settings();
  settings.threads = 3;
  ok(shove_world_set_settings(world, &settings));
  int batches = 0;
  const shove_job_runner backwards = [](int32_t count, shove_job job, void* work, void* context) {
    ++*static_cast<int*>(context);
    while (count-- > 0) job(count, work);
  };
  ok(shove_world_set_job_runner(world, backwards, &batches));
  ok(shove_world_step(world));
  twin.step();
  CHECK((batches > 0 && in_cpp().hash() == twin.hash()));
}

TEST_CASE_FIXTURE(CWorld, "anchors, reports and a frame's questions reach the engine") {
  shove_body_def body = shove_default_body_def();
  CHECK(body.reports == SHOVE_ALL_LAYERS);
  body.reports = 6;
  const shove_body_id a = add(body);
  const shove_body_id b = add_disk({1, 0});
  shove_pair_rule rule = shove_default_pair_rule();
  rule.max_distance = 9;
  rule.anchors[0] = {1, 2};
  ok(shove_world_set_pair_rule(world, b, a, &rule));
  ok(shove_world_pair_rule(world, a, b, &rule));
  CHECK((rule.anchors[0] == Vec2{0, 0} && rule.anchors[1] == Vec2{1, 2}));
  const World twin = in_cpp();
  CHECK(twin.body(twin.bodies()[0]).reports == 6);
  CHECK(twin.pair_rules().at(0).rule.anchors[1] == Vec2{1, 2});

  ok(shove_world_step(world));
  shove_contact contact{};
  shove_nearby nearby{};
  std::uint32_t count = 0;
  ok(shove_world_contacts_of(world, b, &contact, 1, &count));
  CHECK((count == 1 && contact.a == b && contact.b == a));
  ok(shove_world_nearest_several(world, {5, 0}, 9, 99, nullptr, &nearby, 1, &count));
  CHECK((count == 2 && nearby.body == b && nearby.distance == 3.5F));
}

}  // namespace shove::c_test
