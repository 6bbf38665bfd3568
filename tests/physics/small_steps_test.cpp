#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "physics/random_bodies.hpp"
#include "support/width.hpp"

// One fast step, and each cast, against the same move made in a thousand small steps.

namespace shove::test {
namespace {

constexpr int small_steps = 1000;

/// Walls of any shape, a floor and a pillar of flush tiles, and a body that is about to cross them.
struct Level {
  explicit Level(std::uint64_t seed) : random(seed), unit(seed % 3 == 0 ? 32 : 1) {
    const float angle = seed % 2 == 0 ? random.between(0, 360) : 0;
    const float tile = random.between(0.4F, 1.5F) * unit;
    const auto add_tile = [&](Vec2 place) {
      walls.push_back(wall(Vec2(tile), rotated(place * tile - Vec2(0, 3 * unit), angle), angle));
    };
    for (int i = -12; i <= 12; ++i) add_tile({i, 0});
    for (int i = 1; i <= 3; ++i) add_tile({4, i});
    for (std::size_t count = random.below(9); count > 0; --count) {
      walls.push_back({random_shape(random, random.between(0.5F, 3) * unit), random.point(5 * unit),
                       random.between(0, 360), infinite_mass});
    }
    const World empty = world(1);
    do {
      body = {random_shape(random, random.between(0.3F, 1.2F) * unit), random.point(5 * unit),
              random.chance(0.5F) ? angle : random.between(0, 360)};
    } while (!empty.bodies_overlapping(body.shape, body.pose()).empty());
    move = random.heading(1);
    move *= random.between(2, 12) * unit;
    body.velocity = move * 60.0F;
    width = width_of(body.shape);
  }

  /// In which the move takes that many steps.
  [[nodiscard]] World world(int steps) const {
    World made({.steps_per_second = 60 * static_cast<float>(steps),
                .bounds = Aabb{Vec2(-7 * unit), Vec2(7 * unit)}});
    for (const BodyDef& piece : walls) made.add(piece);
    return made;
  }

  [[nodiscard]] std::vector<Vec2> path(Vec2 shift = {0, 0}) const {
    World slow = world(small_steps);
    BodyDef shifted = body;
    shifted.position += shift;
    const BodyId id = slow.add(shifted);
    std::vector<Vec2> places{shifted.position};
    for (int step = 0; step < small_steps; ++step) {
      slow.step();
      places.push_back(slow.position(id));
    }
    return places;
  }

  /// False where a hair decides which way round a wall it goes, or how long it lingers on one.
  [[nodiscard]] bool is_steady(Vec2 end) const {
    const Vec2 hair = rotated(move, 90) * (0.01F * width / length(move));
    return length(path(hair).back() - end) < 0.05F * width &&
           length(path(-hair).back() - end) < 0.05F * width;
  }

  [[nodiscard]] float distance(const std::vector<Vec2>& path, const BodyDef& other) const {
    float least = max_magnitude;
    for (std::size_t i = 0; i < path.size(); i += 2) {
      if (length(path[i] - other.position) > 4 * unit) continue;
      least = std::min(
          least, separation(other.shape, other.pose(), body.shape, {path[i], body.angle}).distance);
    }
    return least;
  }

  Random random;
  float unit;
  std::vector<BodyDef> walls;
  BodyDef body;
  Vec2 move{0, 0};
  float width = 0;
};

void compare_fast_steps(unsigned count, unsigned first = doctest::getContextOptions()->rand_seed) {
  unsigned compared = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    CAPTURE(seed);
    Level level(seed);
    const std::vector<Vec2> path = level.path();
    if (!level.is_steady(path.back())) continue;
    ++compared;
    // Curves are followed in finite steps, and a later wall can enlarge the difference.
    const float margin = 0.1F * level.width + 0.01F * length(level.move);
    World world = level.world(1);
    const BodyId mover = world.add(level.body);

    // Sensors and frail bystanders, by the path that it takes and on the one that it does not.
    std::set<BodyId> met;
    std::set<BodyId> missed;
    for (int i = 0; i < 12; ++i) {
      BodyDef other{Disk{level.random.between(0.05F, 0.4F) * level.unit}};
      other.position = i % 2 == 0 ? path[level.random.below(path.size())]
                                  : level.body.position + level.move * level.random.between(0, 1);
      other.position += level.random.point(level.unit);
      const float distance = level.distance(path, other);
      if (std::abs(distance) < margin) continue;
      other.sensor =
          distance < 0 || i % 4 < 2 ||
          std::max(std::abs(other.position.x), std::abs(other.position.y)) > 6.5F * level.unit ||
          !world.bodies_overlapping(other.shape, other.pose()).empty();
      other.strength = other.sensor ? unbreakable : 0;
      (distance < 0 ? met : missed).insert(world.add(other));
    }
    world.step();
    CHECK_LT(length(world.position(mover) - path.back()), margin);
    for (const Event& event : world.events()) {
      if (!event.involves(mover) || event.type == EventType::end) continue;
      const BodyId other = event.a == mover ? event.b : event.a;
      met.erase(other);
      CHECK_FALSE(missed.contains(other));
      if (world.contains(other) && !world.body(other).sensor)
        CHECK_LT(level.distance(path, world.body(other)), margin);
    }
    CHECK(met.empty());
  }
  CHECK_GT(compared, count * 3 / 4);
}

void compare_casts(unsigned count, unsigned first = doctest::getContextOptions()->rand_seed) {
  for (unsigned seed = first; seed < first + count; ++seed) {
    CAPTURE(seed);
    const Level level(seed);
    World world = level.world(small_steps);
    const BodyId mover = world.add(level.body);
    const auto cast = [&](Vec2 move) {
      return world.cast_shape(level.body.shape, world.pose(mover), move, {.ignore = mover});
    };
    const std::optional<Hit> hit = cast(level.move);
    const Vec2 each = level.move / float{small_steps};
    int steps = 0;
    // A corner that sticks out by less than a seam may is touched, but turns nothing.
    const auto touches_hit = [&] {
      return hit && std::ranges::any_of(world.contacts(), [&](const Contact& contact) {
               return contact.involves(hit->body) &&
                      static_cast<float>(steps + 1) > hit->fraction * small_steps;
             });
    };
    do world.step();
    while (length(world.last_motion(mover).actual - each) < 0.01F * length(each) &&
           !touches_hit() && ++steps < small_steps);
    if (steps == small_steps) {
      // A glancing hit turns it by less than that.
      CHECK((!hit || -dot(hit->normal, each) < 0.03F * length(each) || hit->fraction > 0.999F));
      continue;
    }
    REQUIRE(hit);
    const float closing = -dot(hit->normal, each);
    CHECK_LT(std::abs(hit->fraction * small_steps - static_cast<float>(steps)) * closing,
             2 * length(each));

    // It has arrived, with whatever overlap the solver leaves, and slides along what it has hit.
    run(world, 3);
    if (world.contacts().size() != 1 || world.contacts()[0].load == 0) continue;
    const Vec2 normal = world.contacts()[0].normal;
    const std::optional<Hit> again = cast(-normal * level.width);
    REQUIRE(again);
    CHECK_LT(again->fraction, 0.02F);
    CHECK_FALSE(cast(normal * (0.001F * level.width)));
    // The contact's normal is from the start of its step, in which it may have passed a corner.
    world.step();
    if (world.contacts().size() != 1 || !world.contacts()[0].involves(again->body)) continue;
    CHECK_GT(std::max(dot(again->normal, normal), dot(again->normal, world.contacts()[0].normal)),
             0.95F);
  }
}

TEST_CASE("a fast step ends where small steps do, and meets what they meet") {
  compare_fast_steps(60);
}

TEST_CASE("a cast hits where small steps are first turned") { compare_casts(200); }

TEST_CASE("a sensor sees the last leg of a path that bends just after a fold") {
  compare_fast_steps(1, 21617);
}

TEST_CASE("a body that is pressed hard on one tile does not touch the last") {
  compare_fast_steps(1, 70643);
}

TEST_CASE("a fast body that slides on its tip does not turn back at a seam") {
  compare_fast_steps(1, 218384);
}

TEST_CASE("a cast that meets two parts at once has the normal of the squarer") {
  compare_casts(1, 27334);
}

TEST_CASE("a cast hits a corner that small steps only touch") { compare_casts(1, 62244); }

TEST_CASE("long comparison with small steps" * doctest::skip()) {
  compare_fast_steps(3000);
  compare_casts(10000);
}

TEST_CASE("casts see flush tiles as one wall, also from where a body has come to rest on them") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const float unit = seed % 3 == 0 ? 16 : 1;
    const float angle = seed % 2 == 0 ? random.between(0, 360) : 0;
    const auto turned = [&](float x, float y) { return rotated(Vec2(x, y) * unit, angle); };
    const Vec2 up = turned(0, 1) / unit;
    World world;
    for (int i = -8; i < 8; ++i) {
      for (const float y : {-0.5F, -1.5F})
        world.add(wall(Vec2(unit), turned(static_cast<float>(i) + 0.5F, y), angle));
    }
    const Vec2 seam = turned(static_cast<float>(random.below(5)) - 2, 0);
    const Vec2 slant = turned(static_cast<float>(random.below(5)) - 2, 2);
    CHECK_GT(dot(world.cast_ray(seam + slant, slant * -2.0F).value().normal, up), 0.9999F);
    CHECK_FALSE(world.cast_ray(seam + turned(0.5F, 0), turned(4, 0)));

    const BodyDef body{random_shape(random, random.between(0.3F, 2) * unit), seam + turned(0, 2),
                       random.chance(0.5F) ? angle : random.between(0, 360), 1,
                       turned(0, -random.between(2, 20))};
    for (const Hit& hit : world.cast_shape_all(body.shape, body.pose(), turned(0.5F, -3))) {
      if (hit.fraction <
          world.cast_shape(body.shape, body.pose(), turned(0.5F, -3)).value().fraction + 1e-4F)
        CHECK_GT(dot(hit.normal, up), 0.9999F);
    }
    const BodyId id = world.add(body);
    run(world, 90);
    const auto cast = [&](Vec2 move) {
      return world.cast_shape(body.shape, world.pose(id), move, {.ignore = id});
    };
    const Hit down = cast(turned(random.between(-1, 1), -1)).value();
    CHECK_LT(down.fraction, 1e-3F);
    CHECK_GT(dot(down.normal, up), 0.9999F);
    for (const float x : {-4.0F, 4.0F}) CHECK_FALSE(cast(turned(x, 0)));
    CHECK_FALSE(cast(turned(0, 1)));
  }
}

}  // namespace
}  // namespace shove::test
