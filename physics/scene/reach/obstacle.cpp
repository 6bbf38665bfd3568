#include "reach/obstacle.hpp"

#include <cmath>
#include <numbers>

namespace shove::scene::reach {
namespace {

/// Corners that are level within this belong to one flat side.
constexpr double flatness = 16;
constexpr double least_arc_angle = 1e-3;

/// The side or corner of a core that lies furthest along a direction.
struct Front {
  double level = -endless;
  double low = endless;  ///< Its ends, along `across`.
  double high = -endless;
};

Front front_of(const std::vector<Point>& core, Point way, Point across) {
  Front front;
  for (const Point corner : core) front.level = std::max(front.level, glm::dot(corner, way));
  for (const Point corner : core) {
    if (glm::dot(corner, way) < front.level - flatness) continue;
    front.low = std::min(front.low, glm::dot(corner, across));
    front.high = std::max(front.high, glm::dot(corner, across));
  }
  return front;
}

}  // namespace

Point nearest_on_segment(Point from, Point to, Point point) {
  const Point side = to - from;
  const double along = glm::dot(point - from, side);
  if (along <= 0) return from;
  const double whole = glm::dot(side, side);
  return along >= whole ? to : from + side * (along / whole);
}

Point nearest_in_core(const Obstacle& obstacle, Point point) {
  Point nearest = point;
  double least = endless;
  Point from = obstacle.core.back();
  for (const Point to : obstacle.core) {
    if (obstacle.core.size() < 3 || glm::dot(left_of(to - from), point - from) < 0) {
      const Point found = nearest_on_segment(from, to, point);
      if (const double squared = glm::dot(found - point, found - point); squared < least) {
        least = squared;
        nearest = found;
      }
    }
    from = to;
  }
  return nearest;
}

std::optional<Narrows> narrows_between(const Obstacle& a, const Obstacle& b) {
  Point across{endless, 0};
  const auto offer = [&](Point way) {
    if (glm::dot(way, way) < glm::dot(across, across)) across = way;
  };
  for (const Point corner : a.core) offer(nearest_in_core(b, corner) - corner);
  for (const Point corner : b.core) offer(corner - nearest_in_core(a, corner));
  const double apart = glm::length(across);
  if (apart < 1) return std::nullopt;
  const Point normal = across / apart;
  const Point tangent = left_of(normal);
  const Front of_a = front_of(a.core, normal, tangent);
  const Front of_b = front_of(b.core, -normal, tangent);
  // Cores may cross with no corner inside the other.
  if (of_a.level + of_b.level > 0) return std::nullopt;
  const double gap = apart - a.radius - b.radius;
  const Point middle = normal * (of_a.level + a.radius + gap / 2);
  return Narrows{normal, gap, middle + tangent * std::max(of_a.low, of_b.low),
                 middle + tangent * std::min(of_a.high, of_b.high)};
}

std::vector<Point> normals_at(const Obstacle& obstacle, std::size_t corner, double most_angle) {
  const std::vector<Point>& core = obstacle.core;
  const std::size_t count = core.size();
  Point first{1, 0};
  Point last = first;
  double angle = 2 * std::numbers::pi;
  if (count > 1) {
    first = -left_of(glm::normalize(core[corner] - core[(corner + count - 1) % count]));
    last = -left_of(glm::normalize(core[(corner + 1) % count] - core[corner]));
    angle = std::atan2(std::abs(glm::dot(left_of(first), last)), glm::dot(first, last));
  }
  const int steps = std::max(static_cast<int>(std::ceil(angle / most_angle - 1e-6)), 1);
  const Point turn{std::cos(angle / steps), std::sin(angle / steps)};
  std::vector<Point> normals;
  normals.reserve(steps + 1);
  normals.push_back(first);
  for (int step = 1; step < steps; ++step)
    normals.push_back(normals.back() * turn.x + left_of(normals.back()) * turn.y);
  normals.push_back(last);
  return normals;
}

std::vector<Point> corners_of(const Obstacle& obstacle, double error) {
  if (obstacle.radius == 0) return obstacle.core;
  const double angle =
      std::max(2 * std::acos(std::max(1 - error / obstacle.radius, 0.5)), least_arc_angle);
  std::vector<Point> corners;
  for (std::size_t corner = 0; corner < obstacle.core.size(); ++corner) {
    for (const Point normal : normals_at(obstacle, corner, angle))
      corners.push_back(obstacle.core[corner] + normal * obstacle.radius);
  }
  return corners;
}

}  // namespace shove::scene::reach
