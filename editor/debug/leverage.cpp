#include "debug/leverage.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// The area of a piece, and the integral of its squared distance from the origin. As in the engine,
/// a capsule counts as the box of its own area.
std::pair<double, double> area_moments(const RoundedPolygon& piece) {
  const std::vector<Vec2>& points = piece.points;
  if (points.size() < 3) {
    const Vec2 middle = (points.front() + points.back()) / 2.0F;
    const double width = 2.0 * piece.radius;
    const double along = std::numbers::pi * width / 4 + length(points.back() - points.front());
    const double spread =
        points.size() == 1 ? width * width / 8 : (along * along + width * width) / 12;
    return {width * along, width * along * (spread + dot(middle, middle))};
  }
  std::pair<double, double> moments;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 p = points[index];
    const Vec2 q = points[(index + 1) % points.size()];
    const double doubled = double{p.x} * q.y - double{p.y} * q.x;
    moments.first += doubled / 2;
    moments.second += doubled * (dot(p, p) + dot(p, q) + dot(q, q)) / 12;
  }
  return moments;
}

}  // namespace

float inverse_inertia(const BodyDef& def) {
  if (def.hinge ? def.hinge->locked : !def.turns) return 0;
  double area = 0;
  double second = 0;
  for (const RoundedPolygon& piece :
       outline(def.shape, {def.position - pivot_of(def), def.angle})) {
    const auto [own_area, own_second] = area_moments(piece);
    area += own_area;
    second += own_second;
  }
  return static_cast<float>(area / second / def.mass);
}

Vec2 gives_way(const BodyDef& a, const BodyDef& b, Vec2 point, Vec2 normal, Vec2 moving) {
  const auto by_turning = [&](const BodyDef& def) {
    const float arm = cross(point - pivot_of(def), normal);
    return inverse_inertia(def) * arm * arm;
  };
  const Vec2 turning{by_turning(a), by_turning(b)};
  if (turning.x + turning.y == 0 || moving == Vec2{0, 0}) return moving;
  return moving + turning / (turning.x + turning.y) * std::max(1 - moving.x - moving.y, 0.0F);
}

std::vector<Vec2> touching_points(const BodyDef& a, const BodyDef& b, float tolerance) {
  std::vector<Vec2> points;
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    const Aabb near = grown(bounding_box(other->shape, other->pose()), tolerance);
    for (const RoundedPolygon& piece : outline(own->shape, own->pose())) {
      for (const Vec2 corner : piece.points) {
        if (!holds(grown(near, piece.radius), corner)) continue;
        const Separation gap = separation(Disk{std::max(piece.radius, min_size)}, {corner},
                                          other->shape, other->pose());
        if (gap.distance <= tolerance) points.push_back(gap.point);
      }
    }
  }
  return points;
}

}  // namespace shove::editor
