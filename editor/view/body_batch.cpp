#include "view/body_batch.hpp"

#include "view/canvas.hpp"
#include "view/coloring.hpp"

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

void BodyBatch::build(const Frame& frame, const Camera& camera, std::span<const ImU32> colors,
                      bool over_pictures) {
  instances.clear();
  points.clear();
  const Aabb view = grown(camera.visible(), 2 / camera.scale);
  const float point = px(1);
  const auto add = [&](const ShownBody& body, ImU32 quantity) {
    if (body.hidden || !overlaps(body.box, view)) return;
    BodyInstance instance;
    instance.centre = camera.to_screen(body.def.position);
    instance.color = quantity != 0 ? quantity : color_of(frame, body);
    if (over_pictures && instance.color == palette::wall) instance.color = palette::text;
    instance.stroke_width = (body.selected ? 2.2F : 1.2F) * point;
    instance.hatch = body.def.mass == infinite_mass ? 7 * point : 0;
    if (quantity != 0 || (body.selected && shorter_side(body.box) * camera.scale < 30 * point))
      instance.fill = 0.7F;
    if (body.def.sensor) instance.hatch = -7 * point;
    if (!body.def.enabled) instance.color = faded(instance.color, 0.35F);
    // Disks and boxes are nearly all bodies, and outline() allocates.
    if (const auto* disk = std::get_if<Disk>(&body.def.shape)) {
      instance.radius = disk->radius * camera.scale;
    } else if (const auto* box = std::get_if<Box>(&body.def.shape)) {
      instance.half_size = box->size * 0.5F * camera.scale;
      if (body.def.angle != 0) instance.axis = rotated({1, 0}, -body.def.angle);
    } else {
      return add_pieces(*this, body.def, camera, instance);
    }
    instances.push_back(instance);
  };
  for (std::size_t slot = 0; slot < frame.bodies.size(); ++slot) {
    if (!frame.bodies[slot].selected) add(frame.bodies[slot], colors.empty() ? 0 : colors[slot]);
  }
  for (const BodyId id : frame.selected) add(*frame.find(id), 0);
}

}  // namespace shove::editor
