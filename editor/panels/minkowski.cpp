// The Minkowski difference of the pair under study.

#include "debug/meeting.hpp"
#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

constexpr float fact_lines = 4;

/// The body in whose frame the narrow phase works: a box, or else the first.
bool framed_by_b(const FocusPair& pair) {
  return !std::holds_alternative<Box>(pair.def_a.shape) &&
         std::holds_alternative<Box>(pair.def_b.shape);
}

RoundedPolygon turned_by(RoundedPolygon shape, float turn) {
  for (Vec2& point : shape.points) point = rotated(point, turn);
  return shape;
}

/// Draws the edge or corner on which the nearest point lies.
void mark_feature(const Canvas& canvas, const RoundedPolygon& shape, Feature feature, Vec2 normal) {
  const std::size_t count = shape.points.size();
  std::size_t best = 0;
  float best_score = -max_magnitude * 4;
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 edge = shape.points[(index + 1) % count] - shape.points[index];
    const Vec2 probe = feature == Feature::corner ? shape.points[index]
                                                  : Vec2{edge.y, -edge.x} / (length(edge) + 1e-30F);
    if (const float score = dot(probe, normal); score > best_score) {
      best_score = score;
      best = index;
    }
  }
  const Vec2 out = normal * shape.radius;
  if (feature == Feature::edge) {
    canvas.line(shape.points[best] + out, shape.points[(best + 1) % count] + out, palette::text, 3);
  } else {
    canvas.dashed_line(shape.points[best], shape.points[best] + out, palette::text);
    canvas.dot(shape.points[best], palette::text, 2.5F);
  }
}

void draw_plot(const Frame& frame, float turn, const Aabb& area) {
  const FocusPair& pair = *frame.focus;
  const RoundedPolygon shape = turned_by(pair.difference, turn);
  const Vec2 way_out = rotated(pair.way_out.value_or(Vec2{0, 0}), turn);
  const Vec2 nearest = rotated(pair.separation.nearest(), turn);
  const Vec2 normal = rotated(pair.separation.normal, turn);

  // Beside a long wall the whole outline is a sliver, so keep to the part around the origin.
  Aabb whole = box_of(shape);
  const float thickness = shorter_side(whole);
  for (const RoundedPolygon& other : pair.other_differences)
    whole = merged(whole, box_of(turned_by(other, turn)));
  const Aabb near = grown(box_between({0, 0}, nearest), 2 * thickness);
  const Aabb shown{{std::max(whole.min.x, near.min.x), std::max(whole.min.y, near.min.y)},
                   {std::min(whole.max.x, near.max.x), std::min(whole.max.y, near.max.y)}};
  Camera camera{area};
  camera.frame(merged(shown, box_between({0, 0}, way_out)), 0.78F);

  const Canvas canvas(camera);
  canvas.list->AddRectFilled(im(area.min), im(area.max), palette::canvas, px(4));
  canvas.list->PushClipRect(im(area.min), im(area.max), true);
  canvas.grid(false);
  for (const RoundedPolygon& other : pair.other_differences)
    canvas.polygon(turned_by(other, turn), faded(palette::minkowski, 0.45F), 1,
                   faded(palette::minkowski, 0.05F));
  canvas.polygon(shape, palette::minkowski, 2, faded(palette::minkowski, 0.13F));
  if (shape.radius > 0 && shape.points.size() > 1) {
    canvas.polygon({shape.points}, faded(palette::minkowski, 0.35F), 1);
  }
  mark_feature(canvas, shape, pair.separation.feature, normal);
  const bool overlapping = pair.separation.distance < 0;
  if (overlapping) {
    canvas.arrow({0, 0}, nearest, palette::mtv, 2.2F);
  } else {
    canvas.dashed_line({0, 0}, nearest, palette::text);
  }
  canvas.dot(nearest, palette::minkowski, 3.5F);
  if (pair.way_out) {
    canvas.arrow({0, 0}, way_out, palette::contact, 2.2F);
    canvas.tag(way_out, way_out, "way out", palette::contact);
  }
  canvas.dot({0, 0}, color_of(frame, pair.b), 3.5F);
  const Vec2 onwards = pair.separation.distance <= 0 ? normal : -normal;
  canvas.tag({0, 0}, -onwards, "origin", color_of(frame, pair.b));
  canvas.tag(nearest, onwards, overlapping ? "MTV" : "nearest",
             overlapping ? palette::mtv : palette::minkowski);
  canvas.list->PopClipRect();
}

std::string deciding_feature(const FocusPair& pair) {
  const auto is_disk = [](const BodyDef& def) { return std::holds_alternative<Disk>(def.shape); };
  if (is_disk(pair.def_a) && is_disk(pair.def_b)) return ", along the line of their centres";
  const bool parts = std::holds_alternative<Compound>(pair.def_a.shape) ||
                     std::holds_alternative<Compound>(pair.def_b.shape);
  return std::string(pair.separation.feature == Feature::edge ? ", at an edge" : ", at a corner") +
         (parts ? " of the marked part" : "");
}

void draw_shares(const Frame& frame) {
  const FocusPair& pair = *frame.focus;
  if (pair.share_a + pair.share_b == 0 ||
      (frame.push && !(frame.push->shared && frame.push->load == 0))) {
    const std::string why = why_no_push(*frame.runner, pair.a, pair.b);
    if (!why.empty()) fact("No push", why, palette::dim);
    return;
  }
  text("Gives way", palette::dim);
  ImGui::SameLine(px(96));
  text(percent(pair.gives_way.x), color_of(frame, pair.a));
  ImGui::SameLine(0, px(12));
  text(percent(pair.gives_way.y), color_of(frame, pair.b));
  const auto locked = [](const BodyDef& def) { return def.hinge && def.hinge->locked; };
  words_beside(locked(pair.def_a) || locked(pair.def_b) ? "the hinge is locked"
               : pair.def_a.hinge || pair.def_b.hinge   ? "by leverage about the hinge"
               : pair.share_a + pair.share_b < 0.999F
                   ? "turning included"
                   : "masses " + brief(pair.def_a.mass) + " : " + brief(pair.def_b.mass),
               palette::dim);
}

/// `whose` is empty in the world's frame.
void draw_numbers(const Frame& frame, float turn, const std::string& whose) {
  const FocusPair& pair = *frame.focus;
  const Separation& s = pair.separation;
  const auto vector = [&](Vec2 value) {
    return whose.empty() ? brief(value) : brief(rotated(value, turn)) + " in the frame of " + whose;
  };
  if (s.distance < 0) {
    fact("Overlap", brief(s.depth()) + deciding_feature(pair));
    fact("MTV", vector(s.mtv()), palette::mtv);
  } else {
    fact("Gap", brief(s.distance) + deciding_feature(pair));
    fact("Nearest", vector(s.nearest()), palette::minkowski);
  }
  if (pair.way_out) {
    fact("Way out", vector(*pair.way_out) + ", clear of every part", palette::contact);
  } else {
    fact("Normal", vector(s.normal));
  }
  draw_shares(frame);
}

struct MinkowskiPanel {
  Viewer& bench;
  bool local = false;
};

void draw_minkowski(MinkowskiPanel& panel) {
  const Frame& frame = panel.bench.frame();
  ImGui::AlignTextToFramePadding();
  const Aabb line = free_area();
  heading(size_of(line).x < px(270) ? "A + (−B)" : "Minkowski difference");
  ImGui::SameLine(size_of(line).x - px(118));
  if (toggle_button("World", !panel.local, px(58))) panel.local = false;
  ImGui::SameLine(0, px(2));
  if (toggle_button("Local", panel.local, px(58))) panel.local = true;
  tooltip("Turned so that one body stands upright, as the narrow phase sees it.");
  if (!frame.focus) {
    paragraph(
        panel.bench.moment()
            ? "No pair of bodies is at work in this moment."
            : "Select two bodies, or one to pair it with its deepest or nearest neighbour.\n\n"
              "The two overlap when A + (−B) holds the origin, and the MTV is its boundary "
              "point nearest the origin.");
    return;
  }
  const FocusPair& pair = *frame.focus;
  short_text("A  " + frame.name(pair.a), color_of(frame, pair.a));
  words_beside("B  " + frame.name(pair.b), color_of(frame, pair.b), 16);
  if (panel.bench.moment() && panel.bench.moment()->phase == Phase::push) {
    words_beside("before this push", palette::dim, 16);
  }
  Aabb area = free_area();
  area.max.y = std::max(area.max.y - fact_lines * ImGui::GetTextLineHeightWithSpacing(),
                        area.min.y + px(60));
  const float turn = panel.local ? -(framed_by_b(pair) ? pair.def_b : pair.def_a).angle : 0;
  ImGui::Dummy(im(size_of(area)));
  draw_plot(frame, turn, area);
  draw_numbers(frame, turn, panel.local ? frame.name(framed_by_b(pair) ? pair.b : pair.a) : "");
}

}  // namespace

void add_minkowski_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_minkowski, "show-minkowski", "Minkowski", "Shift+F8"});
}

}  // namespace shove::editor
