#include "view/body_batch.hpp"

#include "view/canvas.hpp"

namespace shove::editor {
namespace {

void add_pieces(BodyBatch& batch, const BodyDef& def, const Camera& camera, BodyInstance instance) {
  for (const RoundedPolygon& piece : outline(def.shape, def.pose())) {
    const Aabb core = grown(box_of(piece), -piece.radius);
    instance.centre = camera.to_screen(centre_of(core));
    instance.half_size = size_of(core) * 0.5F * camera.scale;
    instance.radius = piece.radius * camera.scale;
    instance.first_point = static_cast<float>(batch.points.size());
    instance.point_count = static_cast<float>(piece.points.size());
    for (const Vec2 point : piece.points) {
      batch.points.push_back(camera.to_screen(point) - instance.centre);
    }
    batch.instances.push_back(instance);
  }
}

}  // namespace

void BodyBatch::build(const Frame& frame, const Camera& camera, bool over_pictures) {
  instances.clear();
  points.clear();
  const Aabb view = grown(camera.visible(), 2 / camera.scale);
  const float point = px(1);
  for (const ShownBody& body : frame.bodies) {
    if (body.hidden || !overlaps(body.box, view)) continue;
    BodyInstance instance;
    instance.centre = camera.to_screen(body.def.position);
    instance.color = color_of(frame, body);
    if (over_pictures && instance.color == palette::wall) instance.color = palette::text;
    instance.stroke_width = (body.selected ? 2.2F : 1.2F) * point;
    instance.hatch = body.def.mass == infinite_mass ? 7 * point : 0;
    if (body.def.sensor) instance.hatch = -7 * point;
    if (!body.def.enabled) instance.color = faded(instance.color, 0.35F);
    // Disks and boxes are nearly all bodies, and outline() allocates.
    if (const auto* disk = std::get_if<Disk>(&body.def.shape)) {
      instance.radius = disk->radius * camera.scale;
    } else if (const auto* box = std::get_if<Box>(&body.def.shape)) {
      instance.half_size = box->size * 0.5F * camera.scale;
      if (body.def.angle != 0) instance.axis = rotated({1, 0}, -body.def.angle);
    } else {
      add_pieces(*this, body.def, camera, instance);
      continue;
    }
    instances.push_back(instance);
  }
}

ImU32 color_of(const Frame& frame, const ShownBody& body) {
  if (frame.focus && body.id == frame.focus->b) return palette::b;
  if (frame.focus ? body.id == frame.focus->a : body.selected) return palette::a;
  if (body.selected) return palette::text;
  if (body.look->color) return rgb(*body.look->color);
  return body.def.mass == infinite_mass ? palette::wall : palette::body;
}

}  // namespace shove::editor
