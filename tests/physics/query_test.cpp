#include <doctest/doctest.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

/// A world that has run for a while, a random query, and plain loops over all bodies to judge it.
struct Trial {
  explicit Trial(std::uint64_t seed) : random(seed) {
    for (int i = 0; i < 60; ++i) {
      BodyDef body = random_body(random, 12);
      body.layers = 1U << random.below(2);
      body.sensor |= random.chance(0.1F) && !body.one_way;
      body.enabled = !random.chance(0.1F);
      world.add(body);
    }
    run(world, 3);
  }

  void roll() {
    filter = {random.chance(0.5F) ? all_layers : 2, world.bodies()[0], random.chance(0.5F)};
    shape = random_shape(random, 2);
    pose = {random.point(12), random.between(0, 360)};
    seen.clear();
    for (const BodyId id : world.bodies()) {
      const BodyDef body = world.body(id);
      if (body.enabled && (body.layers & filter.mask) != 0 && id != filter.ignore &&
          (filter.sensors || !body.sensor)) {
        seen.emplace_back(id, body);
      }
    }
  }

  [[nodiscard]] float distance(const BodyDef& body, Vec2 position) const {
    return separation(body.shape, body.pose(), shape, {position, pose.angle}).distance;
  }

  [[nodiscard]] float clearance(Vec2 position) const {
    float least = 1e9F;
    for (const auto& [id, body] : seen) {
      if (length(body.position - position) < 4) least = std::min(least, distance(body, position));
    }
    return least;
  }

  template <typename Test>
  [[nodiscard]] std::vector<BodyId> those(Test test) const {
    std::vector<BodyId> ids;
    for (const auto& [id, body] : seen) {
      if (test(body)) ids.push_back(id);
    }
    return ids;
  }

  Random random;
  World world;
  QueryFilter filter;
  Shape shape;
  Pose pose;
  std::vector<std::pair<BodyId, BodyDef>> seen;
};

TEST_CASE("point, region and overlap queries agree with brute force") {
  Trial trial(1);
  for (int i = 0; i < 300; ++i) {
    trial.roll();
    const Vec2 point = trial.pose.position;
    CHECK(trial.world.bodies_at(point, trial.filter) == trial.those([&](const BodyDef& body) {
      return contains(body.shape, body.pose(), point);
    }));
    const auto touches = [&](const BodyDef& body) { return trial.distance(body, point) <= 0; };
    CHECK(trial.world.bodies_overlapping(trial.shape, trial.pose, trial.filter) ==
          trial.those(touches));
    trial.shape = Box{{6, 3}};
    trial.pose.angle = 0;
    CHECK(trial.world.bodies_in({point - Vec2(3, 1.5F), point + Vec2(3, 1.5F)}, trial.filter) ==
          trial.those(touches));
  }
}

TEST_CASE("a region finds the right bodies while the usual size changes and the world empties") {
  Random random(6);
  World world({.push = false});
  // Small ones come first, are outnumbered by the next size, and then outnumber it again.
  for (const auto& [size, added, kept] : {std::tuple(0.5F, 400, 1.0F),
                                          {2, 900, 0.9F},
                                          {8, 50, 0.1F},
                                          {0.5F, 600, 0.02F},
                                          {2, 20, 1}}) {
    for (int i = 0; i < added; ++i)
      world.add({Box{Vec2(size)}, random.point(40), 0, 1, random.heading(9)});
    for (const BodyId id : world.bodies()) {
      if (!random.chance(kept)) world.remove(id);
    }
    run(world, 4);
    for (int i = 0; i < 20; ++i) {
      const Vec2 corner = random.point(40);
      const Aabb region{corner, corner + random.between(1, 20)};
      std::vector<BodyId> expected = world.bodies();
      std::erase_if(expected, [&](BodyId id) { return !overlaps(world.bounding_box(id), region); });
      REQUIRE(world.bodies_in(region) == expected);
    }
  }
}

/// Walks the path by the distance to the body, which can never step over it.
std::optional<float> first_touch(const Trial& trial, const BodyDef& body, Vec2 move) {
  for (float fraction = 0; fraction <= 1;) {
    const float distance = trial.distance(body, trial.pose.position + move * fraction);
    if (distance < 2e-5F) return fraction;
    fraction += distance / length(move);
  }
  return std::nullopt;
}

TEST_CASE("ray and shape casts agree with brute force") {
  Trial trial(2);
  std::size_t total = 0;
  for (int i = 0; i < 300; ++i) {
    CAPTURE(i);
    trial.roll();
    const bool ray = i % 2 == 0;
    if (ray) trial.shape = Disk{min_size};
    const Vec2 from = trial.pose.position;
    const Vec2 move = trial.random.heading(trial.random.between(1, 40));
    const World& world = trial.world;
    const std::vector<Hit> hits =
        ray ? world.cast_ray_all(from, move, trial.filter, StartInside::hit)
            : world.cast_shape_all(trial.shape, trial.pose, move, trial.filter, StartInside::hit);
    const std::optional<Hit> first =
        ray ? world.cast_ray(from, move, trial.filter, StartInside::hit)
            : world.cast_shape(trial.shape, trial.pose, move, trial.filter, StartInside::hit);
    CHECK(first == (hits.empty() ? std::nullopt : std::optional(hits[0])));
    CHECK(std::ranges::is_sorted(hits, {}, &Hit::fraction));
    REQUIRE_EQ(
        hits.size(),
        trial.those([&](const BodyDef& body) { return first_touch(trial, body, move); }).size());
    for (const Hit& hit : hits) {
      const BodyDef body = world.body(hit.body);
      CHECK_LT(std::abs(hit.fraction - first_touch(trial, body, move).value_or(9)) * length(move),
               5e-3F);
      if (hit.fraction == 0) continue;
      CHECK_LT(std::abs(separation(body.shape, body.pose(), Disk{min_size}, {hit.point}).distance),
               1e-4F);
      CHECK_GT(trial.distance(body, from + move * hit.fraction + hit.normal * 1e-3F), 0);
    }
    total += hits.size();
  }
  CHECK_GT(total, 200);
}

TEST_CASE("the caller chooses what starting inside means") {
  World world({.bounds = Aabb{{-10, -10}, {10, 10}}});
  const Compound two_boxes{{{Box{{2, 2}}, {}}, {Box{{2, 2}}, {{2, 0}}}}};
  const BodyId id = world.add({two_boxes});
  const auto cast = [&](StartInside inside) {
    return *world.cast_ray({0.5F, 0}, {20, 0}, {}, inside);
  };
  CHECK(cast(StartInside::ignore) == Hit{bounds_id, 0, 0.475F, {10, 0}, {-1, 0}});
  CHECK(cast(StartInside::hit) == Hit{id, 0, 0, {0.5F, 0}, {1, 0}});
  CHECK(cast(StartInside::exit) == Hit{id, 0, 0.125F, {3, 0}, {1, 0}});
  CHECK_FALSE(world.cast_ray({0.5F, 0}, {1, 0}, {}, StartInside::exit));
  CHECK_FALSE(world.cast_ray({0, 1}, {0, 1}));
  CHECK(world.cast_ray({0, 1}, {0, -1}));
  CHECK_THROWS_AS((void)world.cast_ray({infinite_mass, 0}, {1, 0}), Error);
  CHECK_EQ(world.separation(id, world.add({.position = {6, 0}})).distance, 2.5F);
}

TEST_CASE("the nearest free place is free, and no sampled place is nearer") {
  Trial trial(3);
  int moved = 0;
  for (int i = 0; i < 120; ++i) {
    CAPTURE(i);
    trial.roll();
    const std::optional<Vec2> place =
        trial.world.free_place(trial.shape, trial.pose, 50, trial.filter);
    REQUIRE(place);
    CHECK_GE(trial.clearance(*place), 0);
    const float distance = length(*place - trial.pose.position);
    if (distance == 0) continue;
    ++moved;
    CHECK_FALSE(trial.world.free_place(trial.shape, trial.pose, distance * 0.98F, trial.filter));
    for (int sample = 0; sample < 200; ++sample) {
      const Vec2 nearer =
          trial.pose.position +
          trial.random.heading(distance * std::sqrt(trial.random.between(0, 0.97F)));
      REQUIRE_LT(trial.clearance(nearer), 0.01F);
    }
  }
  CHECK_GT(moved, 15);
}

TEST_CASE("a split outline covers what the outline does") {
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    std::vector<Vec2> star(4 + random.below(20));
    for (std::size_t k = 0; k < star.size(); ++k) {
      const float turn = (i % 2 == 0 ? 360.0F : -360.0F) / static_cast<float>(star.size());
      star[k] = rotated({random.between(0.3F, 2), 0}, turn * static_cast<float>(k));
    }
    const Shape shape = split_outline(star);
    for (int sample = 0; sample < 50; ++sample) {
      const Vec2 point = random.point(2);
      bool inside = false;
      for (std::size_t k = 0; k < star.size(); ++k) {
        const Vec2 a = star[k] - point;
        const Vec2 b = star[(k + 1) % star.size()] - point;
        if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
      }
      CHECK_EQ(contains(shape, {}, point), inside);
    }
  }
  const Shape corner = split_outline({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}});
  CHECK_EQ(std::get<Compound>(corner).parts.size(), 2);
  CHECK_THROWS_AS((void)split_outline({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), Error);
}

TEST_CASE("the nearest bodies are those that a loop over all finds") {
  Trial trial(5);
  for (int round = 0; round < 200; ++round) {
    trial.roll();
    const Vec2 from = trial.random.point(round % 4 == 0 ? 90 : 12);
    const float reach = round % 3 == 0 ? infinite_mass : trial.random.between(0, 8);
    const auto distance_to = [&](const BodyDef& body) {
      return std::max(0.0F, separation(body.shape, body.pose(), Disk{1}, {from}).distance + 1);
    };
    std::vector<float> expected;
    for (const auto& [id, body] : trial.seen) {
      if (distance_to(body) <= reach) expected.push_back(distance_to(body));
    }
    std::ranges::sort(expected);
    std::vector<Nearby> found(1 + trial.random.below(70));
    const std::size_t room = found.size();
    found.resize(trial.world.nearest(from, reach, found, trial.filter));
    REQUIRE_EQ(found.size(), std::min(room, expected.size()));
    for (std::size_t i = 0; i < found.size(); ++i) {
      const BodyDef body = trial.world.body(found[i].body);
      CHECK(std::abs(found[i].distance - expected[i]) < 1e-4);
      CHECK(std::abs(distance_to(body) - expected[i]) < 1e-4);
      CHECK(std::abs(length(found[i].point - from) - expected[i]) < 1e-4);
      CHECK(separation(body.shape, body.pose(), Disk{1e-3F}, {found[i].point}).distance < 0);
    }
    CHECK(trial.world.nearest(from, reach, trial.filter) ==
          (found.empty() ? std::nullopt : std::optional(found[0])));
  }
}

TEST_CASE("a tie for the nearest goes to the lower id, and the distance is checked") {
  World world;
  CHECK(!world.nearest({0, 0}, infinite_mass));
  const BodyId first = world.add({.position = {3, 0}});
  world.add({.position = {-3, 0}});
  CHECK_EQ(world.nearest({0, 0}, 2.5F).value().body, first);
  CHECK(!world.nearest({0, 0}, 2.49F));
  CHECK_THROWS_AS(static_cast<void>(world.nearest({0, 0}, -1)), Error);
}

TEST_CASE("a body's contacts are those of the world that involve it") {
  World world = busy_world(3);
  run(world, 20);
  for (const BodyId id : world.bodies()) {
    std::vector<std::tuple<BodyId, float, float>> expected;
    for (const Contact& contact : world.contacts()) {
      if (contact.a == id) expected.emplace_back(contact.b, contact.normal.x, contact.depth);
      if (contact.b == id) expected.emplace_back(contact.a, -contact.normal.x, contact.depth);
    }
    std::vector<std::tuple<BodyId, float, float>> found;
    for (const Contact& contact : world.contacts_of(id)) {
      CHECK_EQ(contact.a, id);
      found.emplace_back(contact.b, contact.normal.x, contact.depth);
    }
    CHECK(found == expected);
  }
}

}  // namespace
}  // namespace shove::test
