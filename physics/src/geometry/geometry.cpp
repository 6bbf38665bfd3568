#include <shove/geometry.hpp>

#include <limits>

#include <shove/error.hpp>

#include "geometry/minkowski.hpp"
#include "geometry/validation.hpp"

namespace shove {

using detail::DVec2;
using detail::Hull;

namespace {

RoundedPolygon placed(const Hull& hull, DVec2 origin) {
  RoundedPolygon polygon{{}, static_cast<float>(hull.radius)};
  for (std::size_t i = 0; i < hull.count; ++i) polygon.points.emplace_back(hull.points[i] + origin);
  return polygon;
}

Hull hull_of(const RoundedPolygon& polygon) {
  if (polygon.points.empty() || polygon.points.size() > max_polygon_points) {
    throw Error("an outline needs 1 to " + std::to_string(max_polygon_points) + " points");
  }
  Hull hull;
  hull.radius = polygon.radius;
  for (const Vec2 point : polygon.points) hull.add(point);
  return hull;
}

/// Checks the arguments, and gives the pose's rotation.
DVec2 checked_rotation(const Shape& shape, Pose pose) {
  validate(shape);
  detail::check_finite("position", pose.position.x);
  detail::check_finite("position", pose.position.y);
  detail::check_finite("angle", pose.angle);
  return detail::rotation_of(pose.angle);
}

}  // namespace

std::vector<RoundedPolygon> outline(const Shape& shape, Pose pose) {
  const DVec2 rotation = checked_rotation(shape, pose);
  std::vector<RoundedPolygon> pieces;
  pieces.reserve(detail::part_count(shape));
  for (std::size_t i = 0; i < detail::part_count(shape); ++i) {
    pieces.push_back(placed(detail::hull_of(shape, i, rotation), pose.position));
  }
  return pieces;
}

Aabb bounding_box(const Shape& shape, Pose pose) {
  const DVec2 rotation = checked_rotation(shape, pose);
  Aabb box = bounds_of(detail::hull_of(shape, 0, rotation));
  for (std::size_t i = 1; i < detail::part_count(shape); ++i) {
    box = detail::merged(box, bounds_of(detail::hull_of(shape, i, rotation)));
  }
  return detail::shifted(box, pose.position);
}

float gyration(const Shape& shape, Pose pose, Vec2 centre) {
  const DVec2 rotation = checked_rotation(shape, pose);
  detail::Moments moments;
  for (std::size_t i = 0; i < detail::part_count(shape); ++i)
    moments.add(detail::hull_of(shape, i, rotation), DVec2(pose.position) - DVec2(centre));
  return moments.gyration();
}

bool contains(const Shape& shape, Pose pose, Vec2 point) {
  const DVec2 rotation = checked_rotation(shape, pose);
  const DVec2 offset = DVec2(point) - DVec2(pose.position);
  for (std::size_t i = 0; i < detail::part_count(shape); ++i) {
    if (nearest(detail::hull_of(shape, i, rotation), offset).distance <= 0) return true;
  }
  return false;
}

RoundedPolygon minkowski_difference(const RoundedPolygon& a, const RoundedPolygon& b) {
  return placed(difference(hull_of(a), hull_of(b)), {0, 0});
}

Separation separation(const Shape& a, Pose pose_a, const Shape& b, Pose pose_b) {
  const DVec2 rotation_a = checked_rotation(a, pose_a);
  const DVec2 rotation_b = checked_rotation(b, pose_b);
  Separation best{.distance = std::numeric_limits<float>::infinity()};
  for (std::size_t i = 0; i < detail::part_count(a); ++i) {
    const Hull hull_a = detail::hull_of(a, i, rotation_a);
    for (std::size_t j = 0; j < detail::part_count(b); ++j) {
      detail::keep_nearer(best, {hull_a, pose_a.position, i},
                          {detail::hull_of(b, j, rotation_b), pose_b.position, j});
    }
  }
  return best;
}

}  // namespace shove
