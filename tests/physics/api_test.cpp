// Calls all of shove::physics as a game does. The values follow from geometry and arithmetic.

#include <array>
#include <map>
#include <stdexcept>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <shove/shove.hpp>

namespace shove {
namespace {

using doctest::Approx;

static_assert(std::is_base_of_v<std::runtime_error, Error>);
static_assert(std::is_same_v<Vec2, glm::vec2>);

/// Two unit disks that overlap by 0.4, with masses of 3 and 1.
struct TwoDisks {
  World world;
  BodyId heavy = world.add({.mass = 3, .user = 7});
  BodyId light = world.add({.position = {0.6F, 0}, .user = 8});
};

TEST_CASE("a body is read and changed") {
  BodyDef def{.position = {1, 2}, .angle = 30, .user = 9};
  World world;
  const BodyId id = world.add(def);
  CHECK(world.body(id) == def);
  CHECK(world.pose(id) == def.pose());
  CHECK(world.user(id) == 9);

  world.set_body(id, {.shape = Box{.size = {2, 4}}});
  world.set_position(id, {5, 5});
  world.set_angle(id, 90);
  world.set_velocity(id, {1, 0});
  CHECK(world.angle(id) == 90);
  CHECK(world.velocity(id) == Vec2{1, 0});
  CHECK(world.bounding_box(id) == Aabb{.min = {3, 4}, .max = {7, 6}});

  def.mass = 0;
  CHECK_THROWS_AS(validate(def), Error);
  CHECK_THROWS_AS(world.set_body(id, def), Error);
  CHECK(world.position(id) == Vec2{5, 5});
}

TEST_CASE("ids and handles") {
  World world;
  BodyHandle handle(world, {});
  const BodyId id = handle.id();
  CHECK((id && !BodyId{.index = 0, .generation = 0} && !world.contains(bounds_id)));
  CHECK(std::unordered_set{id, id, bounds_id}.size() == 2);
  BodyHandle other = std::move(handle);
  CHECK(other.release() == id);
  CHECK(world.bodies() == std::vector{id});
  CHECK(world.remove(id));
  CHECK_FALSE(world.remove(id));
  CHECK_THROWS_AS((void)world.position(id), Error);
  other = BodyHandle(world, {});
  other.reset();
  CHECK(world.body_count() == 0);
}

TEST_CASE("settings and pair rules") {
  const Settings settings{.steps_per_second = 30, .solver = Solver::pairwise};
  auto [world, heavy, light] = TwoDisks{};
  CHECK(world.settings() == Settings{.solver = Solver::robust, .broad_phase = BroadPhase::sweep});
  world.set_settings(settings);
  CHECK(world.settings() == settings);
  CHECK_THROWS_AS(validate(Settings{.iterations = 0}), Error);
  world.set_job_runner(JobRunner([](int count, const auto& job) {
    for (int i = 0; i < count; ++i) job(i);
  }));

  const PairRule rule{.collide = false, .max_distance = 2};
  world.set_pair_rule(heavy, light, rule);
  CHECK(world.pair_rule(light, heavy) == rule.reversed());
  CHECK(world.pair_rules() == std::vector{RuledPair{.a = heavy, .b = light, .rule = rule}});
  CHECK_THROWS_AS(validate(PairRule{.max_distance = -1}), Error);
  world.step();
  CHECK(world.position(light) == Vec2{0.6F, 0});
}

TEST_CASE("a push, its contact and its callbacks") {
  auto [world, heavy, light] = TwoDisks{};
  std::vector<int> calls;
  world.set_callbacks(light, Callbacks{.on_begin = [&](const Contact&) { calls.push_back(1); },
                                       .on_stay = [&](const Contact&) { calls.push_back(2); },
                                       .on_end = [&](const Contact&) { calls.push_back(3); }});
  const Overlap overlap = world.overlaps().at(0);
  CHECK(overlap.separation.depth() == Approx(0.4));
  world.step();
  const Motion motion = world.last_motion(light);
  CHECK(motion.actual.x == Approx(0.3));
  CHECK((motion.intended == Vec2{0, 0} && motion.blocked == 0));
  CHECK(world.interpolated_pose(light, 0.5F).position.x == Approx(0.75));

  REQUIRE(world.contacts().size() == 1);
  const Contact contact = world.contacts()[0];
  CHECK((contact.user_a == 7 && contact.user_b == 8 && contact.normal == Vec2{1, 0}));
  CHECK((contact.involves(heavy) && contact.involves(light) && !contact.involves(bounds_id)));
  CHECK(contact.mtv.x == Approx(0.4));
  CHECK(contact.box_overlap.min.x == Approx(0.1));
  CHECK(contact.depth == Approx(0));
  CHECK(world.events().front().type == EventType::begin);
  world.step();
  world.remove(heavy);
  world.step();
  CHECK(world.events().front().type == EventType::end);
  CHECK(world.events().front().involves(heavy));
  CHECK(calls == std::vector{1, 2, 3});
  CHECK(world.step_count() == 3);
}

TEST_CASE("a crush and a break") {
  World world({.bounds = Aabb{{-9, -9}, {0.5F, 9}}});
  world.add({.position = {-1, 0}, .mass = 100, .velocity = {6, 0}});
  world.add({});
  world.add({.position = {-1, 4}, .mass = 100, .velocity = {6, 0}});
  world.add({.position = {0, 4}, .strength = 50});
  Event crush;
  Event breakage;
  for (int step = 0; step < 5; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.type == EventType::crush) crush = event;
      if (event.type == EventType::breakage) breakage = event;
    }
  }
  CHECK(crush.mass == 100);
  CHECK(crush.distance == Approx(0.1).epsilon(0.01));
  CHECK(breakage.speed == Approx(6));
}

TEST_CASE("queries") {
  auto [world, heavy, light] = TwoDisks{};
  const QueryFilter filter{.mask = 1, .ignore = heavy, .sensors = true, .bounds = false};
  CHECK(world.bodies_at({0.3F, 0}, filter) == std::vector{light});
  CHECK(world.bodies_in({{-2, -1}, {0, 1}}) == std::vector{heavy});
  CHECK(world.bodies_overlapping(Disk{1}, {{2, 0}}) == std::vector{light});
  const Hit hit = world.cast_ray({-2, 0}, {3, 0}).value();
  CHECK((hit.body == heavy && hit.user == 7 && hit.normal == Vec2{-1, 0}));
  CHECK(hit.fraction == Approx(0.5));
  CHECK(hit.point.x == Approx(-0.5));
  CHECK(world.cast_ray_all({0, 0}, {3, 0}, {}, StartInside::ignore).size() == 1);
  CHECK(world.cast_ray_all({0, 0}, {3, 0}, {}, StartInside::hit).size() == 2);
  CHECK(world.cast_ray({0.6F, 0}, {1, 0}, {}, StartInside::exit).value().fraction == Approx(0.5));
  CHECK(world.cast_shape(Disk{}, {{-2, 0}}, {4, 0}).value().fraction == Approx(0.25));
  CHECK(world.cast_shape_all(Disk{}, {{-2, 0}}, {4, 0}).size() == 2);
  CHECK(world.separation(heavy, light).distance == Approx(-0.4));
  CHECK(world.free_place(Disk{}, {{-0.8F, 0}}, 5).value().x == Approx(-1).epsilon(0.01));
}

TEST_CASE("geometry without a world") {
  const Shape wedge = Polygon{.points = {{0, 0}, {2, 0}, {0, 2}}};
  CHECK_THROWS_AS(validate(Shape{Polygon{}}), Error);
  CHECK(contains(wedge, Pose{}, {1, 1}));
  CHECK(overlaps(bounding_box(wedge, {}), {{2, 2}, {3, 3}}));
  CHECK(rotated({1, 0}, 90) == Vec2{0, 1});
  CHECK(std::holds_alternative<Compound>(split_outline({{0, 0}, {4, 0}, {1, 1}, {0, 4}})));
  const RoundedPolygon difference =
      minkowski_difference(outline(Box{}, {})[0], outline(Disk{}, {})[0]);
  CHECK((difference.points.size() == 4 && difference.radius == 0.5F));

  const Separation between = separation(Box{}, {}, Disk{}, {{0.75F, 0}});
  CHECK((between.mtv() == Vec2{0.25F, 0} && between.nearest() == between.mtv()));
  CHECK((between.feature == Feature::edge && between.part_a == 0 && between.part_b == 0));
  CHECK(separation(Box{}, {}, Disk{}, {{2, 2}}).feature == Feature::corner);
}

TEST_CASE("the clock and snapshots") {
  CHECK(FixedStep().advance(0.04) == 2);
  FixedStep clock(4, 3);
  CHECK(clock.advance(0.625) == 2);
  CHECK(clock.alpha() == 0.5F);
  CHECK(clock.advance(9) == 3);

  auto [world, heavy, light] = TwoDisks{};
  Snapshot snapshot;
  CHECK(snapshot.bytes() == 0);
  world.save(snapshot);
  const auto before = world.hash();
  world.step();
  CHECK(world.hash() != before);
  world.restore(snapshot);
  CHECK(world.hash() == before);
}

TEST_CASE("a trace and the statistics") {
  auto [world, heavy, light] = TwoDisks{};
  Trace trace;
  world.survey(trace);
  const TracePair pair = trace.pairs.at(0);
  CHECK((pair.a == heavy && trace.x_overlaps == 1));
  world.step(trace);
  const TraceBody body = trace.bodies.at(0);
  CHECK((body.id == heavy && body.activity == Activity::awake && body.sweep_end == 2));
  CHECK((body.start == body.moved && overlaps(body.box, body.reach)));
  CHECK(body.end == world.pose(heavy));
  const TracePush push = trace.pushes.at(0);
  CHECK((push.stage == Stage::push && push.iteration == 0 && push.shared));
  CHECK((push.mass_a == 3 && push.mass_b == 1 && push.turn_a == 0 && push.turn_b == 0));
  CHECK(push.share_a + push.share_b == Approx(1));
  CHECK(push.move_b.x - push.move_a.x == Approx(0.4));

  const StepStats& stats = world.stats();
  CHECK((stats.awake_bodies == 2 && stats.tested_pairs == 1 && stats.contacts == 1));
  CHECK(stats.deepest_overlap == Approx(0));
  CHECK(stats.move_ms + stats.sweep_ms + stats.test_ms + stats.push_ms + stats.events_ms > 0);
}

TEST_CASE("events and callbacks say when in the step two bodies met") {
  World world;
  const BodyId bolt = world.add({.velocity = {240, 0}});
  world.add({.position = {2, 0}, .mass = infinite_mass});
  float heard = 0;
  world.set_callbacks(bolt,
                      {.on_begin = [&](const Contact& contact) { heard = contact.fraction; }});
  world.step();
  CHECK(world.events().front().fraction == doctest::Approx(0.25));
  CHECK(heard == doctest::Approx(0.25));
}

TEST_CASE("a contact and a trace say how hard two bodies press") {
  World world;
  const BodyId wall = world.add({.shape = Box{}, .position = {1, 0}, .mass = infinite_mass});
  const BodyId ogre = world.add({.mass = 100, .velocity = {6, 0}});
  Trace trace;
  world.step(trace);
  CHECK(world.contacts().front().load == doctest::Approx(10));
  const TraceLoad& pressed = trace.loads.at(0);
  CHECK((pressed.a == wall && pressed.b == ogre && !pressed.link && pressed.friction == 0));
  CHECK(pressed.load == world.contacts().front().load);
  CHECK((trace.pairs.at(0).share_a == 0 && trace.pairs.at(0).share_b == 1));
  CHECK((trace.pushes.at(0).load == 0 && !trace.pushes.at(0).carried));
  CHECK((trace.bodies.at(0).island != 0 && trace.bodies.at(1).island == 0));
  CHECK(trace.bodies.at(0).turn_room.x > 360);
}

TEST_CASE("a frame's questions") {
  World world;
  const BodyId hero = world.add({.user = 7, .reports = 0});
  const BodyId crate = world.add({.position = {1, 0}});
  CHECK(world.nearest({-2, 0}, 9) ==
        Nearby{.body = hero, .user = 7, .distance = 1.5F, .point = {-0.5F, 0}});
  world.step();
  CHECK(world.contacts_of(crate).at(0).b == hero);
}

TEST_CASE("a world says why two bodies would not meet") {
  World world;
  const BodyId wall = world.add({.mass = infinite_mass});
  const BodyId trap = world.add({.sensor = true});
  const BodyId friendly = world.add({});
  world.set_pair_rule(wall, friendly, {false});
  CHECK(world.pair_role(wall, world.add({})) == PairRole::solid);
  CHECK(world.pair_role(wall, trap) == PairRole::sensor);
  CHECK(world.pair_role(wall, world.add({.enabled = false})) == PairRole::switched_off);
  CHECK(world.pair_role(wall, world.add({.layers = 0})) == PairRole::layers);
  CHECK(world.pair_role(wall, friendly) == PairRole::rule);
  CHECK(world.pair_role(trap, world.add({.sensor = true})) == PairRole::two_sensors);
  CHECK(world.pair_role(wall, world.add({.hinge = Hinge{}})) == PairRole::door_frame);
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

TEST_CASE("contacts and events compare by every member") {
  CHECK(Contact{.fraction = 0.5F} != Contact{});
  CHECK(Contact{.load = 9} != Contact{});
  CHECK(Event{.fraction = 0.5F} != Event{});
}

}  // namespace
}  // namespace shove
