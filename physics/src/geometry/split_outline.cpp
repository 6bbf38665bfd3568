#include <algorithm>

#include <shove/error.hpp>
#include <shove/geometry.hpp>

#include "geometry/validation.hpp"
#include "geometry/vector_math.hpp"

namespace shove {

using detail::DVec2;

namespace {

using Ring = std::vector<Vec2>;  ///< Counter-clockwise.

double turn_at(DVec2 before, DVec2 corner, DVec2 after) {
  return detail::cross(corner - before, after - corner);
}

double turn_at(const Ring& ring, std::size_t i) {
  return turn_at(ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]);
}

bool is_convex(const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (turn_at(ring, i) < 0) return false;
  }
  return ring.size() <= max_polygon_points;
}

void drop_straight_corners(Ring& ring) {
  for (std::size_t i = 0; i < ring.size() && ring.size() > 3;) {
    if (turn_at(ring, i) == 0) {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

/// Clips the ear with the shortest cut first, which avoids slivers.
std::vector<Ring> triangles_of(Ring ring) {
  std::vector<Ring> triangles;
  while (ring.size() > 3) {
    const std::size_t count = ring.size();
    std::size_t best = count;
    double shortest = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 a = ring[(i + count - 1) % count];
      const Vec2 c = ring[(i + 1) % count];
      const double cut = detail::length(DVec2(c) - DVec2(a));
      if (turn_at(ring, i) <= 0 || (best != count && cut >= shortest)) continue;
      const bool empty = std::ranges::none_of(ring, [&](Vec2 p) {
        return p != a && p != ring[i] && p != c && turn_at(a, ring[i], p) >= 0 &&
               turn_at(ring[i], c, p) >= 0 && turn_at(c, a, p) >= 0;
      });
      if (!empty) continue;
      best = i;
      shortest = cut;
    }
    if (best == count) throw Error("points are degenerate: the outline touches itself");
    triangles.push_back({ring[(best + count - 1) % count], ring[best], ring[(best + 1) % count]});
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(best));
  }
  if (turn_at(ring, 0) > 0) triangles.push_back(ring);
  return triangles;
}

/// Joins `b` into `a` if they share an edge and the whole is convex.
bool join(Ring& a, const Ring& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (a[i] != b[(j + 1) % b.size()] || a[(i + 1) % a.size()] != b[j]) continue;
      Ring whole;
      for (std::size_t k = 1; k <= a.size(); ++k) whole.push_back(a[(i + k) % a.size()]);
      for (std::size_t k = 2; k < b.size(); ++k) whole.push_back(b[(j + k) % b.size()]);
      if (!is_convex(whole)) return false;
      a = whole;
      return true;
    }
  }
  return false;
}

}  // namespace

Shape split_outline(const std::vector<Vec2>& points) {
  const double area = detail::check_simple_outline(points, max_outline_points);
  if (area == 0) throw Error("points are degenerate: they lie on one line");
  Ring ring = points;
  if (area < 0) std::ranges::reverse(ring);
  drop_straight_corners(ring);
  std::vector<Ring> pieces = is_convex(ring) ? std::vector<Ring>(1, ring) : triangles_of(ring);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = i + 1; j < pieces.size(); ++j) {
      if (!join(pieces[i], pieces[j])) continue;
      pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(j));
      j = i;
    }
  }
  Compound compound;
  for (Ring& piece : pieces) {
    drop_straight_corners(piece);
    compound.parts.push_back({Polygon{piece}, {}});
  }
  Shape shape = pieces.size() == 1 ? Shape(Polygon{pieces[0]}) : Shape(compound);
  validate(shape);
  return shape;
}

}  // namespace shove
