#include <doctest/doctest.h>

#include <algorithm>
#include <numbers>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

/// How far the point set reaches in a direction, straight from its definition.
double reach(const RoundedPolygon& piece, double x, double y) {
  double best = -1e30;
  for (const Vec2 point : piece.points) best = std::max(best, point.x * x + point.y * y);
  return best + piece.radius;
}

double gap_along(const RoundedPolygon& a, const RoundedPolygon& b, double angle) {
  const double x = std::cos(angle);
  const double y = std::sin(angle);
  return -reach(b, -x, -y) - reach(a, x, y);
}

/// The oracle: the signed distance is the widest gap over all directions, found by search.
double widest_gap(const RoundedPolygon& a, const RoundedPolygon& b) {
  constexpr int samples = 360;
  constexpr double spacing = 2 * std::numbers::pi / samples;
  double best = -1e30;
  for (int i = 0; i < samples; ++i) {
    double angle = i * spacing;
    const double here = gap_along(a, b, angle);
    if (here < gap_along(a, b, angle - spacing) - 1e-9) continue;
    if (here < gap_along(a, b, angle + spacing) - 1e-9) continue;
    for (int halving = 0; halving < 24; ++halving) {
      const double stride = std::ldexp(spacing, -halving);
      for (const double next : {angle - stride, angle + stride}) {
        if (gap_along(a, b, next) > gap_along(a, b, angle)) angle = next;
      }
    }
    best = std::max(best, gap_along(a, b, angle));
  }
  return best;
}

template <typename Check>
void for_random_pairs(int each, Check check) {
  Random random(7);
  for (int kind_a = 0; kind_a < 4; ++kind_a) {
    for (int kind_b = 0; kind_b < 4; ++kind_b) {
      for (int i = 0; i < each; ++i) {
        INFO("kinds ", kind_a, " and ", kind_b, ", case ", i);
        const auto make = [&](int kind) {
          const float angle =
              i % 3 == 0 ? 90.0F * static_cast<float>(random.below(4)) : random.between(-400, 400);
          return BodyDef{
              random_shape(random, static_cast<ShapeKind>(kind), random.between(0.5F, 4)),
              random.point(1.2F), angle};
        };
        const BodyDef a = make(kind_a);
        check(a, make(kind_b));
      }
    }
  }
}

TEST_CASE("the MTV of every pair of shapes is the shortest way out") {
  for_random_pairs(150, [](const BodyDef& a, const BodyDef& b) {
    const Separation found = separation(a.shape, a.pose(), b.shape, b.pose());
    const RoundedPolygon piece_a = outline(a.shape, a.pose())[0];
    const RoundedPolygon piece_b = outline(b.shape, b.pose())[0];
    CHECK_LT(std::abs(found.distance - widest_gap(piece_a, piece_b)), 2e-4);
    const double angle = std::atan2(found.normal.y, found.normal.x);
    CHECK_LT(std::abs(found.distance - gap_along(piece_a, piece_b, angle)), 1e-5);
  });
}

TEST_CASE("the Minkowski outline reaches as far as A and the mirrored B together") {
  for_random_pairs(30, [](const BodyDef& a, const BodyDef& b) {
    const RoundedPolygon piece_a = outline(a.shape, a.pose())[0];
    const RoundedPolygon piece_b = outline(b.shape, b.pose())[0];
    const RoundedPolygon sum = minkowski_difference(piece_a, piece_b);
    CHECK_LE(sum.points.size(), piece_a.points.size() + piece_b.points.size());
    for (int i = 0; i < 40; ++i) {
      CHECK_LT(std::abs(reach(sum, std::cos(i), std::sin(i)) + gap_along(piece_a, piece_b, i)),
               1e-5);
    }
  });
}

TEST_CASE("the engine's fast tests find the outline's MTV, and a push shares it out by mass") {
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    for_random_pairs(60, [&](BodyDef a, const BodyDef& b) {
      a.mass = 3;
      const Separation expected = separation(a.shape, a.pose(), b.shape, b.pose());
      if (expected.depth() < 0.01F) return;
      World world({.solver = solver});
      const BodyId id_a = world.add(a);
      const BodyId id_b = world.add(b);
      world.step();
      REQUIRE_EQ(world.contacts().size(), 1);
      CHECK_LT(length(world.contacts()[0].mtv - expected.mtv()), 1e-4F);
      CHECK_LT(length(world.position(id_a) - (a.position - expected.mtv() * 0.25F)), 1e-4F);
      CHECK_LT(length(world.position(id_b) - (b.position + expected.mtv() * 0.75F)), 1e-4F);
    });
  }
}

TEST_CASE("outlines and features of known pairs") {
  const auto square = [](float angle) { return outline(Box{{2, 2}}, {{0, 0}, angle})[0]; };
  CHECK_EQ(minkowski_difference(square(0), square(45)).points.size(), 8);
  CHECK_EQ(minkowski_difference(square(0), square(90)).points.size(), 4);
  CHECK(separation(Box{{2, 2}}, {}, Disk{1}, {{1.3F, 1.4F}}).feature == Feature::corner);
  const Separation side = separation(Box{{2, 2}}, {}, Disk{1}, {{1.5F, 0.25F}});
  CHECK(side.feature == Feature::edge);
  CHECK(side.point == Vec2(0.75F, 0.25F));
  CHECK(separation(Box{{2, 2}}, {}, Box{{2, 2}}, {{2, 1}}).point == Vec2(1, 0.5F));
  CHECK(contains(Capsule{2, 0.5F}, {{0, 0}, 90}, {0, 1.4F}));
  CHECK_FALSE(contains(Capsule{2, 0.5F}, {{0, 0}, 90}, {0.6F, 0}));
  CHECK(bounding_box(Box{{4, 2}}, {{1, 1}, 90}) == Aabb{{0, -1}, {2, 3}});
}

TEST_CASE("rotation agrees with libm, and is exact at right angles") {
  for (int i = -2000; i <= 2000; ++i) {
    const float degrees = static_cast<float>(i) * 0.37F;
    const double radians = degrees * std::numbers::pi / 180;
    CHECK_LT(length(rotated({1, 0}, degrees) - Vec2(std::cos(radians), std::sin(radians))), 1e-7F);
  }
  CHECK(rotated({1, 2}, -270) == Vec2(-2, 1));
}

TEST_CASE("bad polygons are told apart") {
  const auto refused = [](const std::vector<Vec2>& points, const char* words) {
    CHECK_THROWS_WITH_AS(validate(Shape(Polygon{points})), doctest::Contains(words), Error);
  };
  refused({{0, 0}, {2, 0}, {1, 0.5F}, {2, 2}, {0, 2}}, "concave at point 2");
  refused({{0, 0}, {1, 1}, {1, 0}, {0, 1}}, "self-crossing");
  refused({{0, 0}, {1, 1}, {2, 2}}, "degenerate");
  refused({{0, 0}, {1, 0}, {1, 0}, {0, 1}}, "point 2 repeats point 1");
  refused({{0, 0}, {1, 0}}, "3 to 32");
  CHECK_NOTHROW(validate(Shape(Polygon{{{0, 0}, {1, 0}, {2, 0}, {0, 1}}})));
}

TEST_CASE("gyration is that of the textbooks, about any point") {
  const Pose pose{{30, -7}, 25};
  const Vec2 away = pose.position + Vec2(3, 4);
  CHECK_EQ(gyration(Disk{2}, pose, pose.position), doctest::Approx(2));
  CHECK_EQ(gyration(Disk{2}, pose, away), doctest::Approx(27));
  CHECK_EQ(gyration(Box{{2, 4}}, pose, away), doctest::Approx(25 + 20.0 / 12));
  CHECK_EQ(gyration(Polygon{{{0, 0}, {3, 0}, {0, 3}}}, pose, pose.position), doctest::Approx(3));
  const Compound halves{{{Box{{1, 4}}, {{-0.5F, 0}}}, {Box{{1, 4}}, {{0.5F, 0}}}}};
  CHECK_EQ(gyration(halves, pose, away), doctest::Approx(25 + 20.0 / 12));
}

}  // namespace
}  // namespace shove::test
