// The open map's objects that are not bodies: spawn points, regions and paths; and its levels.

#include "ui/map_facts.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/canvas.hpp"
#include "view/thinning.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Of more in view, those that are largest on the screen are drawn, spread over it.
constexpr Crowding outlined_objects{2000, 12};
constexpr Crowding named_objects{30, 70};
/// In points, from an object's dot.
constexpr float pointing_reach = 7;

void draw_map_object(const Canvas& canvas, const scene::MapObject& object, ImU32 color,
                     float width) {
  if (!object.points.empty()) {
    canvas.path(object.points, color, width);
    if (object.kind == scene::MapObject::Kind::polygon)
      canvas.line(object.points.back(), object.points.front(), color, width);
  } else if (object.shape) {
    canvas.body(*object.shape, object.pose, color, width);
  }
  canvas.dot(object.pose.position, color, object.shape ? 2 : 3.5F);
}

/// To the objects and points that its properties name.
void draw_references(const Canvas& canvas, const MapSource& map, Vec2 from,
                     const std::vector<scene::MapProperty>& properties) {
  for (const scene::MapProperty& property : properties) {
    if (property.object)
      canvas.arrow(from, map.objects[*property.object].pose.position, palette::a, 1.5F);
    if (property.type == scene::MapProperty::Type::point) canvas.dot(property.point, palette::a);
    draw_references(canvas, map, from, property.items);
  }
}

void draw_object_tooltip(const MapSource& map, const scene::MapObject& object) {
  ImGui::SetNextWindowSize({px(320), 0});
  ImGui::BeginTooltip();
  draw_object_facts(map, object);
  ImGui::EndTooltip();
}

void draw_map_objects(const Canvas& canvas, Viewer& bench, const Scenery& scenery) {
  const MapSource* map = bench.document().map();
  if (!map) return;
  const Camera& camera = canvas.camera;
  const Aabb view = camera.visible();
  for (const scene::MapLevel& level : map->levels) {
    if (level.taken && map->levels.size() > 1 && overlaps(level.box, view))
      canvas.box(level.box, faded(palette::dim, 0.4F));
  }
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < map->objects.size(); ++item) {
    const Aabb& box = map->object_boxes[item];
    if (map->has_body[item] || !overlaps(box, view)) continue;
    claims.push_back({item, map->objects[item].pose.position, length(size_of(box))});
  }
  thin_out(claims, outlined_objects, bench.frame(), camera);

  const bool points = ImGui::IsWindowHovered() && !ImGui::IsAnyMouseDown();
  const scene::MapObject* pointed = nullptr;
  float nearest = px(pointing_reach);
  for (const Claim& claim : claims) {
    const scene::MapObject& object = map->objects[claim.item];
    draw_map_object(canvas, object, faded(palette::text, object.visible ? 0.7F : 0.35F), 1);
    const float distance = length(camera.to_screen(claim.at) - vec(ImGui::GetIO().MousePos));
    if (!points || distance >= nearest) continue;
    nearest = distance;
    pointed = &object;
  }

  std::erase_if(claims, [&](const Claim& claim) {
    const scene::MapObject& object = map->objects[claim.item];
    return (object.name.empty() && object.type.empty()) || !holds(view, claim.at);
  });
  thin_out(claims, named_objects, bench.frame(), camera);
  for (const Claim& claim : claims) {
    const Aabb& box = map->object_boxes[claim.item];
    // A small object's name goes above it, and a region's inside.
    const bool small = size_of(box).y * camera.scale < px(60);
    canvas.tag(small ? Vec2{claim.at.x, box.max.y} : claim.at, {0, 1},
               object_caption(map->objects[claim.item]), palette::text);
  }

  for (const scene::MapObject* object : {scenery.studied_object(*map), pointed}) {
    if (!object) continue;
    draw_map_object(canvas, *object, palette::a, 2);
    draw_references(canvas, *map, object->pose.position, object->properties);
  }
  if (pointed) draw_object_tooltip(*map, *pointed);
}

}  // namespace

void add_map_objects_overlay(Parts& parts) {
  parts.add_overlay(
      {Layer::marks, draw_map_objects, "map-objects", "Map objects", "",
       "Those of an open map that are not bodies. Point at a dot for its properties."});
}

}  // namespace shove::editor
