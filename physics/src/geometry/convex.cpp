#include "geometry/convex.hpp"

#include <limits>
#include <utility>

namespace shove::detail {
namespace {

constexpr double no_limit = std::numeric_limits<double>::max();

struct Face {
  double gap = -no_limit;
  std::size_t edge = 0;
};

/// Two shapes without their radii, in the frame of the first.
struct Meeting {
  Meeting(const Convex& first, const Convex& second, DVec2 offset)
      : own(first),
        other(second),
        origin(unrotate(offset, own.rotation)),
        rotation(unrotate(other.rotation, own.rotation)) {
    for (std::size_t i = 0; i < own.corners.size(); ++i) {
      const DVec2 normal = own.corners[i].normal;
      const double gap = dot(normal, origin - own.local_point(i)) -
                         other.local_support(unrotate(-normal, rotation));
      widest.edge = gap > widest.gap ? i : widest.edge;
      widest.gap = std::max(widest.gap, gap);
    }
  }

  [[nodiscard]] DVec2 other_point(std::size_t i) const {
    return rotate(other.local_point(i), rotation) + origin;
  }
  [[nodiscard]] Nearest across_face() const { return {widest.gap, own.normal(widest.edge), true}; }

  /// For shapes that are apart. The widest face and the corner nearest it make the nearest edge of
  /// the Minkowski difference, so the nearest points are on those or on the corner's two edges.
  [[nodiscard]] Nearest nearest() const {
    const DVec2 up = unrotate(own.corners[widest.edge].normal, rotation);
    std::size_t lowest = 0;
    for (std::size_t j = 1; j < other.corners.size(); ++j)
      lowest = dot(up, other.local_point(j) - other.local_point(lowest)) < 0 ? j : lowest;
    const DVec2 corner = other_point(lowest);
    const DVec2 first = own.local_point(widest.edge);
    const DVec2 edge = own.local_point(own.next(widest.edge)) - first;
    const double along = dot(corner - first, edge);
    if (along >= 0 && along <= dot(edge, edge)) return across_face();

    const DVec2 end = along < 0 ? first : first + edge;
    const std::size_t before = (lowest == 0 ? other.corners.size() : lowest) - 1;
    const DVec2 side = other_point(along < 0 ? before : other.next(lowest)) - corner;
    const double reach = dot(end - corner, side);
    const DVec2 between =
        corner - end + side * (reach > 0 ? std::min(reach / dot(side, side), 1.0) : 0);
    const double distance = length(between);
    // Where the two nearly agree, the face's normal is the more exact.
    if (distance <= std::max(widest.gap, 0.0) + 1e-9 * largest(edge)) return across_face();
    return {distance, rotate(between / distance, own.rotation), false};
  }

  const Convex& own;
  const Convex& other;
  DVec2 origin;
  DVec2 rotation;
  Face widest;  ///< The edge of `own` that `other` lies furthest beyond.
};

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
      piece.blunt |=
          hull.count > 2 && dot(hull.edge_normal(i), hull.edge_normal((i + 1) % hull.count)) > 0.9;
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
  const Meeting from_a(a, b, offset);
  const Meeting from_b(b, a, -offset);
  const bool by_a = from_a.widest.gap >= from_b.widest.gap;
  const Meeting& meeting = by_a ? from_a : from_b;
  // Segments in one line have no gap across any face, however far apart they are.
  const double crossing = a.corners.size() < 3 && b.corners.size() < 3 ? -1e-6 * radii : 0;
  const Nearest found = meeting.widest.gap > crossing ? meeting.nearest() : meeting.across_face();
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
  return {dot(first, sideways), dot(second, sideways), std::max(rise, 0.0), std::max(-rise, 0.0)};
}

}  // namespace shove::detail
