#include "geometry/hull.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <type_traits>

namespace shove::detail {
namespace {

constexpr double far = std::numeric_limits<double>::max();

Hull convex_hull_of(const Disk& disk, DVec2 rotation) {
  return simple_hull({0, 0}, disk.radius, rotation);
}

Hull convex_hull_of(const Box& box, DVec2 rotation) {
  return simple_hull(DVec2(box.size) * 0.5, 0, rotation);
}

Hull convex_hull_of(const Capsule& capsule, DVec2 rotation) {
  Hull hull;
  hull.radius = capsule.radius;
  hull.add(rotation * (capsule.length * -0.5));
  hull.add(rotation * (capsule.length * 0.5));
  return hull;
}

Hull convex_hull_of(const Polygon& polygon, DVec2 rotation) {
  Hull hull;
  for (const Vec2 point : polygon.points) hull.add(rotate(DVec2(point), rotation));
  double area = 0;
  for (std::size_t i = 0; i < hull.count; ++i) {
    area += cross(hull.points[i] - hull.points[0], hull.edge(i));
  }
  if (area < 0) std::reverse(hull.points.data(), hull.points.data() + hull.count);
  return hull;
}

Hull part_hull(const Part& part, DVec2 rotation) {
  const DVec2 turned = rotate(rotation_of(part.pose.angle), rotation);
  Hull hull = std::visit([&](const auto& s) { return convex_hull_of(s, turned); }, part.shape);
  const DVec2 origin = rotate(DVec2(part.pose.position), rotation);
  for (std::size_t i = 0; i < hull.count; ++i) hull.points[i] += origin;
  return hull;
}

}  // namespace

std::size_t part_count(const Shape& shape) {
  const auto* compound = std::get_if<Compound>(&shape);
  return compound != nullptr ? compound->parts.size() : 1;
}

Hull hull_of(const Shape& shape, std::size_t part, DVec2 rotation) {
  return std::visit(
      [&]<typename Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Compound>) {
          return part_hull(kind.parts[part], rotation);
        } else {
          return convex_hull_of(kind, rotation);
        }
      },
      shape);
}

Hull hull_of(const Polygon& polygon) { return convex_hull_of(polygon, {1, 0}); }

Hull simple_hull(DVec2 half, double radius, DVec2 rotation) {
  Hull hull;
  hull.radius = radius;
  if (half.x == 0) {
    hull.add({0, 0});
    return hull;
  }
  const DVec2 x = rotation * half.x;
  const DVec2 y = perpendicular(rotation) * half.y;
  hull.add(-x - y);
  hull.add(x - y);
  hull.add(x + y);
  hull.add(y - x);
  return hull;
}

double support(const Hull& hull, DVec2 direction) {
  double furthest = -far;
  for (std::size_t i = 0; i < hull.count; ++i) {
    furthest = std::max(furthest, dot(hull.points[i], direction));
  }
  return furthest + hull.radius;
}

Extreme extreme(const Hull& hull, DVec2 direction) {
  std::size_t top = 0;
  for (std::size_t i = 1; i < hull.count; ++i) {
    if (dot(hull.points[i] - hull.points[top], direction) > 0) top = i;
  }
  // An edge counts as flat when it is level to within the rounding of a float normal.
  constexpr double level = 1e-5;
  const DVec2 across = perpendicular(direction);
  Extreme result{dot(hull.points[top], direction) + hull.radius, far, -far};
  for (std::size_t i = 0; i < hull.count; ++i) {
    const DVec2 from_top = hull.points[i] - hull.points[top];
    if (-dot(from_top, direction) > level * std::abs(dot(from_top, across))) continue;
    result.low = std::min(result.low, dot(hull.points[i], across));
    result.high = std::max(result.high, dot(hull.points[i], across));
  }
  return result;
}

Aabb bounds_of(const Hull& hull) {
  return {Vec2(-support(hull, {-1, 0}), -support(hull, {0, -1})),
          Vec2(support(hull, {1, 0}), support(hull, {0, 1}))};
}

double width_of(const Hull& hull) {
  if (hull.count < 3) return 2 * hull.radius;
  double width = far;
  for (std::size_t i = 0; i < hull.count; ++i) {
    const DVec2 normal = hull.edge_normal(i);
    width = std::min(width, support(hull, normal) + support(hull, -normal));
  }
  return width;
}

DVec2 middle_of(const Hull& hull) {
  DVec2 sum{0, 0};
  for (std::size_t i = 0; i < hull.count; ++i) sum += hull.points[i];
  return sum / static_cast<double>(hull.count);
}

void Moments::add(const Hull& hull, DVec2 shift) {
  if (hull.count < 3) {
    const DVec2 middle = middle_of(hull) + shift;
    const double width = 2 * hull.radius;
    const double along =
        std::numbers::pi * width / 4 + (hull.count == 2 ? length(hull.edge(0)) : 0);
    const double spread =
        hull.count == 1 ? width * width / 8 : (along * along + width * width) / 12;
    area += width * along;
    second += width * along * (spread + dot(middle, middle));
    return;
  }
  for (std::size_t i = 0; i < hull.count; ++i) {
    const DVec2 p = hull.points[i] + shift;
    const DVec2 q = p + hull.edge(i);
    area += cross(p, q) / 2;
    second += cross(p, q) * (dot(p, p) + dot(p, q) + dot(q, q)) / 12;
  }
}

DVec2 contact_point(const Hull& a, const Hull& b, DVec2 offset, DVec2 normal) {
  const DVec2 across = perpendicular(normal);
  const Extreme of_a = extreme(a, normal);
  const Extreme of_b = extreme(b, -normal);
  const double shift = dot(offset, across);
  const double low = std::max(of_a.low, shift - of_b.high);
  const double high = std::min(of_a.high, shift - of_b.low);
  const double height = (of_a.height + dot(offset, normal) - of_b.height) / 2;
  return normal * height + across * ((low + high) / 2);
}

}  // namespace shove::detail
