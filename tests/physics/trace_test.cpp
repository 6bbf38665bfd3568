#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

/// A plain sweep of the traced intervals must give the pairs that the grid and cached pairs gave.
void check_against_plain_sweep(const World& world, const Trace& trace) {
  // A door ignores its frame, and these others ignore some bodies too.
  const auto choosy = [&](BodyId id) {
    const BodyDef body = world.body(id);
    return body.hinge || body.one_way || body.sensor;
  };
  std::vector<std::pair<BodyId, BodyId>> swept;
  std::uint64_t x_overlaps = 0;
  for (std::size_t i = 0; i < trace.bodies.size(); ++i) {
    const TraceBody& a = trace.bodies[i];
    std::size_t j = i + 1;
    for (; j < trace.bodies.size() && trace.bodies[j].reach.min.x <= a.reach.max.x; ++j) {
      const TraceBody& b = trace.bodies[j];
      REQUIRE_LE(a.reach.min.x, b.reach.min.x);
      ++x_overlaps;
      const bool awake = a.activity == Activity::awake || b.activity == Activity::awake;
      if (awake && overlaps(a.reach, b.reach) && !choosy(a.id) && !choosy(b.id))
        swept.emplace_back(std::minmax(a.id, b.id));
    }
    REQUIRE_EQ(a.sweep_end, j);
  }
  std::vector<std::pair<BodyId, BodyId>> traced;
  for (const TracePair& pair : trace.pairs) {
    if (pair.a != bounds_id && !choosy(pair.a) && !choosy(pair.b))
      traced.emplace_back(pair.a, pair.b);
  }
  REQUIRE_EQ(trace.x_overlaps, x_overlaps);
  REQUIRE(traced == swept);
}

void check_pushes_add_up(const World& world, const Trace& trace) {
  std::map<BodyId, glm::dvec2> pushed;
  std::map<BodyId, float> roundings;
  std::map<BodyId, float> turned;
  for (const TraceBody& body : trace.bodies) pushed[body.id] = {0, 0};
  for (const TracePush& push : trace.pushes) {
    if (pushed.contains(push.a)) pushed[push.a] += glm::dvec2(push.move_a);
    pushed[push.b] += glm::dvec2(push.move_b);
    roundings[push.a] += 1.2e-7F * (length(push.move_a) + 1);
    roundings[push.b] += 1.2e-7F * (length(push.move_b) + 1);
    turned[push.a] += push.turn_a;
    turned[push.b] += push.turn_b;
    if (push.turn_b == 0) REQUIRE_LT(length(push.move_b - push.mtv * push.share_b), 1e-5F);
  }
  for (const TraceBody& body : trace.bodies) {
    REQUIRE(body.end.position == world.position(body.id));
    const float angle = body.moved.angle + turned[body.id];
    REQUIRE_LT(std::abs(std::remainder(angle - world.angle(body.id), 360.0F)), 1e-3F);
    REQUIRE_LT(length(body.moved.position + Vec2(pushed[body.id]) - body.end.position),
               1e-5F + roundings[body.id]);
  }
}

TEST_CASE("the loads on a body, with their friction and links, are its mass times its pushes") {
  World world;
  world.add({.shape = Box{{40, 1}}, .position = {0, -1}, .mass = infinite_mass, .friction = 0.5F});
  const BodyId sled = world.add({.shape = Box{}, .mass = 4, .velocity = {3, -2}, .friction = 0.5F});
  world.add({.position = {1, 0}, .mass = 2});
  world.set_pair_rule(sled, world.add({.position = {-2, 1}, .mass = 3}), {true, 2.25F});
  run(world, 20);
  Trace trace;
  world.step(trace);
  std::map<BodyId, Vec2> impulses;
  for (const TraceLoad& load : trace.loads) {
    const Vec2 impulse =
        load.normal * load.load + Vec2(-load.normal.y, load.normal.x) * load.friction;
    impulses.try_emplace(load.a, 0, 0).first->second -= impulse;
    impulses.try_emplace(load.b, 0, 0).first->second += impulse;
  }
  REQUIRE_EQ(trace.loads.size(), 3);
  for (const TraceBody& body : trace.bodies) {
    if (body.mass == infinite_mass) continue;
    CHECK_LT(length((body.end.position - body.moved.position) * body.mass - impulses.at(body.id)),
             1e-3F);
  }
}

TEST_CASE("a trace shows the plain sweep, and its pushes add up to each displacement") {
  std::set<Stage> stages;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    World world = busy_world(seed, {.solver = seed == 0 ? Solver::pairwise : Solver::robust},
                             seed == 1 ? 500 : 50);
    for (int i = 0; i < 9; ++i) world.add(wall({1, 1}, Vec2(i % 3, (i - i % 3) / 3)));
    world.add({.shape = Disk{0.2F}, .position = {1, 1}});
    world.add({.shape = Disk{0.1F}, .position = {-3, 1}, .velocity = {-200, 30}, .bounce = 1});
    Trace trace;
    for (int step = 0; step < 60; ++step) {
      CAPTURE(step);
      meddle(world, step);
      for (const BodyId id : seed == 1 ? world.bodies() : std::vector<BodyId>()) {
        if (world.body(id).mass != infinite_mass) world.set_velocity(id, {40, 0});
      }
      world.step(trace);
      check_against_plain_sweep(world, trace);
      check_pushes_add_up(world, trace);
      for (const TracePush& push : trace.pushes) stages.insert(push.stage);
      world.survey(trace);
      check_against_plain_sweep(world, trace);
    }
  }
  for (int stage = 0; stage <= static_cast<int>(Stage::limit); ++stage) {
    CAPTURE(stage);
    CHECK(stages.contains(static_cast<Stage>(stage)));
  }
}

}  // namespace
}  // namespace shove::test
