#include "geometry/convex.hpp"

#include <limits>
#include <utility>

namespace shove::detail {
namespace {

constexpr double no_limit = std::numeric_limits<double>::max();

/// A shape's corners, in the frame that a pair is measured in.
struct Outline {
  Outline(const Convex& shape, DVec2 rotation, DVec2 origin) : count(shape.corners.size()) {
    for (std::size_t i = 0; i < count; ++i) {
      points[i] = rotate(shape.local_point(i), rotation) + origin;
      normals[i] = rotate(shape.corners[i].normal, rotation);
    }
  }

  [[nodiscard]] DVec2 after(std::size_t i) const { return points[i + 1 == count ? 0 : i + 1]; }
  [[nodiscard]] DVec2 before(std::size_t i) const { return points[(i == 0 ? count : i) - 1]; }

  std::array<DVec2, max_polygon_points> points;
  std::array<DVec2, max_polygon_points> normals;
  std::size_t count;
};

struct Face {
  double gap = -no_limit;
  std::size_t edge = 0;
};

/// The edge of `own` that `other` lies furthest beyond.
inline Face widest_face(const Outline& own, const Outline& other) {
  Face best;
  for (std::size_t i = 0; i < own.count; ++i) {
    double lowest = no_limit;
    for (std::size_t j = 0; j < other.count; ++j)
      lowest = std::min(lowest, dot(own.normals[i], other.points[j]));
    const double gap = lowest - dot(own.normals[i], own.points[i]);
    best.edge = gap > best.gap ? i : best.edge;
    best.gap = std::max(best.gap, gap);
  }
  return best;
}

/// For outlines that are apart. The widest face and the corner nearest it make the nearest edge of
/// the Minkowski difference, so the nearest points are on those or on the corner's two edges.
Nearest nearest_by_face(const Outline& own, const Outline& other, Face face) {
  const DVec2 normal = own.normals[face.edge];
  std::size_t lowest = 0;
  for (std::size_t j = 1; j < other.count; ++j)
    lowest = dot(normal, other.points[j] - other.points[lowest]) < 0 ? j : lowest;
  const DVec2 corner = other.points[lowest];
  const DVec2 first = own.points[face.edge];
  const DVec2 edge = own.after(face.edge) - first;
  const double along = dot(corner - first, edge);
  if (along >= 0 && along <= dot(edge, edge)) return {face.gap, normal, true};

  const DVec2 end = along < 0 ? first : first + edge;
  const DVec2 side = (along < 0 ? other.before(lowest) : other.after(lowest)) - corner;
  const double reach = dot(end - corner, side);
  const DVec2 between =
      corner - end + side * (reach > 0 ? std::min(reach / dot(side, side), 1.0) : 0);
  const double distance = length(between);
  // Where the two nearly agree, the face's normal is the more exact.
  if (distance <= std::max(face.gap, 0.0) + 1e-9 * largest(edge)) return {face.gap, normal, true};
  return {distance, between / distance, false};
}

/// The same for a point, in the shape's own frame. The radius is left out.
inline Nearest nearest_to_point(const Convex& shape, DVec2 world_point) {
  const DVec2 point = unrotate(world_point, shape.rotation);
  Face face;
  for (std::size_t i = 0; i < shape.corners.size(); ++i) {
    const double gap = dot(shape.corners[i].normal, point - shape.local_point(i));
    face.edge = gap > face.gap ? i : face.edge;
    face.gap = std::max(face.gap, gap);
  }
  const DVec2 first = shape.local_point(face.edge);
  const DVec2 edge = shape.local_point(shape.next(face.edge)) - first;
  const double along = dot(point - first, edge);
  const bool inside = face.gap <= 0 && shape.corners.size() > 2;
  if (inside || (along > 0 && along < dot(edge, edge)))
    return {face.gap, shape.normal(face.edge), true};
  const DVec2 between = point - (along <= 0 ? first : first + edge);
  const double distance = length(between);
  return {distance, distance > 0 ? rotate(between / distance, shape.rotation) : DVec2(1, 0), false};
}

}  // namespace

PreparedShape::PreparedShape(Shape shape) : source(std::move(shape)) {
  for (std::size_t part = 0; part < part_count(source); ++part) {
    const Hull hull = hull_of(source, part, {1, 0});
    Piece piece{static_cast<std::uint32_t>(corners.size()), static_cast<std::uint32_t>(hull.count),
                hull.radius, middle_of(hull)};
    for (std::size_t i = 0; i < hull.count; ++i) {
      corners.push_back({hull.points[i], hull.count > 1 ? hull.edge_normal(i) : DVec2(1, 0)});
      piece.extent = std::max(piece.extent, length(hull.points[i] - piece.middle) + hull.radius);
    }
    pieces.push_back(piece);
  }
}

Nearest closest(const Convex& a, const Convex& b, DVec2 offset) {
  const double radii = a.radius + b.radius;
  if (b.corners.size() == 1) {
    const Nearest found = nearest_to_point(a, offset + b.point(0));
    return {found.distance - radii, found.normal, found.on_edge};
  }
  if (a.corners.size() == 1) {
    const Nearest found = nearest_to_point(b, a.point(0) - offset);
    return {found.distance - radii, -found.normal, found.on_edge};
  }
  const Outline of_a(a, a.rotation, {0, 0});
  const Outline of_b(b, b.rotation, offset);
  const Face face_a = widest_face(of_a, of_b);
  const Face face_b = widest_face(of_b, of_a);
  const bool by_a = face_a.gap >= face_b.gap;
  const Outline& own = by_a ? of_a : of_b;
  const Face face = by_a ? face_a : face_b;
  // Segments in one line have no gap across any face, however far apart they are.
  const double crossing = of_a.count < 3 && of_b.count < 3 ? -1e-6 * radii : 0;
  const Nearest found = face.gap > crossing ? nearest_by_face(own, by_a ? of_b : of_a, face)
                                            : Nearest{face.gap, own.normals[face.edge], true};
  return {found.distance - radii, by_a ? found.normal : -found.normal, found.on_edge};
}

Facing facing_of(const Convex& shape, DVec2 direction, DVec2 across) {
  const DVec2 local = unrotate(direction, shape.rotation);
  const DVec2 sideways = unrotate(across, shape.rotation);
  std::size_t best = 0;
  double squareness = -1;
  for (std::size_t i = 0; i < shape.edge_count(); ++i) {
    const double cosine = dot(shape.corners[i].normal, local);
    best = cosine > squareness ? i : best;
    squareness = std::max(squareness, cosine);
  }
  DVec2 first = shape.local_point(best);
  DVec2 second = shape.local_point(shape.next(best));
  if (cross(direction, across) < 0) std::swap(first, second);
  const double rise = dot(second - first, local);
  // An edge this steep is far from lying flat, and only its end counts.
  if (squareness < 0.5) {
    const double place = dot(rise > 0 ? second : first, sideways);
    return {place, place};
  }
  return {dot(first, sideways), dot(second, sideways), std::max(rise, 0.0), std::max(-rise, 0.0),
          squareness};
}

Manifold manifold_of(const Convex* a, const Convex& b, DVec2 offset, DVec2 normal) {
  const DVec2 across = perpendicular(normal);
  const double shift = dot(offset, across);
  const Facing of_a = a != nullptr ? facing_of(*a, normal, across) : Facing{-1e30, 1e30, 0, 0, 2};
  const Facing of_b = facing_of(b, -normal, across);
  const double low = std::max(of_a.low, shift + of_b.low);
  const double high = std::min(of_a.high, shift + of_b.high);
  if (of_a.low < of_a.high && of_b.low < of_b.high && low < high) {
    return {2,
            {low, high},
            {low - shift, high - shift},
            {of_a.drop(low) + of_b.drop(low - shift), of_a.drop(high) + of_b.drop(high - shift)}};
  }
  // The less square of the two touches with its tip, and a level edge is touched where that is.
  const auto touched = [](const Facing& facing, double place) {
    return facing.squareness > 0.999 ? std::clamp(place, facing.low, facing.high) : facing.tip();
  };
  if (of_a.squareness >= of_b.squareness)
    return {1, {touched(of_a, shift + of_b.tip())}, {of_b.tip()}};
  return {1, {of_a.tip()}, {touched(of_b, of_a.tip() - shift)}};
}

}  // namespace shove::detail
