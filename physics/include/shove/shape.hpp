#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <shove/math.hpp>

namespace shove {

/// The smallest radius, side or length that the engine accepts. The largest is max_magnitude.
inline constexpr float min_size = 1e-6F;
/// In one Polygon.
inline constexpr std::size_t max_polygon_points = 32;
/// In one Compound.
inline constexpr std::size_t max_compound_parts = 64;
/// For split_outline.
inline constexpr std::size_t max_outline_points = 512;

/// Centred on the body's position.
struct Disk {
  float radius = 0.5F;

  bool operator==(const Disk&) const = default;
};

/// Centred on the body's position, and turned with the body.
struct Box {
  Vec2 size{1, 1};  ///< Full width and height.

  bool operator==(const Box&) const = default;
};

/// A bar with round ends, centred on the body's position.
struct Capsule {
  float length = 1;  ///< Between the centres of the caps, along local x.
  float radius = 0.25F;

  bool operator==(const Capsule&) const = default;
};

/// 3 to max_polygon_points corners. split_outline takes those that are not convex.
struct Polygon {
  std::vector<Vec2> points;  ///< In the body's frame; convex, in either winding.

  bool operator==(const Polygon&) const = default;
};

/// What a part of a compound can be.
using ConvexShape = std::variant<Disk, Box, Capsule, Polygon>;

/// One convex shape of a compound, placed in the body's frame.
struct Part {
  ConvexShape shape{};
  Pose pose{};

  bool operator==(const Part&) const = default;
};

/// 1 to max_compound_parts shapes that move as one. They may touch or overlap.
struct Compound {
  std::vector<Part> parts;

  bool operator==(const Compound&) const = default;
};

/// What a body, or a query, can be.
using Shape = std::variant<Disk, Box, Capsule, Polygon, Compound>;

/// Throws Error for a size out of range, or points that are concave, self-crossing or degenerate.
void validate(const Shape& shape);

}  // namespace shove
