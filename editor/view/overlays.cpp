#include "view/overlays.hpp"

#include <algorithm>

#include "debug/text.hpp"
#include "view/body_batch.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Marks are left out on bodies smaller than this many points, where they would only hide them.
constexpr float least_marked_size = 12;
/// A shorter MTV is drawn this long, and thin, so that its direction shows.
constexpr float least_arrow = 16;

/// Tells which bodies are in view, and large enough for marks.
class Visibility {
 public:
  explicit Visibility(const Camera& camera)
      : view_(camera.visible()), least_(px(least_marked_size) / camera.scale) {}

  /// A thin body counts as small, unless `by_length`.
  [[nodiscard]] bool marked(const ShownBody* body, bool by_length = false) const {
    if (!body || body->hidden || !overlaps(body->box, view_)) return false;
    const Vec2 size = size_of(body->box);
    return body->selected ||
           (by_length ? std::max(size.x, size.y) / 2 : std::min(size.x, size.y)) >= least_;
  }
  [[nodiscard]] bool marked(const Frame& frame, BodyId a, BodyId b, Vec2 point) const {
    if (!holds(view_, point)) return false;
    const auto is_marked = [&](BodyId id) {
      const bool selected = frame.selected.size() > 8 ||
                            std::ranges::find(frame.selected, id) != frame.selected.end();
      return (selected || frame.digest_of(id).size >= least_) && marked(frame.find(id));
    };
    return (is_marked(a) || is_marked(b)) && !frame.hides(a) && !frame.hides(b);
  }

 private:
  Aabb view_;
  float least_;
};

const std::string& caption(const ShownBody& body) {
  return body.look->label.empty() ? body.look->name : body.look->label;
}

void draw_labels(const Canvas& canvas, const Frame& frame, const Visibility& visibility,
                 bool over_pictures) {
  for (const ShownBody& body : frame.bodies) {
    if (!visibility.marked(&body) || frame.in_focus(body.id)) continue;
    const std::string& words = caption(body);
    const bool wall = body.def.mass == infinite_mass && body.look->label.empty();
    const Vec2 room = size_of(body.box) * canvas.camera.scale;
    if (room.y >= ImGui::GetFontSize() && room.x >= ImGui::CalcTextSize(words.c_str()).x + px(4)) {
      if (over_pictures) {
        canvas.tag(centre_of(body.box), {0, 0}, words, wall ? palette::body : palette::text);
      } else {
        canvas.label(centre_of(body.box), words,
                     faded(palette::text, wall && !body.selected ? 0.5F : 0.9F));
      }
    } else if (body.selected && frame.selected.size() <= 2) {
      canvas.tag({centre_of(body.box).x, body.box.min.y}, {0, -1}, words, color_of(frame, body));
    }
  }
}

/// Names the pair under study, with each body's share of the push, clear of the arrows.
void draw_pair_tags(const Canvas& canvas, const Frame& frame, const FocusPair& pair) {
  const ShownMtv* push = nullptr;
  for (const ShownMtv& shown : frame.mtvs) {
    if (frame.in_focus(shown.a) && frame.in_focus(shown.b)) push = &shown;
  }
  const bool stacked = std::abs(pair.separation.normal.y) > 0.7F;
  const bool b_above = !stacked || pair.separation.normal.y > 0;
  for (const BodyId id : {pair.a, pair.b}) {
    const ShownBody& body = *frame.find(id);
    std::string words = caption(body);
    if (push) words += "  " + percent(id == push->a ? push->share_a : push->share_b);
    const bool above = b_above == (id == pair.b);
    const Vec2 size = size_of(body.box);
    Vec2 at{centre_of(body.box).x, above ? body.box.max.y : body.box.min.y};
    Vec2 direction{0, above ? 1 : -1};
    // The end of a long wall may be far from the action.
    if (size.x > 4 * size.y)
      at.x = std::clamp(pair.separation.point.x, body.box.min.x, body.box.max.x);
    if (size.y > 4 * size.x) {
      const bool right = centre_of(body.box).x > pair.separation.point.x;
      at = {right ? body.box.max.x : body.box.min.x, pair.separation.point.y};
      at.y += px(above ? 40 : -40) / canvas.camera.scale;
      direction = {right ? 1 : -1, 0};
    }
    canvas.tag(at, direction, words, color_of(frame, body));
  }
}

/// The MTV at the contact, and from each body's centre the part by which it gives way.
void draw_mtv(const Canvas& canvas, const Frame& frame, const ShownMtv& shown, bool studied) {
  const float pixels = length(shown.mtv) * canvas.camera.scale;
  if (pixels <= 0) return;
  const float stretch = std::max(1.0F, px(least_arrow) * (studied ? 1.4F : 1.0F) / pixels);
  const Vec2 mtv = shown.mtv * stretch;
  const float width = stretch > 1 ? 1.2F : 2.2F;
  canvas.arrow(shown.point - mtv * 0.5F, shown.point + mtv * 0.5F, palette::mtv, width);
  if (stretch > 1 && !studied) return;
  const auto give_way = [&](BodyId id, Vec2 whole, float share, ImU32 color) {
    const ShownBody* body = frame.find(id);
    if (!body || share <= 0) return;
    Vec2 from = body->def.position;
    if (studied && frame.focus) {
      from = (id == frame.focus->a ? frame.focus->def_a : frame.focus->def_b).position;
    }
    canvas.arrow(from, from + whole * share, color, width);
  };
  give_way(shown.a, -mtv, shown.share_a, palette::a);
  give_way(shown.b, mtv, shown.share_b, palette::b);
}

void draw_mtvs(const Canvas& canvas, const Frame& frame, const Visibility& visibility,
               bool inside) {
  for (ShownMtv shown : frame.mtvs) {
    if (!inside && !visibility.marked(frame, shown.a, shown.b, shown.point)) continue;
    if (frame.focus && frame.focus->a == shown.b && frame.focus->b == shown.a) {
      shown = {shown.b, shown.a, shown.point, -shown.mtv, shown.share_b, shown.share_a};
    }
    draw_mtv(canvas, frame, shown,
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
    canvas.line(origin, nearest, palette::mtv, 1.2F);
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

/// From the body's edge, clear of its name. With a handle, it starts at the centre.
void draw_velocity(const Canvas& canvas, const ShownBody& body, bool has_handle) {
  const Vec2 move = body.def.velocity * arrow_seconds;
  if (move == Vec2{0, 0}) return;
  const float inset = has_handle ? 0 : shorter_side(body.box) / 2;
  const Vec2 tail = body.def.position + move / length(move) * inset;
  canvas.arrow(tail, tail + move, faded(palette::text, 0.7F), 1.2F);
}

void draw_trails(const Canvas& canvas, const Workbench& bench) {
  const Timeline& timeline = bench.timeline();
  const Trails& trails = timeline.trails();
  for (std::size_t index = 0; index < trails.names().size(); ++index) {
    if (bench.hidden().contains(trails.names()[index])) continue;
    const bool second = index == 1 && trails.names().size() == 2;
    const ImU32 color = faded(second ? palette::b : palette::a, 0.6F);
    canvas.path(trails.path(index, timeline.step()), color, 1.5F);
  }
}

}  // namespace

void draw_overlays(const Canvas& canvas, Workbench& bench, const Overlays& overlays,
                   bool over_pictures) {
  const Frame& frame = bench.frame();
  const World& world = frame.runner->world();
  const Visibility visibility(canvas.camera);
  if (const auto& bounds = world.settings().bounds) canvas.box(*bounds, palette::body);
  if (overlays.trails) draw_trails(canvas, bench);
  for (const Ghost& ghost : frame.ghosts) {
    const ShownBody* body = frame.find(ghost.id);
    if (!visibility.marked(body)) continue;
    canvas.body(body->def.shape, ghost.pose, faded(color_of(frame, *body), 0.45F), 1);
  }
  for (const ShownBody& body : frame.bodies) {
    if (!(overlays.boxes || overlays.velocities) || !visibility.marked(&body)) continue;
    if (overlays.boxes) canvas.box(body.reach, faded(palette::dim, 0.55F));
    if (overlays.velocities)
      draw_velocity(canvas, body, body.selected && frame.selected.size() == 1);
  }
  if (overlays.traits) {
    draw_pair_rules(canvas, frame);
    for (const ShownBody& body : frame.bodies) {
      if (visibility.marked(&body, true))
        draw_traits(canvas, body, overlays.labels && !frame.in_focus(body.id));
    }
    draw_breaks(canvas, frame);
  }
  if (overlays.queries) {
    for (const scene::AnsweredQuery& answered : frame.queries) draw_query(canvas, frame, answered);
  }
  if (const ShownBody* swept = frame.find(frame.swept)) draw_sweep(canvas, frame, *swept);
  if (overlays.labels) draw_labels(canvas, frame, visibility, over_pictures);
  if (overlays.contacts && (!bench.moment() || bench.moment()->phase == Phase::events)) {
    for (const Contact& contact : world.contacts()) {
      if (!visibility.marked(frame, contact.a, contact.b, contact.point)) continue;
      canvas.dot(contact.point, palette::contact, 2.5F);
    }
  }
  if (overlays.minkowski && frame.focus) draw_minkowski(canvas, *frame.focus);
  if (overlays.mtvs) draw_mtvs(canvas, frame, visibility, bench.moment().has_value());
  if (overlays.labels && frame.focus) draw_pair_tags(canvas, frame, *frame.focus);
}

ImU32 color_of(SweepVerdict verdict) {
  if (verdict == SweepVerdict::kept) return palette::contact;
  return verdict == SweepVerdict::apart_on_y ? palette::alarm : palette::dim;
}

}  // namespace shove::editor
