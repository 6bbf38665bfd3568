#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <shove/math.hpp>

namespace shove {

/// The smallest radius or side that the engine accepts.
inline constexpr float min_size = 1e-6F;
inline constexpr std::size_t max_polygon_points = 32;
inline constexpr std::size_t max_compound_parts = 64;
/// For split_outline.
inline constexpr std::size_t max_outline_points = 512;

struct Disk {
  float radius = 0.5F;

  bool operator==(const Disk&) const = default;
};

struct Box {
  Vec2 size{1, 1};  ///< Full width and height.

  bool operator==(const Box&) const = default;
};

struct Capsule {
  float length = 1;  ///< Between the centres of the caps, along local x.
  float radius = 0.25F;

  bool operator==(const Capsule&) const = default;
};

struct Polygon {
  std::vector<Vec2> points;  ///< In the body's frame; convex, in either winding.

  bool operator==(const Polygon&) const = default;
};

using ConvexShape = std::variant<Disk, Box, Capsule, Polygon>;

/// One convex shape of a compound, placed in the body's frame.
struct Part {
  ConvexShape shape;
  Pose pose;

  bool operator==(const Part&) const = default;
};

/// Several shapes that move as one. They may touch or overlap.
struct Compound {
  std::vector<Part> parts;

  bool operator==(const Compound&) const = default;
};

using Shape = std::variant<Disk, Box, Capsule, Polygon, Compound>;

/// Throws Error for a size out of range, or points that are concave, self-crossing or degenerate.
void validate(const Shape& shape);

}  // namespace shove
