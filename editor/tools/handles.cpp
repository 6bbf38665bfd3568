#include "tools/handles.hpp"

#include <shove/geometry.hpp>

#include "document/placing.hpp"
#include "view/marks.hpp"

namespace shove::editor {
namespace {

/// A velocity arrow dragged to within this many pixels of the centre means rest.
constexpr float still_grains = 6;

template <typename AnyShape>
void scale(AnyShape& shape, float factor) {
  if (auto* disk = std::get_if<Disk>(&shape)) disk->radius *= factor;
  if (auto* box = std::get_if<Box>(&shape)) box->size *= factor;
  if (auto* capsule = std::get_if<Capsule>(&shape)) {
    *capsule = {capsule->length * factor, capsule->radius * factor};
  }
  if (auto* polygon = std::get_if<Polygon>(&shape)) {
    for (Vec2& point : polygon->points) point *= factor;
  }
}

void resize_box(BodyDef& body, Box& box, Vec2 side, Vec2 by, float least) {
  Vec2 shift{0, 0};
  for (const int axis : {0, 1}) {
    if (side[axis] == 0) continue;
    const float size = std::max(tidied(box.size[axis] + by[axis] * side[axis], least), least);
    shift[axis] = (size - box.size[axis]) * 0.5F * side[axis];
    box.size[axis] = size;
  }
  body.position += rotated(shift, body.angle);
}

std::vector<Handle> motion_handles(const BodyDef& body, float stalk) {
  std::vector<Handle> handles;
  if (body.hinge) {
    handles.push_back({HandleKind::pivot, {}, body.hinge->pivot});
    for (int end = 0; end < 2 && body.hinge->limits; ++end) {
      const Vec2 arm = rotated(hinge_arm(body), (*body.hinge->limits)[end]);
      handles.push_back({HandleKind::limit, {}, body.hinge->pivot + arm, end});
    }
  } else {
    // A tip near the centre would be in the way of moving the body, so its handle stands aside.
    const Vec2 arrow = body.velocity * arrow_seconds;
    const Vec2 aside{bounding_box(body.shape, body.pose()).max.x + 1.2F * stalk, body.position.y};
    handles.push_back(
        {HandleKind::velocity, {}, length(arrow) < stalk / 2 ? aside : body.position + arrow});
  }
  if (body.angular_velocity != 0) {
    const float turn = spin_sweep(body);
    handles.push_back(
        {HandleKind::spin, {}, body.position + rotated({spin_radius(body), 0}, body.angle + turn)});
  }
  return handles;
}

}  // namespace

std::vector<Handle> handles_of(const BodyDef& body, float stalk) {
  const Aabb local = bounding_box(body.shape, {});
  const auto place = [&](Vec2 point) { return body.position + rotated(point, body.angle); };
  const bool box = std::holds_alternative<Box>(body.shape);
  const bool round =
      std::holds_alternative<Disk>(body.shape) || std::holds_alternative<Capsule>(body.shape);
  std::vector<Handle> handles = motion_handles(body, stalk);
  if (const auto* polygon = std::get_if<Polygon>(&body.shape)) {
    int index = 0;
    for (const Vec2 point : polygon->points)
      handles.push_back({HandleKind::corner, {1, 1}, place(point), index++});
  }
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    for (const float y : {-1.0F, 0.0F, 1.0F}) {
      const bool corner = x != 0 && y != 0;
      if ((x == 0 && y == 0) || (!box && corner == round)) continue;
      const Vec2 side{x, y};
      handles.push_back(
          {HandleKind::resize, side, place(centre_of(local) + side * size_of(local) / 2.F)});
    }
  }
  if (!std::holds_alternative<Disk>(body.shape)) {
    handles.push_back(
        {HandleKind::rotate, {0, 1}, place({0, std::max(local.max.y, 0.0F) + stalk})});
  }
  return handles;
}

BodyDef resized(BodyDef body, const Handle& handle, Vec2 by, float least) {
  const Vec2 local = rotated(by, -body.angle);
  const float outwards = dot(local, handle.side);
  const auto grow = [&](float& size, float more) {
    size = std::max(tidied(size + more, least), least);
  };
  if (auto* box = std::get_if<Box>(&body.shape)) {
    resize_box(body, *box, handle.side, local, least);
  } else if (auto* disk = std::get_if<Disk>(&body.shape)) {
    grow(disk->radius, outwards);
  } else if (auto* capsule = std::get_if<Capsule>(&body.shape)) {
    if (handle.side.x != 0) grow(capsule->length, 2 * outwards);
    if (handle.side.y != 0) grow(capsule->radius, outwards);
  } else {
    const float factor = std::max(length(handle.at + by - body.position), 4 * least) /
                         std::max(length(handle.at - body.position), least);
    scale(body.shape, factor);
    if (auto* compound = std::get_if<Compound>(&body.shape)) {
      for (Part& part : compound->parts) {
        scale(part.shape, factor);
        part.pose.position *= factor;
      }
    }
  }
  return body;
}

BodyDef dragged(BodyDef body, const Handle& handle, Vec2 to, float grain, float degrees) {
  const Vec2 reach = to - body.position;
  const auto angle = [&](float raw) { return snapped(std::remainder(raw, 360.0F), degrees); };
  if (handle.kind == HandleKind::resize) return resized(body, handle, to - handle.at, grain);
  if (handle.kind == HandleKind::rotate) {
    body.angle = angle(heading(reach) - 90);
  } else if (handle.kind == HandleKind::corner) {
    std::get<Polygon>(body.shape).points[handle.index] = tidied(rotated(reach, -body.angle), grain);
  } else if (handle.kind == HandleKind::velocity) {
    body.velocity = tidied(reach / arrow_seconds, grain * 10);
    if (degrees == snap_degrees)
      body.velocity =
          rotated({tidied(length(body.velocity), grain * 10), 0}, angle(heading(reach))) + 0.0F;
    if (length(reach) < still_grains * grain) body.velocity = {0, 0};
  } else if (handle.kind == HandleKind::spin) {
    const float further = std::remainder(heading(reach) - body.angle - spin_sweep(body), 360.0F);
    body.angular_velocity = snapped(spin_sweep(body) + further, degrees) / arrow_seconds;
  } else if (handle.kind == HandleKind::pivot) {
    body.hinge->pivot = tidied(to, grain);
  } else if (handle.kind == HandleKind::limit) {
    (*body.hinge->limits)[handle.index] =
        angle(heading(to - body.hinge->pivot) - heading(hinge_arm(body)));
  }
  return body;
}

const char* name_of(HandleKind kind) {
  if (kind == HandleKind::resize || kind == HandleKind::corner) return "Resize";
  if (kind == HandleKind::velocity || kind == HandleKind::spin) return "Velocity";
  return kind == HandleKind::pivot || kind == HandleKind::limit ? "Hinge" : "Rotate";
}

}  // namespace shove::editor
