#pragma once

#include <cstdint>

#include <shove/geometry.hpp>

#include "geometry/convex.hpp"
#include "narrow/door_frames.hpp"
#include "storage/state.hpp"

// The general, one-at-a-time geometry of stored bodies. In a pair only `a` may be a side.

namespace shove::detail {

struct Gap {
  float distance = 0;
  Vec2 normal{1, 0};  ///< From a to b.
};

[[nodiscard]] inline std::size_t part_count(const State& state, std::uint32_t slot) {
  return state.bodies[slot].kind == Kind::other ? state.details[slot].shape->pieces.size() : 1;
}

/// As Body::rotation will be once the body has turned by `turn` degrees more, rounding included.
[[nodiscard]] inline Vec2 rotation_after(const State& state, std::uint32_t slot, float turn) {
  return turn == 0 ? state.bodies[slot].rotation
                   : Vec2(rotation_of(state.details[slot].angle + turn));
}

/// About the body's position. A side's is a point.
[[nodiscard]] inline Convex convex_of(const State& state, std::uint32_t slot, std::size_t part,
                                      float turn = 0) {
  const Body& body = state.bodies[slot];
  const DVec2 rotation = rotation_after(state, slot, turn);
  if (body.kind == Kind::other) return state.details[slot].shape->convex(part, rotation);
  if (body.kind == Kind::box) return {unit_box, body.half, 0, rotation};
  return {origin_point, {1, 1}, body.radius, rotation};
}

/// As for two shapes, but the body in `slot_a` may be a side.
[[nodiscard]] inline Nearest closest(const State& state, std::uint32_t slot_a, const Convex& a,
                                     const Convex& b, DVec2 offset) {
  if (slot_a >= side_count) return closest(a, b, offset);
  const DVec2 normal = state.bodies[slot_a].rotation;
  return {gap_along(a, b, offset, normal), normal, true};
}

/// About the body's position, and turned by `turn` degrees more. A side's is a point.
[[nodiscard]] Hull hull_of(const State& state, std::uint32_t slot, std::size_t part,
                           float turn = 0);
[[nodiscard]] Aabb local_box_of(const State& state, std::uint32_t slot, float turn = 0);

/// Which part of each body.
struct PartPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::size_t part_a = 0;
  std::size_t part_b = 0;
};

/// The offsets of b from a at which two parts overlap: their Minkowski difference, or a half-plane.
class Obstacle {
 public:
  Obstacle(const State& state, PartPair pair);
  /// Against a hull that is no body.
  Obstacle(const State& state, std::uint32_t a, std::size_t part_a, const Hull& b);

  [[nodiscard]] Nearest nearest(DVec2 offset) const;
  [[nodiscard]] Cast cast(DVec2 offset, DVec2 move) const;
  /// The gap between the parts along a unit normal. For a side, only its own normal is meaningful.
  [[nodiscard]] double gap_along(DVec2 offset, DVec2 normal) const;

  /// Whether the endless line of that move goes no deeper into it than `depth`.
  [[nodiscard]] bool is_grazed(DVec2 offset, DVec2 move, double depth) const {
    const DVec2 side = perpendicular(move) / length(move);
    return !side_ && std::max(gap_along(offset, side), gap_along(offset, -side)) >= -depth;
  }

  [[nodiscard]] const Hull& hull() const { return hull_; }

 private:
  bool side_;
  DVec2 side_normal_;
  Hull hull_;
};

/// What becomes of the parts of a wall that are a door's frame.
enum class Frames : bool { skip, count };

template <typename Visit>
void for_each_part_pair(const State& state, std::uint32_t a, std::uint32_t b, Visit visit,
                        Frames frames = Frames::skip) {
  const std::size_t parts_a = part_count(state, a);
  const std::size_t parts_b = part_count(state, b);
  // A wall of one part is all frame or none, which role_of has settled.
  const bool a_frames = frames == Frames::skip && parts_a > 1 && is_door_at_wall(state, b, a);
  const bool b_frames = frames == Frames::skip && parts_b > 1 && is_door_at_wall(state, a, b);
  for (std::size_t i = 0; i < parts_a; ++i) {
    if (a_frames && is_frame(state, b, a, i)) continue;
    for (std::size_t j = 0; j < parts_b; ++j) {
      if (!b_frames || !is_frame(state, a, b, j)) visit(PartPair{a, b, i, j});
    }
  }
}

/// A body somewhere other than where it stands.
struct Placement {
  std::uint32_t slot = 0;
  Vec2 position{0, 0};
  float turn = 0;
};

/// Bounds the distances between two bodies' parts from below, so that few need to be measured.
class PartCircles {
 public:
  PartCircles(const State& state, const Placement& a, const Placement& b);

  [[nodiscard]] bool further_than(const PartPair& parts, double distance) const {
    if (!useful_) return false;
    const Circle& a = circles_[0][parts.part_a];
    const Circle& b = circles_[1][parts.part_b];
    const double apart = std::max(distance + a.radius + b.radius, 0.0);
    return dot(b.centre - a.centre, b.centre - a.centre) > apart * apart;
  }
  [[nodiscard]] double least_distance(const PartPair& parts) const {
    if (!useful_) return 0;
    const Circle& a = circles_[0][parts.part_a];
    const Circle& b = circles_[1][parts.part_b];
    return length(b.centre - a.centre) - a.radius - b.radius;
  }

 private:
  struct Circle {
    DVec2 centre;
    double radius;
  };

  bool useful_;
  std::array<std::array<Circle, max_compound_parts>, 2> circles_;
};

[[nodiscard]] inline Gap gap_of_disks(Vec2 offset, float radii) {
  const float distance = length(offset);
  return {distance - radii, distance > 0 ? offset / distance + 0.0F : Vec2(1, 0)};
}

/// The distance and normal of the nearest parts, or of the deepest.
[[nodiscard]] Gap gap_at(const State& state, const Placement& a, const Placement& b);
[[nodiscard]] Separation separation_at(const State& state, const Placement& a, const Placement& b,
                                       Frames frames = Frames::skip);
/// Its distance, normal and point alone; sooner where either is a disk.
[[nodiscard]] Separation touch_at(const State& state, const Placement& a, const Placement& b);
/// As the two stand now.
[[nodiscard]] Separation separation_of(const State& state, std::uint32_t a, std::uint32_t b);

}  // namespace shove::detail
