// Marks for what a body's outline does not show, and for queries and failed expectations.

#include "debug/text.hpp"
#include "testing/live_check.hpp"
#include "view/overlays.hpp"

namespace shove::editor {
namespace {

/// Failures beyond these many are left to the panel.
constexpr int max_ghosts = 100;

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

std::string badge(const BodyDef& def) {
  std::string words;
  const auto add = [&](const std::string& word) { words += (words.empty() ? "" : " · ") + word; };
  if (!def.enabled) add("off");
  if (def.sensor) add("sensor");
  if (def.friction > 0) add("μ " + brief(def.friction));
  if (def.floor_friction > 0) add("floor " + brief(def.floor_friction));
  if (def.strength != unbreakable) add("strength " + brief(def.strength));
  if (def.layers != BodyDef{}.layers) add("on " + layer_list(def.layers));
  if (def.mask != all_layers) add("meets " + layer_list(def.mask));
  return words;
}

void draw_ghost(const Canvas& canvas, const Frame& frame, const scene::ExpectBody& wanted) {
  const ShownBody* body = frame.find(frame.runner->find(wanted.body));
  if (!body) return;
  const BodyDef& def = body->def;
  const Pose pose{wanted.position.value_or(def.position), wanted.angle.value_or(def.angle)};
  if (!in_range(pose.position)) return;
  canvas.body(def.shape, pose, palette::alarm, 1.5F, faded(palette::alarm, 0.12F));
  canvas.arrow(pose.position, def.position, palette::alarm, 1.5F);
  if (wanted.velocity) {
    canvas.arrow(pose.position, pose.position + *wanted.velocity * arrow_seconds,
                 faded(palette::alarm, 0.6F), 1);
  }
  const Aabb box = bounding_box(def.shape, pose);
  canvas.tag({centre_of(box).x, box.min.y}, {0, -1}, "expected", palette::alarm);
}

/// A failed pair, as the place of b at which its depth would hold.
std::optional<scene::ExpectBody> place_for(const Frame& frame, const scene::ExpectPair& pair) {
  const ShownBody* a = frame.find(frame.runner->find(pair.a));
  const ShownBody* b = frame.find(frame.runner->find(pair.b));
  if (!a || !b) return std::nullopt;
  const Separation now = separation(a->def.shape, a->def.pose(), b->def.shape, b->def.pose());
  return scene::ExpectBody{pair.b, b->def.position - now.normal * (now.distance + pair.depth)};
}

}  // namespace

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

void draw_traits(const Canvas& canvas, const ShownBody& body, bool with_words) {
  const BodyDef& def = body.def;
  const ImU32 color = faded(palette::text, body.selected ? 0.8F : 0.45F);
  if (def.hinge) {
    draw_hinge(canvas, def, color);
  } else if (def.turns) {
    const float radius = px(5) / canvas.camera.scale;
    draw_arc(canvas, def.position + Vec2{0, 3 * radius}, radius, 120, 270, color, true);
  }
  if (def.angular_velocity != 0) {
    draw_arc(canvas, def.position, spin_radius(def), def.angle, spin_sweep(def), color, true);
  }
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
    const Vec2 from = a->def.position;
    const Vec2 to = b->def.position;
    if (!overlaps(box_between(from, to), canvas.camera.visible())) continue;
    const bool taut = length(to - from) >= pair.rule.max_distance * 0.999F;
    if (std::isfinite(pair.rule.max_distance)) {
      canvas.line(from, to, faded(palette::text, taut ? 0.7F : 0.3F), taut ? 2.5F : 1.5F);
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

void draw_failures(const Canvas& canvas, const Frame& frame, const scene::Scene& scene,
                   const LiveCheck& check) {
  int drawn = 0;
  for (std::size_t index = 0; index < scene.expect.size() && drawn < max_ghosts; ++index) {
    const scene::Expectation& expectation = scene.expect[index];
    if (expectation.step != frame.runner->step_index()) continue;
    const scene::Verdict* verdict = check.verdict(scene, index);
    if (!verdict || verdict->passed) continue;
    ++drawn;
    if (const auto* body = std::get_if<scene::ExpectBody>(&expectation.check)) {
      draw_ghost(canvas, frame, *body);
    } else if (const auto* pair = std::get_if<scene::ExpectPair>(&expectation.check)) {
      if (const auto place = place_for(frame, *pair)) draw_ghost(canvas, frame, *place);
    }
  }
}

}  // namespace shove::editor
