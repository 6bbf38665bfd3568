#include <algorithm>

#include <doctest/doctest.h>

#include <set>

#include "geometry/convex.hpp"
#include "physics/random_bodies.hpp"
#include "solver/active_set.hpp"
#include "solver/island.hpp"
#include "world/engine.hpp"

// The engine's inner parts, each against an oracle of its own.

namespace shove::test {
namespace {

using detail::ActiveSet;
using detail::DVec2;

TEST_CASE("the step's geometry agrees with the Minkowski difference") {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    CAPTURE(i);
    const auto shape = [&] {
      return random_shape(random, static_cast<ShapeKind>(random.below(4)), 2);
    };
    const detail::PreparedShape a(shape());
    const detail::PreparedShape b(shape());
    // Parallel faces and points in one line are the hard cases.
    const float angle_a = random.between(0, 360);
    const float angle_b = i % 2 == 0 ? angle_a : random.between(0, 360);
    const Vec2 offset =
        i % 8 == 0 ? rotated({random.between(0.1F, 3), 0}, angle_a) : random.point(2.5F);
    const detail::Convex of_a = a.convex(0, detail::rotation_of(angle_a));
    const detail::Convex of_b = b.convex(0, detail::rotation_of(angle_b));
    const detail::Nearest found = closest(of_a, of_b, offset);
    const float expected =
        separation(a.source, {{0, 0}, angle_a}, b.source, {offset, angle_b}).distance;
    REQUIRE_LT(std::abs(found.distance - expected), 1e-5);
    REQUIRE_LT(std::abs(gap_along(of_a, of_b, offset, found.normal) - expected), 1e-5);
  }
}

ActiveSet random_problem(Random& random) {
  ActiveSet set;
  set.unknowns.append() = {};
  const std::size_t bodies = 1 + random.below(20);
  for (std::size_t i = 0; i < bodies; ++i) {
    const double inverse_mass = std::pow(10.0, random.between(0, 4));
    set.unknowns.append() = {random.point(1), 0, inverse_mass,
                             random.chance(0.5F) ? 0 : 4 * inverse_mass, random.between(0, 1)};
  }
  for (std::size_t i = random.below(4 * bodies); i-- > 0;) {
    const auto a = static_cast<std::uint32_t>(random.below(bodies));
    const auto b = static_cast<std::uint32_t>(a + 1 + random.below(bodies - a));
    ActiveSet::Row& row = set.rows.append() = {
        a, b, random.heading(1), random.between(-1, 1), random.between(-1, 1), 0, 1e-6, 1e-7};
    if (random.chance(0.3F)) {
      row.high = random.between(0, 0.01F);
      row.low = -row.high;
    } else {
      row.gap = random.chance(0.5F) ? 0 : random.between(0, 1);
    }
    row.impulse = random.chance(0.5F) ? 0 : random.between(0, 0.02F);
  }
  return set;
}

/// The conditions that single out the optimum of a convex problem.
void require_optimal(const ActiveSet& set) {
  std::vector<DVec2> moves;
  for (const ActiveSet::Unknown& unknown : set.unknowns) moves.push_back(unknown.target);
  for (const ActiveSet::Row& row : set.rows) {
    moves[row.a] -= row.normal * row.impulse * set.unknowns[row.a].inverse_mass;
    moves[row.b] += row.normal * row.impulse * set.unknowns[row.b].inverse_mass;
    const double residual = set.separation(row) + row.compliance * row.impulse;
    REQUIRE((row.impulse >= row.low && row.impulse <= row.high));
    if (row.impulse < row.high) REQUIRE_GT(residual, -1e-5);
    if (row.impulse > row.low) REQUIRE_LT(residual, 1e-5);
  }
  for (std::size_t i = 0; i < moves.size(); ++i)
    REQUIRE_LT(detail::length(moves[i] - set.unknowns[i].move), 1e-8);
}

TEST_CASE("the active set finds the optimum from any guess, and again after changes") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    ActiveSet set = random_problem(random);
    set.budget = 10'000'000;
    REQUIRE(set.solve());
    require_optimal(set);
    for (std::uint32_t i = 0; i < set.rows.size(); ++i) {
      if (set.rows[i].low < 0) set.set_bounds(i, random.between(0, 0.01F));
      if (set.rows[i].low == 0) set.rows[i].gap *= random.between(0, 2);
    }
    REQUIRE(set.resume());
    require_optimal(set);
  }
}

TEST_CASE("a huge impulse that the active set takes back leaves no trace") {
  ActiveSet set;
  set.unknowns.append() = {};
  set.unknowns.append() = {{0.1, 0}, 0, 1};
  set.rows.append() = {0, 1, {1, 0}, 0, 0, 0, 1e-6, 1e-7, -1e13, -1e13, 1e13};
  set.budget = 10'000;
  REQUIRE(set.solve());
  CHECK_LT(std::abs(set.unknowns[1].move.x), 1e-6);
  set.set_bounds(0, 0);
  REQUIRE(set.resume());
  CHECK_EQ(set.unknowns[1].move.x, 0.1);
}

TEST_CASE("the active set stops soon after its budget is spent") {
  Random random(5);
  ActiveSet set = random_problem(random);
  while (set.rows.size() < 50) set = random_problem(random);
  set.budget = 2000;
  CHECK_FALSE(set.solve());
  CHECK_GT(set.budget, -5000);
}

/// Bodies that no constraint joins, in the first slots of an empty world.
struct Loose {
  explicit Loose(std::uint32_t count) {
    state.bodies.resize(count, {.width = 9});
    state.moves.resize(count);
    state.options.resize(count);
    state.awake_indices.resize(count, detail::none);
    for (std::uint32_t slot = 0; slot < count; ++slot) island.bodies.insert(slot);
  }
  [[nodiscard]] float launch_limit() const { return island.launch_limit(state, {}); }

  detail::State state;
  detail::Island island;
};

TEST_CASE("only a body's own drive is multiplied in the launch limit") {
  Loose loose(5);
  loose.state.moves[4].predicted = {0.3F, 0};
  CHECK_EQ(loose.launch_limit(), doctest::Approx(2.4));
  loose.state.any_options = loose.state.options[4].flags = detail::Options::soft;
  loose.state.moves[4].correction = {2.7F, 0};
  loose.state.table.add_slot();
  const detail::Lane lane =
      loose.state.table.lane(loose.state.table.add({0, 4}, detail::BlockKind::disks, false, 0));
  // A correction that no constraint made is the rounding of passes that went astray.
  CHECK_EQ(loose.launch_limit(), doctest::Approx(2.4));
  lane.correction() = 2.7F;
  CHECK_EQ(loose.launch_limit(), doctest::Approx(3));
}

TEST_CASE("a heap shares the launch that two bodies may have") {
  Loose loose(20);
  loose.state.moves[0].predicted = {1, 0};
  for (const auto& [thrown, limit] : {std::pair(2, 8.0), std::pair(4, 5.0), std::pair(20, 2.6)}) {
    for (int i = 0; i < thrown; ++i) loose.state.moves[i].move = {0, 9};
    CHECK_EQ(loose.launch_limit(), doctest::Approx(limit));
  }
}

TEST_CASE("a stale load between a ram and a wall does not throw the crowd behind the ram") {
  World world;
  for (const float y : {-0.5F, 10.5F}) world.add(wall({90, 1}, {0, y}));
  world.add(wall({1, 10}, {-0.5F, 5}));
  world.add({Box{{1, 9}}, {1.5F, 5}, 0, infinite_mass, {-3, 0}});
  for (int column = 0; column < 30; ++column) {
    for (int row = 0; row < 8; ++row)
      world.add({Box{}, Vec2(2.5F, 1.5F) + Vec2(column, row), 0, 1, {-3, 0}});
  }
  const BodyId crate = world.add({Box{}, {0.5F, 5}});
  run(world, 60);
  // As an exact solution leaves it, where the two cannot both have their way.
  const detail::ContactTable& table = detail::WorldAccess::engine(world)->state.table;
  for (const auto& edge : table.edges_of(crate.index)) table.lane(edge.id).set_impulses(1e7F, 0, 0);
  world.step();
  for (const BodyId id : world.bodies()) REQUIRE_LT(world.last_motion(id).actual.x, 0.01F);
}

TEST_CASE("the validator passes busy worlds, and finds a fault") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    World world = busy_world(7, {.solver = solver});
    for (int step = 0; step < 60; ++step) {
      meddle(world, step);
      CHECK_NOTHROW(detail::validate_state(world));
      world.step();
      CHECK_NOTHROW(detail::validate_state(world));
    }
    detail::WorldAccess::engine(world)->state.bodies[world.bodies()[0].index].position.x += 50;
    CHECK_THROWS_AS(detail::validate_state(world), Error);
  }
}

TEST_CASE("a step that throws has changed nothing") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    const auto make = [&] {
      World world({.solver = solver});
      world.add({.position = {0, 50}, .velocity = {9, 0}, .floor_friction = 5});
      world.add({Disk{0.1F}, {0, 60}, 0, 1, {200, 0}, 1});
      world.add(wall({1, 4}, {2, 60}));
      world.add({Disk{0.5F}, {0, 70}, 0, 1000, {9, 0}});
      world.add({.position = {1.05F, 70}, .strength = 1});
      for (int i = 0; i < 60; ++i) world.add({Box{}, Vec2(1 + i * 1.01, 0)});
      world.add({Box{}, {0, 0}, 0, 1e6F, {240, 0}});
      return world;
    };
    World undisturbed = make();
    undisturbed.step();
    int refusals = 0;
    for (std::size_t limit = 50; limit < 400; limit += 7) {
      CAPTURE(limit);
      World world = make();
      const std::uint64_t before = world.hash();
      detail::limit_pairs(world, limit);
      try {
        world.step();
        break;
      } catch (const Error&) {
        ++refusals;
      }
      CHECK_EQ(world.hash(), before);
      CHECK_EQ(world.step_count(), 0);
      CHECK_NOTHROW(detail::validate_state(world));
      detail::limit_pairs(world, 1000000);
      world.step();
      CHECK_EQ(world.hash(), undisturbed.hash());
      CHECK(std::ranges::equal(world.events(), undisturbed.events()));
    }
    CHECK_GT(refusals, 0);
  }
}

}  // namespace
}  // namespace shove::test
