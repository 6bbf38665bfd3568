#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

#include "physics/random_bodies.hpp"

// Links: long chains, chains in crowds, and anchors.

namespace shove::test {
namespace {

using doctest::Approx;

/// A world that is turned and scaled, and checks its links after each step.
class Yard {
 public:
  explicit Yard(int variant)
      : unit_(variant % 2 == 0 ? 1 : 32), angle_(static_cast<float>(variant) * 37) {}

  [[nodiscard]] Vec2 at(Vec2 place) const { return rotated(place * unit_, angle_); }
  [[nodiscard]] Vec2 place_of(BodyId id) const {
    return rotated(world.position(id), -angle_) / unit_;
  }

  BodyId disk(float radius, Vec2 place, float mass, Vec2 velocity = {0, 0}) {
    return world.add({Disk{radius * unit_}, at(place), 0, mass, at(velocity)});
  }
  void add_wall(Vec2 size, Vec2 place) { world.add(wall(size * unit_, at(place), angle_)); }
  void link(BodyId a, BodyId b, float length) {
    world.set_pair_rule(a, b, {.max_distance = length * unit_});
    links_.push_back({a, b, world.pair_rule(a, b)});
  }
  /// Returns its tail.
  BodyId chain(BodyId head, int count, Vec2 each, float radius, float mass) {
    for (int i = 0; i < count; ++i) {
      const BodyId next = disk(radius, place_of(head) + each, mass);
      link(std::exchange(head, next), next, length(each));
    }
    return head;
  }
  void add_walkers(int count, int rows, Vec2 corner) {
    for (int i = 0; i < count; ++i)
      walkers.push_back(disk(0.4F, corner + Vec2(i / rows, i % rows) * 0.9F, 20));
  }

  void run(int steps, auto goal) {
    for (int step = 0; step < steps; ++step) {
      for (const BodyId id : walkers) {
        const Vec2 way = goal() - place_of(id);
        world.set_velocity(id, at(way * (3 / std::max(length(way), 0.1F))));
      }
      world.step();
      float stretch = 0;
      for (const auto& [a, b, rule] : links_)
        stretch =
            std::max(stretch, length(world.position(a) - world.position(b)) / rule.max_distance);
      REQUIRE_LT(stretch, 1.02F);
    }
  }
  void run(int steps) {
    run(steps, [] { return Vec2(0, 0); });
  }

  World world;
  std::vector<BodyId> walkers;

 private:
  float unit_;
  float angle_;
  std::vector<RuledPair> links_;
};

TEST_CASE("a chain of any length is towed as its masses say") {
  int variant = 0;
  for (const int links : {1, 30, 285, 321, 1000}) {
    for (const float mass : {3000.0F, infinite_mass}) {
      INFO(links, " links, head ", mass);
      Yard yard(variant++);
      const BodyId tail =
          yard.chain(yard.disk(0.2F, {0, 0}, mass, {5, 0}), links, {-0.5F, 0}, 0.2F, 1);
      const Vec2 start = yard.place_of(tail);
      yard.run(120);
      CHECK_EQ(yard.place_of(tail).x - start.x,
               Approx(10 / (1 + static_cast<float>(links) / mass)).epsilon(0.01));
    }
  }
}

TEST_CASE("a chain of any length runs round pillars") {
  int variant = 0;
  for (const int links : {40, 300, 1000}) {
    CAPTURE(links);
    Yard yard(variant++);
    const BodyId head = yard.disk(0.2F, {0, 0}, infinite_mass);
    const BodyId tail = yard.chain(head, links, {-0.5F, 0}, 0.2F, 1);
    yard.disk(2, {-3, 2.5F}, infinite_mass);
    yard.disk(2, {-3, 8}, infinite_mass);
    const Vec2 start = yard.place_of(tail);
    // An S between the two, and away.
    Vec2 goal{0, 0};
    for (const Vec2 leg : {Vec2(0, 5.25F), Vec2(-7, 0), Vec2(0, 7), Vec2(10, 0)}) {
      yard.world.set_velocity(head, yard.at(leg / 2.0F));
      yard.run(120);
      CHECK_LT(length(yard.place_of(head) - (goal += leg)), 0.01F);
    }
    CHECK_GT(length(yard.place_of(tail) - start), 15);
    CHECK_LT(deepest_overlap(yard.world), 0.05F * length(yard.at({1, 0})));
  }
}

TEST_CASE("a snake crosses a crowd, a dog stays on his chain, and a rope bars a gap") {
  int variant = 0;
  for (const int walkers : {20, 50, 100, 200}) {
    CAPTURE(walkers);
    Yard snake(variant++);
    const BodyId head = snake.disk(0.2F, {0, 0}, infinite_mass, {5, 0});
    snake.chain(head, 10, {-0.5F, 0}, 0.2F, 1);
    snake.add_walkers(walkers, 10, {4, -4.1F});
    snake.run(240, [] { return Vec2(8, 0); });
    CHECK_EQ(snake.place_of(head).x, Approx(20).epsilon(1e-3));

    Yard kennel(variant++);
    const BodyId last =
        kennel.chain(kennel.disk(0.15F, {0, 0}, infinite_mass), 9, {-0.4F, 0}, 0.15F, 0.1F);
    const BodyId dog = kennel.disk(0.24F, {-4, 0}, 10);
    kennel.link(last, dog, 0.4F);
    kennel.add_walkers(walkers, 10, {1, -4.1F});
    kennel.run(300, [&] { return kennel.place_of(dog); });

    Yard gap(variant++);
    for (const float side : {-1.0F, 1.0F}) gap.add_wall({0.5F, 40}, {0, side * 21});
    const BodyId bead =
        gap.chain(gap.disk(0.14F, {0, -1}, infinite_mass), 6, {0, 2.0F / 7}, 0.14F, 1);
    gap.link(bead, gap.disk(0.14F, {0, 1}, infinite_mass), 0.4F);
    gap.add_walkers(walkers, 10, {-1 - 0.09F * static_cast<float>(walkers), -4.1F});
    gap.run(400, [] { return Vec2(9, 0); });
    for (const BodyId id : gap.walkers) REQUIRE_LT(gap.place_of(id).x, 0.5F);
  }
}

TEST_CASE("a chain that is tied to a post stops its head, and a net holds") {
  for (const int links : {3, 60, 400}) {
    CAPTURE(links);
    Yard yard(links);
    const BodyId head = yard.disk(0.2F, {0, 0}, infinite_mass, {5, 0});
    const BodyId tail = yard.chain(head, links, {-0.5F, 0}, 0.2F, 1);
    yard.link(tail, yard.disk(0.2F, yard.place_of(tail) - Vec2(0.5F, 0), infinite_mass), 1);
    yard.run(120);
    CHECK_GT(yard.place_of(head).x, 0.45F);
    CHECK_LT(yard.place_of(head).x, 0.52F + 0.01F * static_cast<float>(links));
  }
  Yard yard(1);
  std::vector<BodyId> knots;
  for (std::size_t i = 0; i < 400; ++i) {
    knots.push_back(i == 0 ? yard.disk(0.1F, {0, 0}, infinite_mass, {-3, -3})
                           : yard.disk(0.1F, {i % 20, i / 20}, 1));
    if (i % 20 != 0) yard.link(knots[i - 1], knots[i], 1);
    if (i >= 20) yard.link(knots[i - 20], knots[i], 1);
  }
  yard.run(120);
  CHECK_EQ(yard.place_of(knots[0]).x, Approx(-6).epsilon(0.01));
}

float span_of(const World& world, const RuledPair& pair) {
  const auto anchor = [&](BodyId id, Vec2 place) {
    return world.position(id) + rotated(place, world.angle(id));
  };
  return length(anchor(pair.a, pair.rule.anchors[0]) - anchor(pair.b, pair.rule.anchors[1]));
}

TEST_CASE("anchors follow the order in which a pair is named, and are saved") {
  World world;
  const BodyId a = world.add({});
  const BodyId b = world.add({.position = {3, 0}});
  const PairRule rule{.max_distance = 0, .anchors = {Vec2(1, 2), Vec2(3, 4)}};
  world.set_pair_rule(b, a, rule);
  Snapshot snapshot;
  world.save(snapshot);
  World twin;
  twin.restore(Snapshot::from_bytes(snapshot.to_bytes()));
  CHECK(twin.pair_rule(b, a) == rule);
  CHECK(twin.pair_rule(a, b).anchors[0] == Vec2(3, 4));
  CHECK(twin.pair_rules()[0].rule == rule.reversed());
  CHECK_THROWS_AS(world.set_pair_rule(a, b, {.anchors = {Vec2(std::nanf(""), 0), Vec2(0, 0)}}),
                  Error);
}

TEST_CASE("a trailer on a hitch follows the tractrix") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    for (const Shape& shape : {Shape(Box{{2, 1}}), Shape(Disk{0.5F})}) {
      World world({.solver = solver});
      const BodyId truck = world.add({Box{{2, 1}}, {1, 0}, 0, infinite_mass, {1, 0}});
      const BodyId trailer =
          world.add({.shape = shape, .position = {0, -1.5F}, .angle = 90, .turns = true});
      world.set_pair_rule(truck, trailer, {false, 0, {Vec2(-1, 0), Vec2(1.5F, 0)}});
      // The point that never slips sideways lies behind the middle by the inertia over the arm.
      const float axle =
          1.5F + (shape.index() == Shape(Disk{}).index() ? 0.125F : 5.0F / 12) / 1.5F;
      run(world, 120);
      CHECK_EQ(world.angle(trailer) * std::numbers::pi / 180,
               Approx(2 * std::atan(std::exp(-2 / axle))).epsilon(0.01));
      CHECK_LT(span_of(world, world.pair_rules()[0]), solver == Solver::robust ? 1e-4F : 0.03F);
    }
  }
}

TEST_CASE("a train of any length keeps its hitches, backed into a wall and in a crowd") {
  for (const int wagons : {1, 5, 60}) {
    for (const int walkers : {0, 120}) {
      for (const float slack : {0.0F, 0.2F}) {
        INFO(wagons, " wagons, ", walkers, " walkers, slack ", slack);
        Yard yard(0);
        World& world = yard.world;
        const BodyId engine = world.add({Box{{1, 0.6F}}, {0, 0}, 0, 1e4F});
        BodyId last = engine;
        for (int i = 1; i <= wagons; ++i) {
          const BodyId wagon = world.add({.shape = Box{{1, 0.6F}},
                                          .position = {-1.5F * static_cast<float>(i), 0},
                                          .mass = 30,
                                          .turns = true});
          world.set_pair_rule(std::exchange(last, wagon), wagon,
                              {true, slack, {Vec2(-0.75F, 0), Vec2(0.75F, 0)}});
        }
        yard.add_wall({1, 30}, world.position(last) - Vec2(1.5F, 0));
        yard.add_walkers(walkers, 10, {-4, 1});
        const std::vector<RuledPair> links = world.pair_rules();
        for (int step = 0; step < 300; ++step) {
          world.set_velocity(
              engine, step < 60 ? Vec2(-2, 0) : rotated({4, 0}, static_cast<float>(step) / 4));
          yard.run(1, [] { return Vec2(0, 0); });
          for (const RuledPair& link : links)
            REQUIRE_LT(span_of(world, link), 1.02F * slack + 0.006F);
        }
        CHECK_GT(length(world.position(engine)), 8);
      }
    }
  }
}

}  // namespace
}  // namespace shove::test
