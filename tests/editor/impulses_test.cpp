// The Why tab's rows and the drawn contacts, against the trace and the shapes.

#include <map>

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "screen.hpp"
#include "support/random.hpp"
#include "workbench/explainer.hpp"

namespace shove::editor {
namespace {

Shape random_outline(test::Random& random) {
  const float size = random.between(0.5F, 0.9F);
  switch (random.below(5)) {
    case 0:
      return Box{{size, 0.6F}};
    case 1:
      return Capsule{size / 2, 0.2F};
    case 2:
      return Compound{{{Box{{size, 0.3F}}, {}}, {Disk{0.2F}, {{0.2F, 0.2F}}}}};
    default:
      return Disk{size / 2};
  }
}

/// Bodies of all shapes, some rough and some turning, walk at a wall with a door in it.
scene::Scene rush_at_a_door(std::uint64_t seed, int count) {
  test::Random random(seed);
  BodyDef door{.shape = Box{{0.2F, 2}}, .mass = 10};
  door.hinge = Hinge{.pivot = {0, 1}, .limits = Vec2{-90, random.between(5, 90)}};
  door.hinge->closing_speed = random.chance(0.5F) ? 90 : 0;
  scene::Scene scene{.bodies = {{"door", door}}};
  scene.settings.bounds = Aabb{{-30, -8}, {3, 8}};
  for (const float y : {-4.5F, 4.5F}) {
    scene.bodies.push_back({y < 0 ? "south" : "north", {Box{{0.4F, 7}}, {0, y}, 0, infinite_mass}});
    scene.bodies.back().def.friction = 0.5F;
  }
  const int rows = count < 20 ? 3 : 10;
  for (int n = 0; n < count; ++n) {
    const int column = n / rows;
    BodyDef def{random_outline(random), Vec2(-1 - column, n % rows - (rows - 1) / 2.0) * 1.2F};
    def.angle = random.between(0, 360);
    def.mass = random.between(1, 30);
    def.velocity = -def.position / length(def.position) * random.between(2, 5);
    def.friction = random.chance(0.5F) ? random.between(0.1F, 1) : 0;
    def.turns = random.chance(0.3F);
    scene.bodies.push_back({"walker" + std::to_string(n), def});
  }
  return scene;
}

struct Coverage {
  int rows = 0;
  int rough = 0;
  int of_doors = 0;
  int contacts = 0;
};

void check_rows(const Trace& trace, const World& world, BodyId id, Coverage& seen) {
  const BodyDef def = world.body(id);
  std::map<BodyId, Vec2> impulses;
  for (const TraceLoad& load : trace.loads) {
    const Vec2 on_b{load.normal.x * load.load - load.normal.y * load.friction,
                    load.normal.y * load.load + load.normal.x * load.friction};
    if (load.b == id) impulses.try_emplace(load.a, 0, 0).first->second += on_b;
    if (load.a == id) impulses.try_emplace(load.b, 0, 0).first->second -= on_b;
    seen.rough += load.b == id && load.friction != 0;
  }
  const Explanation why = explain(trace, world, id).value();
  Vec2 sum = why.own_motion + why.unexplained.move;
  float lengths = length(sum) + length(why.unexplained.move);
  for (const Total& row : why.by_neighbour) {
    const Vec2 impulse = impulses.try_emplace(row.other, 0, 0).first->second;
    impulses.erase(row.other);
    CHECK(length(row.impulse - impulse) <= 1e-5F * length(impulse));
    Vec2 pressed = row.move;
    for (const Cause& cause : row.causes) pressed -= cause.direct ? cause.move : Vec2{0, 0};
    if (!def.hinge) CHECK(length(pressed * def.mass - impulse) <= 1e-5F * (length(impulse) + 1));
    if (def.hinge) {
      // No point of the door is further than this from its hinge.
      const float inertia = def.mass * (2 * 2 / 3.0F + 0.2F * 0.2F / 12);
      CHECK(std::abs(row.turn) <= length(impulse) * 2.02F / inertia * degrees_per_radian);
    }
    sum += row.move;
    lengths += length(row.move);
    ++(def.hinge ? seen.of_doors : seen.rows);
  }
  CHECK(impulses.empty());
  CHECK(length(sum - why.displacement) <= 1e-5F * lengths);
}

void check_contact_points(const Frame& frame, Coverage& seen) {
  for (const ShownContact& contact : frame.contacts) {
    if (contact.apart) continue;
    ++seen.contacts;
    // A point lies midway across an overlap or a hairline gap.
    const float slack = contact.depth + 0.005F;
    for (const BodyId id : {contact.a, contact.b}) {
      if (const ShownBody* body = frame.find(id)) {
        const Separation off =
            separation(Disk{1e-3F}, {contact.point}, body->def.shape, body->def.pose());
        CHECK(std::abs(off.distance + 1e-3F) <= slack);
      } else {
        const Aabb bounds = *frame.runner->world().settings().bounds;
        CHECK((holds(grown(bounds, slack), contact.point) &&
               !holds(grown(bounds, -slack), contact.point)));
      }
    }
  }
}

TEST_CASE("in random scenes each row is its pair's impulse, and each contact is on both outlines") {
  Coverage seen;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    CAPTURE(seed);
    Workbench bench{Document(rush_at_a_door(seed, seed % 6 == 0 ? 150 : 9))};
    for (int step = 5; step <= 150; step += 11) {
      CAPTURE(step);
      arrive_at(bench, step);
      const World& world = bench.timeline().arrived().world();
      for (const BodyId id : world.bodies()) {
        if (world.body(id).mass != infinite_mass) check_rows(bench.trace(), world, id, seen);
      }
      check_contact_points(bench.frame(), seen);
    }
  }
  CHECK(seen.rows > 10'000);
  CHECK(seen.rough > 500);
  CHECK(seen.of_doors > 100);
  CHECK(seen.contacts > 5000);
}

Explanation explained(const scene::Scene& scene, int step, const std::string& name) {
  Workbench bench{Document(scene)};
  bench.select(Selection({name}));
  arrive_at(bench, step);
  return Explainer(bench).findings().motion.value();
}

TEST_CASE("a lone pusher explains the whole move and turn, whatever the shapes and the friction") {
  test::Random random(7);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    BodyDef pushed{.shape = random_outline(random), .mass = random.between(1, 20), .turns = true};
    // Every fourth has a flat side towards the pusher's.
    pushed.angle = trial % 4 == 0 ? 0 : random.between(0, 360);
    if (trial % 3 == 0) pushed.hinge = Hinge{.pivot = {0, 1}};
    BodyDef pusher{Box{{1, 0.5F}}, {-2, random.between(-0.3F, 0.3F)}, 0, 10, {0.6F, 0.1F}};
    pushed.friction = pusher.friction = trial % 2 == 0 ? 0.6F : 0;
    World world;
    world.add(pushed);
    pusher.position.x += 4 * world.cast_shape(pusher.shape, pusher.pose(), {4, 0}).value().fraction;
    const Explanation why = explained({.bodies = {{"a", pushed}, {"b", pusher}}}, 2, "a");
    CHECK(length(why.unexplained.move) <= 0.05F * length(why.displacement) + 2e-5F);
    CHECK(std::abs(why.unexplained.turn) <= 0.05F * std::abs(why.turn) + 0.02F);
  }
}

TEST_CASE("two pushers each have their own direction, and opposed ones are said to cancel") {
  scene::Scene scene{.bodies = {{"hero", {Disk{}, {0, 0}, 0, 10}},
                                {"left", {Disk{}, {-1, 0}, 0, 10, {6, 0}}},
                                {"below", {Disk{}, {0, -1}, 0, 10, {0, 6}}}}};
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    scene.settings.solver = solver;
    const Explanation why = explained(scene, 1, "hero");
    REQUIRE(why.by_neighbour.size() == 2);
    const bool left_first = why.by_neighbour[0].other < why.by_neighbour[1].other;
    const float within = solver == Solver::robust ? 0.002F : 0.01F;
    CHECK(length(why.by_neighbour[left_first ? 0 : 1].move - Vec2{0.05F, 0}) < within);
    CHECK(length(why.by_neighbour[left_first ? 1 : 0].move - Vec2{0, 0.05F}) < within);
    CHECK(why.cancelled() == 0);
  }

  scene.settings.solver = Solver::robust;
  scene.bodies[2].def = {Disk{}, {1, 0}, 0, 10, {-6, 0}};
  CHECK(explained(scene, 5, "hero").cancelled() == doctest::Approx(0.2).epsilon(0.01));
  Desk desk(scene.bodies);
  desk.select({"hero"});
  arrive_at(desk.bench, 5);
  settle(desk, "show-why");
  CHECK(says("nearly cancel"));
}

TEST_CASE("what no neighbour explains has a row, which names a hinge's limit or an axis") {
  BodyDef door{.shape = Box{{0.2F, 3}}, .mass = 10};
  door.hinge = Hinge{.pivot = {0, 1.5F}, .limits = Vec2{-10, 10}};
  const BodyDef cart{.shape = Box{}, .axis = Vec2{0, 1}};
  for (const auto& [def, row] : {std::pair(door, "Hinge limit"), {cart, "Its axis"}}) {
    Desk desk({{"it", def}, {"hero", {Disk{}, {-1.1F, -0.3F}, 0, 80, {3, 0}}}});
    desk.select({"it"});
    arrive_at(desk.bench, 25);
    settle(desk, "show-why");
    CHECK(says(row));
  }

  Workbench bench{Document(swarm(300))};
  arrive_at(bench, 90);
  const scene::Runner& runner = bench.timeline().arrived();
  Trace trace = bench.trace();
  trace.loads.clear();
  const Explanation why = explain(trace, runner.world(), runner.find("ogre")).value();
  CHECK(why.unexplained.move == why.displacement - why.own_motion);
}

TEST_CASE("no load is shown between two infinite masses") {
  Desk desk({{"ram", {Disk{0.3F}, {-1, 0}, 0, infinite_mass, {4, 0}}},
             {"wall", {Box{{0.2F, 1.5F}}, {0, 0}, 0, infinite_mass}}});
  desk.select({"ram"});
  arrive_at(desk.bench, 30);
  CHECK(desk.bench.frame().contacts.at(0).load == 0);
  const Findings found = Explainer(desk.bench).findings();
  for (const Total& row : found.motion.value().by_neighbour) CHECK(row.load == 0);
  CHECK(found.blockage.value().support == Support::wall);
}

TEST_CASE("the loads of a jam between infinite masses come with a warning") {
  Headless ui{Document(test_scene("walls/piston"))};
  settle(ui, "show-why");
  for (const char* name : {"crate", "piston"}) {
    ui.bench.select(Selection({name}));
    for (const int step : {30, 120}) {
      arrive_at(ui.bench, step);
      ui.frame();
      const bool loaded = std::ranges::any_of(ui.bench.trace().loads, &TraceLoad::load);
      CHECK(says("piston is an infinite mass that is held back") == (step == 120 && loaded));
    }
  }
}

TEST_CASE("a body that is dragged away takes its contacts and loads with it") {
  Workbench bench{Document(corridor())};
  arrive_at(bench, 120);
  const auto loads_on = [&](const char* name) {
    std::vector<float> loads;
    const Frame& frame = bench.frame();
    for (const ShownContact& contact : frame.contacts) {
      if (frame.name(contact.a) == name || frame.name(contact.b) == name)
        loads.push_back(contact.load);
    }
    return loads;
  };
  const std::vector<float> before = loads_on("crate1");
  REQUIRE(before.size() == 2);
  const Vec2 start = shown(bench, "crate1").position;
  place(bench, "crate1", start + Vec2{0, 0.3F});
  CHECK(loads_on("crate1") == std::vector<float>{0, 0});
  Coverage seen;
  check_contact_points(bench.frame(), seen);
  place(bench, "crate1", start + Vec2{0, 3});
  CHECK(loads_on("crate1").empty());
  CHECK(loads_on("ogre").at(0) > 0);
  place(bench, "crate1", start);
  CHECK(loads_on("crate1") == before);
}

}  // namespace
}  // namespace shove::editor
