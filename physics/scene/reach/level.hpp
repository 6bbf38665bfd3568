#pragma once

#include <span>
#include <vector>

#include <shove/geometry.hpp>
#include <shove/world.hpp>

#include "reach/obstacle.hpp"

namespace shove::scene::reach {

/// A line through the free floor, which parts what lies on its two sides.
struct Cut {
  Point from;
  Point to;
};

/// A world's walls as one body meets them. The origin is that body's position.
class Level {
 public:
  /// The body counts as this much of its size, so that an exact fit passes.
  static constexpr double snug = 0.999;

  Level(const World& world, BodyId body);

  /// Of the solid walls and the bounds, with each part of the body scaled about its middle.
  [[nodiscard]] std::vector<Obstacle> obstacles(double scale) const;
  /// Of one other body.
  [[nodiscard]] std::vector<Obstacle> obstacles_of(const BodyDef& other, double scale) const;
  /// The faces that one-way walls turn to the body. It crosses each only from left to right.
  [[nodiscard]] std::vector<Cut> one_way_faces() const;
  /// Round all that matters: the bounds, or else the body and all the obstacles.
  [[nodiscard]] Rect frame(std::span<const Obstacle> solid, std::span<const Cut> faces) const;

  [[nodiscard]] bool is_bounded() const { return bounds_.has_value(); }
  /// The shorter side of the body's own box.
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double width_along(Point normal) const;
  /// How far the chords of an obstacle's arcs may cut into it.
  [[nodiscard]] double arc_error() const { return 0.0043 * width_; }
  /// Those that the body would set off, by id.
  [[nodiscard]] const std::vector<BodyId>& sensors() const { return sensors_; }

  [[nodiscard]] Vec2 to_world(Point point) const { return Vec2(origin_ + point * unit_); }
  [[nodiscard]] double unit() const { return unit_; }

 private:
  struct Wall {
    std::vector<RoundedPolygon> parts;  ///< About its position.
    Point position;                     ///< In the world.
    Point lets_pass{0};                 ///< Of a one-way wall: a unit vector.
  };

  [[nodiscard]] std::vector<Obstacle> obstacles_of(std::span<const Wall> walls, double scale) const;
  void add_box(const Rect& box);
  void add_bounds(const Aabb& bounds, float thickness);

  Point origin_;
  double unit_ = 1;
  double width_ = 1;
  std::vector<RoundedPolygon> parts_;  ///< Of the body, about its position.
  std::optional<Rect> bounds_;         ///< For its position, in the world.
  std::vector<Wall> solid_;
  std::vector<Wall> one_way_;
  std::vector<BodyId> sensors_;
};

}  // namespace shove::scene::reach
