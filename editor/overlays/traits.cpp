#include <algorithm>
#include <array>
#include <cmath>

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "document/anchors.hpp"
#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_hinge(const Canvas& canvas, const BodyDef& def, ImU32 color) {
  const Hinge& hinge = *def.hinge;
  const float point = px(1) / canvas.camera.scale;
  const Vec2 arm = hinge_arm(def);
  if (hinge.limits) {
    const float sweep =
        std::fmod(std::fmod(hinge.limits->y - hinge.limits->x, 360.0F) + 360, 360.0F);
    draw_arc(canvas, hinge.pivot, length(arm), heading(arm) + hinge.limits->x, sweep, color, false);
    for (const int end : {0, 1}) {
      canvas.dashed_line(hinge.pivot, hinge.pivot + rotated(arm, (*hinge.limits)[end]), color);
    }
  }
  if (hinge.closing_speed > 0)
    canvas.dot(hinge.pivot + rotated(arm, hinge.closed_angle), color, 2.5F);
  if (hinge.locked) {
    canvas.box({hinge.pivot - 5 * point, hinge.pivot + 5 * point}, palette::text, palette::alarm);
  } else {
    canvas.polygon({{hinge.pivot}, 4.5F * point}, palette::text, 1.5F, palette::canvas);
    canvas.dot(hinge.pivot, palette::text, 1.5F);
  }
}

/// Chevrons across the body, which point along a direction in its own frame.
void draw_flow(const Canvas& canvas, const ShownBody& body, Vec2 direction, ImU32 color) {
  const BodyDef& def = body.def;
  const float size = px(5) / canvas.camera.scale;
  const Vec2 ahead = rotated(direction / length(direction), def.angle) * size;
  const Aabb own = bounding_box(def.shape, {});
  const Vec2 span = size_of(own);
  const Vec2 spread = span.x >= span.y ? Vec2{span.x, 0} : Vec2{0, span.y};
  const int count = static_cast<int>(std::clamp(length(spread) / (8 * size), 1.0F, 12.0F));
  for (int index = 0; index < count; ++index) {
    const float along = (static_cast<float>(index) + 0.5F) / static_cast<float>(count) - 0.5F;
    const Vec2 at = def.position + rotated(centre_of(own) + spread * along, def.angle);
    const Vec2 back = at - ahead / 2.0F;
    canvas.path(std::array{back + turned_left(ahead), back + ahead, back - turned_left(ahead)},
                color, 2);
  }
}

void draw_axis(const Canvas& canvas, const ShownBody& body, ImU32 color) {
  const BodyDef& def = body.def;
  const auto draw_rail = [&](Vec2 direction) {
    const Vec2 half = rotated(direction / length(direction), def.angle) * length(size_of(body.box));
    canvas.dashed_line(def.position - half, def.position + half, color);
  };
  if (const auto* direction = std::get_if<Vec2>(&*def.axis)) return draw_rail(*direction);
  for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}}) draw_rail(direction);
}

/// From the body that it is on to its place there.
void draw_tether(const Canvas& canvas, Pose owner, const Attachment& attach, ImU32 color) {
  const Vec2 seat = owner.position + rotated(attach.position, owner.angle);
  canvas.line(owner.position, seat, color, 1.5F);
  canvas.dot(seat, color);
}

std::string badge(const BodyDef& def) {
  std::string words;
  const auto add = [&](const std::string& word) { words += (words.empty() ? "" : " · ") + word; };
  if (!def.enabled) add("off");
  if (def.sensor) add(def.carries ? "carries" : "sensor");
  if (def.senses_sensors) add("senses sensors");
  if (def.softness > 0) add("soft " + brief(def.softness));
  if (def.corner_slip > 0) add("slip " + brief(def.corner_slip));
  if (std::isfinite(def.separation_speed)) add("parts by " + brief(def.separation_speed));
  if (def.friction > 0) add("μ " + brief(def.friction));
  if (def.floor_friction > 0) add("floor " + brief(def.floor_friction));
  if (def.strength != unbreakable) add("strength " + brief(def.strength));
  if (def.layers != BodyDef{}.layers) add("on " + layer_list(def.layers));
  if (def.mask != all_layers) add("meets " + layer_list(def.mask));
  if (def.pushed_by != all_layers) add("pushed by " + layer_list(def.pushed_by));
  return words;
}

void draw_body_traits(const Canvas& canvas, const Frame& frame, const ShownBody& body,
                      bool with_words) {
  const BodyDef& def = body.def;
  const ImU32 color = faded(palette::text, body.selected ? 0.8F : 0.45F);
  if (body.selected && body.look->chase && frame.has_small_selection()) {
    const std::string* quarry = scene::quarry_of(*body.look);
    const ShownBody* target = quarry ? frame.find(frame.runner->find(*quarry)) : nullptr;
    if (target || !quarry)
      canvas.dashed_line(def.position,
                         target ? target->def.position : std::get<Vec2>(body.look->chase->to),
                         color);
  }
  if (def.hinge) {
    draw_hinge(canvas, def, color);
  } else if (def.turns) {
    const float radius = px(5) / canvas.camera.scale;
    draw_arc(canvas, def.position + Vec2{0, 3 * radius}, radius, 120, 270, color, true);
  }
  if (def.angular_velocity != 0) {
    draw_arc(canvas, def.position, spin_radius(def), def.angle, spin_sweep(def), color, true);
  }
  if (def.one_way) draw_flow(canvas, body, *def.one_way, faded(palette::text, 0.8F));
  if (length(def.surface_velocity) > 0) draw_flow(canvas, body, def.surface_velocity, color);
  if (def.axis) draw_axis(canvas, body, color);
  if (const ShownBody* owner = def.attach ? frame.find(def.attach->to) : nullptr)
    draw_tether(canvas, owner->def.pose(), *def.attach, color);
  if (!with_words) return;
  const std::string words = badge(def);
  const Vec2 room = size_of(body.box) * canvas.camera.scale;
  if (words.empty() || ImGui::CalcTextSize(words.c_str()).x > 2.5F * std::max(room.x, room.y))
    return;
  canvas.tag({centre_of(body.box).x, body.box.min.y}, {0, -1}, words, palette::dim);
}

void draw_pair_rules(const Canvas& canvas, const Frame& frame) {
  const float point = px(1) / canvas.camera.scale;
  for (const RuledPair& pair : frame.runner->world().pair_rules()) {
    const ShownBody* a = frame.find(pair.a);
    const ShownBody* b = frame.find(pair.b);
    if (!a || !b || a->hidden || b->hidden) continue;
    const Vec2 from = anchor_in_world(a->def.pose(), pair.rule.anchors[0]);
    const Vec2 to = anchor_in_world(b->def.pose(), pair.rule.anchors[1]);
    if (!overlaps(box_between(from, to), canvas.camera.visible())) continue;
    const bool taut = length(to - from) >= pair.rule.max_distance * 0.999F;
    if (std::isfinite(pair.rule.max_distance)) {
      canvas.line(from, to, faded(palette::text, taut ? 0.7F : 0.3F), taut ? 2.5F : 1.5F);
      if (from != a->def.position) canvas.dot(from, palette::text);
      if (to != b->def.position) canvas.dot(to, palette::text);
      if (b->selected) draw_arc(canvas, from, pair.rule.max_distance, 0, 360, palette::line, false);
    } else {
      canvas.dashed_line(from, to, palette::dim);
    }
    if (pair.rule.collide) continue;
    for (const Vec2 stroke : {Vec2{4, 4}, Vec2{4, -4}}) {
      const Vec2 middle = (from + to) * 0.5F;
      canvas.line(middle - stroke * point, middle + stroke * point, palette::alarm, 1.5F);
    }
  }
}

void draw_breaks(const Canvas& canvas, const Frame& frame) {
  for (const Event& event : frame.runner->world().events()) {
    if (event.type != EventType::breakage) continue;
    for (int ray = 0; ray < 8; ++ray) {
      const Vec2 way = rotated({px(1) / canvas.camera.scale, 0}, 45 * static_cast<float>(ray));
      canvas.line(event.point + way * 5.0F, event.point + way * 14.0F, palette::alarm, 2);
    }
    canvas.tag(event.point + Vec2{px(14) / canvas.camera.scale, 0}, {1, 0},
               frame.name(event.a) + " broke", palette::alarm);
  }
}

void draw_all_traits(const Canvas& canvas, Viewer& bench, const Overlays& overlays) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  const bool labels = overlays.is_on("labels");
  draw_pair_rules(canvas, frame);
  for (const ShownBody& body : frame.bodies) {
    if (visibility.marked(&body, true))
      draw_body_traits(canvas, frame, body, labels && !frame.in_focus(body.id));
  }
  draw_breaks(canvas, frame);
}

}  // namespace

void add_traits_overlay(Parts& parts) {
  parts.add_overlay(
      {Layer::marks, draw_all_traits, "traits", "Traits and links", "",
       "Hinges, spins, rails, one-way bodies, belts, layers, pair rules and the like."});
}

}  // namespace shove::editor
