#pragma once

#include <functional>
#include <optional>
#include <span>

#include <shove/body.hpp>

namespace shove {

/// What a shape or a line stands for, so that the game can choose its colour.
enum class DrawKind {
  awake,
  asleep,
  wall,  ///< An infinite mass at rest, or the bounds.
  sensor,
  link,      ///< A line between two linked bodies, or from a door to its pivot.
  contact,   ///< A point.
  mtv,       ///< A line from a contact's point, as long as its Contact::mtv.
  interval,  ///< A line under a body's extent on x. They lie in rows, from the view's bottom edge
             ///< up.
};

/// How World::draw reaches the game's renderer. All coordinates are the world's. A callback may be
/// empty, and must not change the world.
struct DebugDraw {
  /// All within `radius` of a convex polygon whose points run counter-clockwise: one point makes a
  /// disk, and two a capsule. A compound takes one call for each part.
  std::function<void(std::span<const Vec2> points, float radius, DrawKind kind, BodyId body)>
      shape{};
  std::function<void(Vec2 from, Vec2 to, DrawKind kind)> line{};
  std::function<void(Vec2 at, DrawKind kind)> point{};
  std::optional<Aabb> view{};  ///< Bodies outside it are left out, and cost nothing.
  bool contacts = false;
  bool mtvs = false;
  bool intervals = false;
};

}  // namespace shove
