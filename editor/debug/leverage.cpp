#include "debug/leverage.hpp"

#include <algorithm>
#include <utility>

#include "debug/vectors.hpp"

namespace shove::editor {

float inverse_inertia(const BodyDef& def) {
  if (def.hinge ? def.hinge->locked : !def.turns) return 0;
  return 1 / (def.mass * gyration(def.shape, def.pose(), pivot_of(def)));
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
