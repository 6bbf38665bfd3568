#pragma once

// What is in the dungeon, and where. Units are metres, and y is up.

#include <array>
#include <cstdint>

#include <shove/shove.hpp>

namespace dungeon {

using namespace shove;

/// Kept in each body's `user` value. Drawn in this order.
enum Kind : std::uint64_t { room, key, coin, door, table, stool, cart, crate, hero, ogre, wall };
inline constexpr std::array kind_names{"room", "key",   "coin", "door", "table", "stool",
                                       "cart", "crate", "hero", "ogre", "wall"};

/// Walls and doors are also on this layer, which is all that the ogre cannot see through.
inline constexpr std::uint32_t opaque = 2;
inline constexpr Aabb extent{{-16, -9}, {16, 9}};
inline constexpr Vec2 start{-8, 0};
inline constexpr std::array<Vec2, 4> patrol{{{7, 5}, {7, -5}, {-1, -5}, {-1, 5}}};

/// The ogre's charge is past its strength, and the hero's walk is not.
inline BodyDef crate_at(Vec2 at) {
  return {.shape = Box{{1, 1}}, .position = at, .mass = 2, .user = crate, .strength = 100};
}

inline BodyId add_wall(World& world, const Shape& shape, Vec2 at) {
  return world.add(
      {.shape = shape, .position = at, .mass = infinite_mass, .user = wall, .layers = 1 | opaque});
}

/// A wall across the dungeon, with a door in it that is too narrow for the ogre.
inline BodyId add_partition(World& world, float x, bool locked) {
  add_wall(world, Box{{0.6F, 8}}, {x, 5});
  add_wall(world, Box{{0.6F, 8}}, {x, -5});
  const Hinge hinge{.pivot = {x, -0.9F},
                    .limits = Vec2{-10, 190},
                    .closed_angle = 90,
                    .closing_speed = 70,
                    .locked = locked};
  return world.add({.shape = Box{{1.9F, 0.24F}},
                    .position = {x, 0},
                    .angle = 90,
                    .user = door,
                    .hinge = hinge,
                    .layers = 1 | opaque});
}

inline BodyId add_sensor(World& world, Kind kind, const Shape& shape, Vec2 at) {
  return world.add({.shape = shape, .position = at, .user = kind, .sensor = true});
}

inline void add_furniture(World& world) {
  const auto add = [&](Kind kind, const Shape& shape, Vec2 at, float angle, float mass) {
    return world.add({.shape = shape,
                      .position = at,
                      .angle = angle,
                      .mass = mass,
                      .user = kind,
                      .turns = kind != stool});
  };
  // A body turns about its position, so the outline is centred on that.
  const Shape l_shape =
      split_outline({{-1.2F, -1.2F}, {2.2F, -1.2F}, {2.2F, 0}, {0, 0}, {0, 2.2F}, {-1.2F, 2.2F}});
  add(table, l_shape, {-12.5F, 5.5F}, -90, 5);
  add(table, Box{{3.2F, 1.4F}}, {-12, -1}, 0, 4);
  add(table, Capsule{2, 0.35F}, {-7.5F, 4.5F}, 80, 2);
  add(table, Box{{3, 1.3F}}, {3, -4.4F}, 20, 4);
  for (const Vec2 at : {Vec2{-13, 0.4F}, {-11, 0.4F}, {-13, -2.4F}, {-11, -2.4F}, {-11.3F, 4.3F}}) {
    add(stool, Disk{0.38F}, at, 0, 0.7F);
  }
  const BodyId front = add(cart, Capsule{0.6F, 0.55F}, {-8.5F, -5.5F}, 0, 1.5F);
  const BodyId back = add(cart, Capsule{0.6F, 0.55F}, {-10.8F, -6}, 10, 1.5F);
  world.set_pair_rule(front, back, {.max_distance = 2.4F});
  for (const Vec2 pile : {Vec2{1.8F, 4.4F}, {6.4F, -1}, {-1.8F, -3.6F}, {7, 6.9F}}) {
    for (const Vec2 at : {Vec2{0, 0}, {1.1F, 0}, {0, 1.1F}, {1.1F, 1.1F}}) {
      world.add(crate_at(pile + at));
    }
  }
}

struct Level {
  BodyId hero;
  BodyId ogre;
  BodyId vault_door;
  std::array<BodyId, 3> rooms;
};
inline constexpr std::array room_names{"kitchen", "hall", "vault"};

inline Level build_level(World& world) {
  Level level;
  level.rooms = {add_sensor(world, room, Box{{9, 18}}, {-11.5F, 0}),
                 add_sensor(world, room, Box{{13, 18}}, {3, 0}),
                 add_sensor(world, room, Box{{3.5F, 18}}, {14.25F, 0})};
  add_partition(world, -5, false);
  level.vault_door = add_partition(world, 11, true);
  for (const float y : {-1.6F, 1.6F}) add_wall(world, Disk{0.7F}, {3, y});
  add_furniture(world);
  add_sensor(world, key, Capsule{0.6F, 0.14F}, {9.7F, 7.9F});
  for (const float y : {-6.F, -3.F, 0.F, 3.F, 6.F}) add_sensor(world, coin, Disk{0.3F}, {14, y});
  level.hero = world.add({.shape = Disk{0.45F}, .position = start, .mass = 4, .user = hero});
  level.ogre = world.add({.shape = Disk{1.2F}, .position = patrol[3], .mass = 80, .user = ogre});
  return level;
}

}  // namespace dungeon
