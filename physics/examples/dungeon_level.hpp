#pragma once

// Makes the dungeon from its map, dungeon.tmj. One tile is a metre, and y is up.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/map.hpp>
#include <shove/shove.hpp>

namespace dungeon {

using namespace shove;

/// Kept in each body's `user` value. Drawn in this order. The names are the classes in the map.
enum Kind : std::uint64_t { room, key, coin, door, table, stool, cart, crate, hero, ogre, wall };
inline constexpr std::array kind_names{"room", "key",   "coin", "door", "table", "stool",
                                       "cart", "crate", "hero", "ogre", "wall"};

/// The map puts walls and doors on this layer too, which is all that the ogre cannot see through.
inline constexpr std::uint32_t opaque = 2;

struct Level {
  BodyId hero;
  BodyId ogre;
  Vec2 start{0, 0};
  std::vector<Vec2> patrol;
  std::map<BodyId, std::string> room_names;
  std::map<BodyId, BodyId> doors_by_key;
};

/// The ogre's charge is past its strength, and the hero's walk is not.
inline BodyDef crate_at(Vec2 at) {
  return {.shape = Box{{1, 1}}, .position = at, .mass = 2, .user = crate, .strength = 100};
}

/// Whatever has no class of the game's is a wall.
inline Kind kind_of(const scene::MapObject& object) {
  const auto index = std::ranges::find(kind_names, object.type) - kind_names.begin();
  return std::min(static_cast<Kind>(index), wall);
}

/// The body of an object for which the map gives only a place, or a region.
inline std::optional<BodyDef> spawn(const scene::MapObject& object) {
  const Kind kind = kind_of(object);
  const Vec2 at = object.pose.position;
  const auto sensor = [&](const Shape& shape) {
    return BodyDef{
        .shape = shape, .position = at, .angle = object.pose.angle, .user = kind, .sensor = true};
  };
  if (kind == hero) return BodyDef{.shape = Disk{0.45F}, .position = at, .mass = 4, .user = kind};
  if (kind == ogre) return BodyDef{.shape = Disk{1.2F}, .position = at, .mass = 80, .user = kind};
  if (kind == crate) return crate_at(at);
  if (kind == key) return sensor(Capsule{0.6F, 0.14F});
  if (kind == coin) return sensor(Disk{0.3F});
  if (kind == room && object.shape) return sensor(*object.shape);
  return std::nullopt;
}

/// The index of the object that a property names.
inline std::optional<std::size_t> named_by(const scene::MapObject& object, const char* name) {
  const scene::MapProperty* property = scene::find_property(object.properties, name);
  return property != nullptr ? property->object : std::nullopt;
}

/// Throws Error if the map is broken, or lacks the hero or an ogre with a patrol.
inline Level load_level(World& world, const std::string& path) {
  const scene::ImportedMap map = scene::import_map(path, {.bounds = true});
  world.set_settings(map.scene.settings);

  // Walls, doors and furniture have their shapes and masses in the map.
  std::vector<BodyId> bodies(map.objects.size());
  for (std::size_t i = 0; i < map.scene.bodies.size(); ++i) {
    const std::optional<std::size_t> object = map.origins[i].object;
    BodyDef def = map.scene.bodies[i].def;
    def.user = object ? kind_of(map.objects[*object]) : wall;
    const BodyId id = world.add(def);
    if (object) bodies[*object] = id;
  }
  for (std::size_t i = 0; i < map.objects.size(); ++i) {
    if (const auto def = spawn(map.objects[i]); def && !bodies[i]) bodies[i] = world.add(*def);
  }

  Level level;
  for (std::size_t i = 0; i < map.objects.size(); ++i) {
    const scene::MapObject& object = map.objects[i];
    const Kind kind = kind_of(object);
    if (kind == hero) level.hero = bodies[i];
    if (kind == ogre) level.ogre = bodies[i];
    if (kind == room) level.room_names[bodies[i]] = object.name;
    if (const auto round = named_by(object, "patrol")) level.patrol = map.objects[*round].points;
    if (const auto opened = named_by(object, "opens"))
      level.doors_by_key[bodies[i]] = bodies[*opened];
    if (const auto towed = named_by(object, "tows"))
      world.set_pair_rule(bodies[i], bodies[*towed], {.max_distance = 2.4F});
  }
  if (!level.hero || !level.ogre || level.patrol.empty())
    throw Error(path + R"(: it needs a "hero", and an "ogre" whose "patrol" names a polygon)");
  level.start = world.position(level.hero);
  return level;
}

}  // namespace dungeon
