#pragma once

#include <cmath>
#include <vector>

#include <shove/shove.hpp>

#include "support/random.hpp"

namespace shove::test {

enum class ShapeKind { disk, box, capsule, polygon, compound };

inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// About `size` across.
inline Shape random_shape(Random& random, ShapeKind kind, float size) {
  const Vec2 extent = (Vec2(0.7F) + random.point(0.3F)) * size;
  switch (kind) {
    case ShapeKind::disk:
      return Disk{extent.x / 2};
    case ShapeKind::box:
      return Box{extent};
    case ShapeKind::capsule:
      return Capsule{extent.x / 2, extent.y / 4};
    case ShapeKind::polygon:
      break;
    case ShapeKind::compound:
      return Compound{{{Box{{extent.x, size * 0.3F}}, {{0, size * 0.15F - extent.y / 2}}},
                       {Box{{size * 0.3F, extent.y}}, {{size * 0.15F - extent.x / 2, 0}}}}};
  }
  Polygon polygon;
  const std::size_t count = 3 + random.below(5);
  const float turn = (random.chance(0.5F) ? 360.0F : -360.0F) / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const float angle = turn * (static_cast<float>(i) + random.between(-0.2F, 0.2F));
    polygon.points.push_back(rotated({0.5F, 0}, angle) * extent);
  }
  return polygon;
}

inline Shape random_shape(Random& random, float size) {
  const std::size_t pick = random.below(10);
  return random_shape(random, static_cast<ShapeKind>(pick < 7 ? pick % 2 : pick - 5), size);
}

/// Walls, walkers, bouncers and furniture, thrown together so that many overlap.
inline BodyDef random_body(Random& random, float extent) {
  BodyDef body{random_shape(random, random.between(0.6F, 2)), random.point(extent),
               random.between(0, 360),
               random.chance(0.15F) ? infinite_mass : random.between(1, 100)};
  if (random.chance(0.5F)) body.velocity = random.heading(random.chance(0.1F) ? 60 : 4);
  if (random.chance(0.15F)) body.bounce = random.between(0.3F, 1);
  if (random.chance(0.6F)) return body;
  body.turns = random.chance(0.3F);
  if (random.chance(0.15F)) body.angular_velocity = random.between(-200, 200);
  if (random.chance(0.1F)) body.hinge = Hinge{body.position + random.point(0.5F), {}, 0, 30};
  if (random.chance(0.4F)) body.friction = random.between(0, 1);
  if (random.chance(0.2F)) body.floor_friction = random.between(0, 8);
  if (random.chance(0.5F)) return body;
  if (random.chance(0.3F)) body.layers = body.pushed_by = 2;
  if (random.chance(0.5F)) body.softness = random.between(0, 0.5F);
  if (random.chance(0.3F)) body.corner_slip = 0.3F;
  if (random.chance(0.3F)) body.separation_speed = 4;
  if (random.chance(0.2F) && !body.hinge)
    body.axis = random.chance(0.5F) ? BodyAxis(GridAxis{}) : BodyAxis(random.heading(1));
  if (random.chance(0.2F)) {
    body.one_way = random.heading(1);
  } else if (random.chance(0.2F)) {
    body.sensor = body.carries = true;
    body.surface_velocity = random.heading(2);
  }
  return body;
}

inline World busy_world(std::uint64_t seed, Settings settings = {}, int count = 50) {
  Random random(seed);
  const float extent = std::sqrt(static_cast<float>(count));
  settings.bounds = Aabb{Vec2(-extent - 2), Vec2(extent + 2)};
  World world(settings);
  for (int i = 0; i < count; ++i) world.add(random_body(random, extent));
  return world;
}

/// A few of a game's calls. They depend only on the step and the bodies' ids.
inline void meddle(World& world, int step) {
  Random random(1000 + step);
  const std::vector<BodyId> ids = world.bodies();
  const auto any = [&] { return ids[random.below(ids.size())]; };
  const BodyId steered = any();
  world.set_velocity(steered, random.chance(0.3F) ? Vec2(0) : random.heading(5));
  const BodyId placed = any();
  if (random.chance(0.1F)) world.set_position(placed, random.point(6));
  if (random.chance(0.15F)) world.remove(any());
  if (random.chance(0.15F)) world.add(random_body(random, 6));
  const BodyId owner = any();
  if (random.chance(0.1F) && world.contains(owner) && !world.body(owner).attach)
    world.add({.shape = random_shape(random, 1), .sensor = true, .attach = {{owner, {1, 0}, 30}}});
}

inline void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

/// Runs the steps, and keeps their events of one type.
inline std::vector<Event> events_in(World& world, int steps, EventType type) {
  std::vector<Event> events;
  for (int step = 0; step < steps; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.type == type) events.push_back(event);
    }
  }
  return events;
}

inline float deepest_overlap(const World& world) {
  float deepest = 0;
  for (const Overlap& overlap : world.overlaps()) {
    deepest = std::fmax(deepest, overlap.separation.depth());
  }
  return deepest;
}

inline BodyDef wall(Vec2 size, Vec2 position, float angle = 0) {
  return {Box{size}, position, angle, infinite_mass};
}

}  // namespace shove::test
