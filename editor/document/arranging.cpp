#include "document/arranging.hpp"

#include <algorithm>
#include <numeric>

#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// With no negative zero, which a file would show.
void flip(float& value) { value = 0 - value; }

template <class AnyShape>
void flip_points(AnyShape& shape, int axis) {
  auto* polygon = std::get_if<Polygon>(&shape);
  if (!polygon) return;
  for (Vec2& point : polygon->points) flip(point[axis]);
}

}  // namespace

std::size_t Pattern::copies() const {
  return static_cast<std::size_t>(count) * (kind == Kind::grid ? rows : 1) - 1;
}

std::vector<RigidMove> Pattern::moves(Vec2 origin) const {
  std::vector<RigidMove> all;
  for (std::size_t copy = 1; copy <= copies(); ++copy) {
    const std::size_t row = copy / count;
    const Vec2 place(copy % count, row);
    const float degrees = 360 * place.x / static_cast<float>(count);
    if (kind != Kind::ring) {
      all.push_back({kind == Kind::row ? step * place.x : cell * place});
    } else if (turns) {
      all.push_back({{0, 0}, centre, degrees});
    } else {
      all.push_back({centre + rotated(origin - centre, degrees) - origin});
    }
  }
  return all;
}

Aabb box_round(std::span<const Aabb> boxes) {
  return std::accumulate(boxes.begin(), boxes.end(), boxes.front(), merged);
}

std::vector<float> aligning(std::span<const Aabb> boxes, int axis, float at) {
  const auto line = [&](const Aabb& box) { return std::lerp(box.min[axis], box.max[axis], at); };
  const float shared = line(box_round(boxes));
  std::vector<float> shifts;
  for (const Aabb& box : boxes) shifts.push_back(shared - line(box));
  return shifts;
}

std::vector<float> distributing(std::span<const Aabb> boxes, int axis) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return centre_of(boxes[at])[axis]; });
  double room = boxes[order.back()].max[axis] - boxes[order.front()].min[axis];
  for (const Aabb& box : boxes) room -= size_of(box)[axis];
  std::vector<float> shifts(boxes.size());
  double edge = boxes[order.front()].max[axis];
  for (std::size_t rank = 1; rank + 1 < order.size(); ++rank) {
    const Aabb& box = boxes[order[rank]];
    edge += room / static_cast<double>(order.size() - 1);
    shifts[order[rank]] = static_cast<float>(edge - box.min[axis]);
    edge += size_of(box)[axis];
  }
  return shifts;
}

// Mirroring after a turn is the opposite turn after mirroring, so the body's own frame is mirrored
// along the same axis, and each angle changes its sign.
BodyDef mirrored(BodyDef body, int axis, float at) {
  flip_points(body.shape, axis);
  if (auto* compound = std::get_if<Compound>(&body.shape)) {
    for (Part& part : compound->parts) {
      flip_points(part.shape, axis);
      flip(part.pose.position[axis]);
      flip(part.pose.angle);
    }
  }
  body.position[axis] = 2 * at - body.position[axis];
  flip(body.angle);
  flip(body.velocity[axis]);
  flip(body.angular_velocity);
  flip(body.surface_velocity[axis]);
  if (body.one_way) flip((*body.one_way)[axis]);
  if (Vec2* rail = body.axis ? std::get_if<Vec2>(&*body.axis) : nullptr) flip((*rail)[axis]);
  if (body.attach) {
    flip(body.attach->position[axis]);
    flip(body.attach->angle);
  }
  if (body.hinge) {
    Hinge& hinge = *body.hinge;
    hinge.pivot[axis] = 2 * at - hinge.pivot[axis];
    flip(hinge.closed_angle);
    if (hinge.limits) hinge.limits = Vec2{0, 0} - Vec2{hinge.limits->y, hinge.limits->x};
  }
  return body;
}

}  // namespace shove::editor
