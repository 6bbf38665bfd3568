#include "view/overlays.hpp"

#include "debug/text.hpp"
#include "view/body_batch.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Marks are left out on bodies smaller than this many points, where they would only hide them.
constexpr float least_marked_size = 12;
/// A shorter MTV is drawn this long, and thin, so that its direction shows.
constexpr float least_arrow = 16;
constexpr float velocity_arrow_seconds = 0.25F;

/// Tells which bodies are in view, and large enough for marks.
class Visibility {
 public:
  explicit Visibility(const Camera& camera)
      : view_(camera.visible()), least_(px(least_marked_size) / camera.scale) {}

  [[nodiscard]] bool marked(const ShownBody* body) const {
    if (!body || !overlaps(body->box, view_)) return false;
    return body->selected || std::min(size_of(body->box).x, size_of(body->box).y) >= least_;
  }
  [[nodiscard]] bool marked(const Frame& frame, BodyId a, BodyId b, Vec2 point) const {
    return holds(view_, point) && (marked(frame.find(a)) || marked(frame.find(b)));
  }

 private:
  Aabb view_;
  float least_;
};

void draw_labels(const Canvas& canvas, const Frame& frame, const Visibility& visibility) {
  const float line_height = ImGui::GetFontSize();
  for (const ShownBody& body : frame.bodies) {
    if (!visibility.marked(&body)) continue;
    const std::string& words = body.look->label.empty() ? body.look->name : body.look->label;
    const bool wall = body.def.mass == infinite_mass && body.look->label.empty();
    const Vec2 room = size_of(body.box) * canvas.camera.scale;
    const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    if (room.y >= line_height && room.x >= width + px(5)) {
      canvas.label(centre_of(body.box), words, faded(palette::text, wall ? 0.5F : 0.9F));
    } else if (body.selected && frame.selected.size() <= 2) {
      canvas.tag({centre_of(body.box).x, body.box.min.y}, {0, -1}, words, color_of(frame, body));
    }
  }
}

void draw_mtv(const Canvas& canvas, const ShownMtv& shown, bool in_focus) {
  const float pixels = length(shown.mtv) * canvas.camera.scale;
  if (pixels <= 0) return;
  const float stretch = std::max(1.0F, px(least_arrow) * (in_focus ? 1.6F : 1.0F) / pixels);
  const Vec2 mtv = shown.mtv * stretch;
  const Vec2 at = shown.point;
  canvas.arrow(at - mtv * 0.5F, at + mtv * 0.5F, palette::mtv, stretch > 1 ? 1.2F : 2.2F);
  if (stretch > 1 && !in_focus) return;
  // Beside the MTV and together as long as it: how far each body gives way.
  const Vec2 split = at + rotated(shown.mtv, 90) * (px(11) / pixels) + mtv * (shown.share_a - 0.5F);
  canvas.arrow(split, split - mtv * shown.share_a, palette::a);
  canvas.arrow(split, split + mtv * shown.share_b, palette::b);
  if (!in_focus) return;
  const Vec2 aside = rotated(mtv, 90) * 0.9F;
  canvas.tag(split - mtv * shown.share_a, aside - mtv, percent(shown.share_a), palette::a);
  canvas.tag(split + mtv * shown.share_b, aside + mtv, percent(shown.share_b), palette::b);
}

void draw_mtvs(const Canvas& canvas, const Frame& frame, const Visibility& visibility,
               bool inside) {
  for (ShownMtv shown : frame.mtvs) {
    if (!inside && !visibility.marked(frame, shown.a, shown.b, shown.point)) continue;
    if (frame.focus && frame.focus->a == shown.b && frame.focus->b == shown.a) {
      shown = {shown.b, shown.a, shown.point, -shown.mtv, shown.share_b, shown.share_a};
    }
    draw_mtv(canvas, shown,
             inside || (frame.focus && frame.focus->a == shown.a && frame.focus->b == shown.b));
  }
}

void draw_minkowski(const Canvas& canvas, const FocusPair& pair) {
  const Vec2 origin = pair.def_b.position;
  RoundedPolygon placed = pair.difference;
  for (Vec2& point : placed.points) point += origin;
  canvas.polygon(placed, palette::minkowski, 1.5F, faded(palette::minkowski, 0.06F));
  const Vec2 nearest = origin + pair.separation.nearest();
  if (pair.separation.distance < 0) {
    canvas.arrow(origin, nearest, palette::mtv);
  } else {
    canvas.dashed_line(origin, nearest, palette::dim);
  }
  canvas.dot(origin, palette::b, 2.5F);
  canvas.dot(nearest, palette::minkowski);
}

void draw_sweep(const Canvas& canvas, const Frame& frame, const ShownBody& swept) {
  const Aabb view = canvas.camera.visible();
  canvas.box({{swept.reach.min.x, view.min.y}, {swept.reach.max.x, view.max.y}}, 0,
             faded(palette::a, 0.09F));
  canvas.line({swept.reach.min.x, view.min.y}, {swept.reach.min.x, view.max.y}, palette::a, 1.5F);
  canvas.box(swept.reach, palette::a, faded(palette::a, 0.25F));
  for (const SweepCandidate& candidate : frame.candidates) {
    const ShownBody* body = frame.find(candidate.id);
    if (!body || !overlaps(body->reach, view)) continue;
    const ImU32 color = color_of(candidate.verdict);
    canvas.box(body->reach, color, faded(color, 0.15F));
  }
}

void draw_trails(const Canvas& canvas, const Timeline& timeline) {
  const Trails& trails = timeline.trails();
  for (std::size_t index = 0; index < trails.names().size(); ++index) {
    const bool second = index == 1 && trails.names().size() == 2;
    const ImU32 color = faded(second ? palette::b : palette::a, 0.6F);
    canvas.path(trails.path(index, timeline.step()), color, 1.5F);
  }
}

}  // namespace

void draw_overlays(const Canvas& canvas, Workbench& bench, const Overlays& overlays) {
  const Frame& frame = bench.frame();
  const World& world = frame.runner->world();
  const Visibility visibility(canvas.camera);
  if (const auto& bounds = world.settings().bounds) canvas.box(*bounds, palette::body);
  if (overlays.trails) draw_trails(canvas, bench.timeline());
  for (const Ghost& ghost : frame.ghosts) {
    const ShownBody* body = frame.find(ghost.id);
    if (!visibility.marked(body)) continue;
    canvas.body(body->def.shape, ghost.pose, faded(color_of(frame, *body), 0.45F), 1);
  }
  for (const ShownBody& body : frame.bodies) {
    if (!(overlays.boxes || overlays.velocities) || !visibility.marked(&body)) continue;
    if (overlays.boxes) canvas.box(body.reach, faded(palette::dim, 0.55F));
    const Vec2 tip = body.def.position + body.def.velocity * velocity_arrow_seconds;
    if (overlays.velocities) canvas.arrow(body.def.position, tip, faded(palette::text, 0.7F), 1.2F);
  }
  if (const ShownBody* swept = frame.find(frame.swept)) draw_sweep(canvas, frame, *swept);
  if (overlays.labels) draw_labels(canvas, frame, visibility);
  if (overlays.contacts && (!bench.moment() || bench.moment()->phase == Phase::events)) {
    for (const Contact& contact : world.contacts()) {
      if (!visibility.marked(frame, contact.a, contact.b, contact.point)) continue;
      canvas.dot(contact.point, palette::contact, 2.5F);
    }
  }
  if (overlays.minkowski && frame.focus) draw_minkowski(canvas, *frame.focus);
  if (overlays.mtvs) draw_mtvs(canvas, frame, visibility, bench.moment().has_value());
}

ImU32 color_of(SweepVerdict verdict) {
  if (verdict == SweepVerdict::kept) return palette::contact;
  return verdict == SweepVerdict::apart_on_y ? palette::alarm : palette::dim;
}

}  // namespace shove::editor
