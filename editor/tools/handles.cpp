#include "tools/handles.hpp"

#include <shove/geometry.hpp>

#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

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

}  // namespace

std::vector<Handle> handles_of(const BodyDef& body, float stalk) {
  const Aabb local = bounding_box(body.shape, {});
  const auto place = [&](Vec2 point) { return body.position + rotated(point, body.angle); };
  const bool box = std::holds_alternative<Box>(body.shape);
  const bool round =
      std::holds_alternative<Disk>(body.shape) || std::holds_alternative<Capsule>(body.shape);
  std::vector<Handle> handles;
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    for (const float y : {-1.0F, 0.0F, 1.0F}) {
      const bool corner = x != 0 && y != 0;
      if ((x == 0 && y == 0) || (!box && corner == round)) continue;
      const Vec2 side{x, y};
      handles.push_back(
          {Grip::resize, side, place(centre_of(local) + side * size_of(local) / 2.F)});
    }
  }
  if (!std::holds_alternative<Disk>(body.shape)) {
    handles.push_back({Grip::rotate, {0, 1}, place({0, std::max(local.max.y, 0.0F) + stalk})});
  }
  return handles;
}

BodyDef resized(BodyDef body, const Handle& handle, Vec2 by, float least) {
  const Vec2 local = rotated(by, -body.angle);
  const float outwards = local.x * handle.side.x + local.y * handle.side.y;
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

float angle_towards(const BodyDef& body, Vec2 target, float snap) {
  const float angle = std::remainder(heading(target - body.position) - 90, 360.0F);
  return std::round(angle / snap) * snap + 0.0F;
}

float tidied(float value, float grain) {
  const double unit = std::pow(10.0, std::floor(std::log10(grain)));
  return static_cast<float>(std::round(value / unit) * unit) + 0.0F;
}

Vec2 tidied(Vec2 value, float grain) { return {tidied(value.x, grain), tidied(value.y, grain)}; }

}  // namespace shove::editor
