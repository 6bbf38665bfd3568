#include "view/marks.hpp"

#include <algorithm>
#include <cmath>

#include "debug/text.hpp"
#include "workbench/probe.hpp"

namespace shove::editor {

void draw_arc(const Canvas& canvas, Vec2 centre, float radius, float from, float sweep, ImU32 color,
              bool head) {
  const int segments = 2 + static_cast<int>(std::abs(sweep) / 5);
  std::vector<Vec2> points;
  for (int n = 0; n <= segments; ++n) {
    const float part = static_cast<float>(n) / static_cast<float>(segments);
    points.push_back(centre + rotated({radius, 0}, from + sweep * part));
  }
  canvas.path(points, color, 1.2F);
  if (!head) return;
  const Vec2 along = rotated({0, std::copysign(px(7) / canvas.camera.scale, sweep)}, from + sweep);
  canvas.arrow(points.back() - along * 0.5F, points.back() + along * 0.5F, color, 1);
}

Vec2 hinge_arm(const BodyDef& def) {
  const Vec2 offset = rotated(def.position - def.hinge->pivot, -def.angle);
  const Aabb local = bounding_box(def.shape, {});
  const Vec2 way = length(offset) > 0 ? offset / length(offset) : Vec2{1, 0};
  const Vec2 far{way.x < 0 ? local.min.x : local.max.x, way.y < 0 ? local.min.y : local.max.y};
  return offset + way * (dot(far, way));
}

float spin_radius(const BodyDef& def) {
  return 0.6F * length(size_of(bounding_box(def.shape, {})));
}

float spin_sweep(const BodyDef& def) {
  return std::clamp(def.angular_velocity * arrow_seconds, -340.0F, 340.0F);
}

void draw_query(const Canvas& canvas, const Frame& frame, const scene::AnsweredQuery& answered) {
  const auto& [query, result] = answered;
  const Vec2 from = query.pose.position;
  const auto shape_at = [&, &asked = query](Vec2 at, ImU32 color) {
    if (asked.shape && in_range(at)) {
      canvas.body(*asked.shape, {at, asked.pose.angle}, color, 1.5F, faded(color, 0.08F));
    }
  };
  const auto light = [&](BodyId id) {
    const ShownBody* body = frame.find(id);
    if (body) canvas.body(body->def.shape, body->def.pose(), palette::contact, 2);
  };
  shape_at(from, palette::text);
  canvas.dot(from, palette::text);
  for (const BodyId id : result.bodies) light(id);
  if (query.move != Vec2{0, 0}) {
    const bool stops = query.kind == scene::Query::Kind::cast_first && !result.hits.empty();
    const Vec2 end = from + query.move * (stops ? result.hits.front().fraction : 1);
    canvas.arrow(from, end, palette::text, 1.5F);
    canvas.dashed_line(end, from + query.move, palette::dim);
    if (result.hits.empty()) shape_at(end, palette::dim);
  }
  for (const Hit& hit : result.hits) {
    light(hit.body);
    shape_at(from + query.move * hit.fraction, palette::contact);
    canvas.dot(hit.point, palette::contact, 4);
    canvas.arrow(hit.point, hit.point + hit.normal * px(26) / canvas.camera.scale, palette::mtv,
                 1.5F);
  }
  if (query.kind != scene::Query::Kind::free_place) return;
  draw_arc(canvas, from, query.max_distance, 0, 360, result.place ? palette::dim : palette::alarm,
           false);
  if (!result.place) return;
  shape_at(*result.place, palette::contact);
  canvas.arrow(from, *result.place, palette::contact, 1.5F);
}

void draw_gap(const Canvas& canvas, const Frame& frame, Vec2 from, Vec2 to) {
  const std::optional<Separation> found = distance_between(frame, from, to);
  if (!found) return;
  const Vec2 half = found->normal * found->distance * 0.5F;
  canvas.line(found->point - half, found->point + half, palette::contact, 2);
  canvas.dot(found->point - half, palette::contact);
  canvas.dot(found->point + half, palette::contact);
  canvas.tag(found->point, {0, -1},
             (found->distance < 0 ? "overlap " : "gap ") + brief(std::abs(found->distance), 6),
             palette::contact);
}

ImU32 color_of(SweepVerdict verdict) {
  if (verdict == SweepVerdict::kept) return palette::contact;
  return verdict == SweepVerdict::apart_on_y ? palette::alarm : palette::dim;
}

}  // namespace shove::editor
