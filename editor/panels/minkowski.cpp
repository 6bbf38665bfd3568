// The Minkowski difference of the pair under study.

#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/canvas.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr float fact_lines = 4;

/// The angle of the box whose frame the narrow phase works in; a's if neither is a box.
float frame_angle(const FocusPair& pair) {
  const bool use_b = !std::holds_alternative<Box>(pair.def_a.shape) &&
                     std::holds_alternative<Box>(pair.def_b.shape);
  return use_b ? pair.def_b.angle : pair.def_a.angle;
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

void draw_plot(const FocusPair& pair, float turn, const Aabb& area) {
  RoundedPolygon shape = pair.difference;
  for (Vec2& point : shape.points) point = rotated(point, turn);
  const Vec2 nearest = rotated(pair.separation.nearest(), turn);
  const Vec2 normal = rotated(pair.separation.normal, turn);

  // Beside a long wall the whole outline is a sliver, so keep to the part around the origin.
  const Aabb whole = box_of(shape);
  const float thickness = shorter_side(whole);
  const Aabb near = grown(box_between({0, 0}, nearest), 2 * thickness);
  const Aabb shown{{std::max(whole.min.x, near.min.x), std::max(whole.min.y, near.min.y)},
                   {std::min(whole.max.x, near.max.x), std::min(whole.max.y, near.max.y)}};
  Camera camera{area};
  camera.frame(merged(shown, {}), 0.78F);

  const Canvas canvas(camera);
  canvas.list->AddRectFilled(im(area.min), im(area.max), palette::canvas, px(4));
  canvas.list->PushClipRect(im(area.min), im(area.max), true);
  canvas.grid(false);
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
  canvas.dot({0, 0}, palette::b, 3.5F);
  const Vec2 onwards = pair.separation.distance <= 0 ? normal : -normal;
  canvas.tag({0, 0}, -onwards, "origin", palette::b);
  canvas.tag(nearest, onwards, overlapping ? "MTV" : "nearest",
             overlapping ? palette::mtv : palette::minkowski);
  canvas.list->PopClipRect();
}

void draw_numbers(const FocusPair& pair, float turn) {
  const Separation& s = pair.separation;
  const std::string feature = s.feature == Feature::edge ? "an edge" : "a corner";
  if (s.distance < 0) {
    fact("Overlap", brief(s.depth()) + ", decided by " + feature);
    fact("MTV", brief(rotated(s.mtv(), turn)), palette::mtv);
  } else {
    fact("Gap", brief(s.distance) + ", nearest to " + feature);
    fact("Nearest", brief(rotated(s.nearest(), turn)), palette::minkowski);
  }
  fact("Normal", brief(rotated(s.normal, turn)));
  text("Gives way", palette::dim);
  ImGui::SameLine(px(96));
  text("a " + percent(share_of(pair.def_a.mass, pair.def_b.mass)), palette::a);
  ImGui::SameLine(0, px(12));
  text("b " + percent(share_of(pair.def_b.mass, pair.def_a.mass)), palette::b);
  ImGui::SameLine(0, px(12));
  text("masses " + brief(pair.def_a.mass) + " : " + brief(pair.def_b.mass), palette::dim);
}

struct MinkowskiPanel {
  Workbench& bench;
  bool box_frame = true;
};

void draw_minkowski(MinkowskiPanel& panel) {
  const Frame& frame = panel.bench.frame();
  bool& box_frame = panel.box_frame;
  ImGui::AlignTextToFramePadding();
  heading("Minkowski difference");
  ImGui::SameLine(std::max(px(160), ImGui::GetWindowWidth() - px(142)));
  if (toggle_button("Box frame", box_frame, px(82))) box_frame = true;
  tooltip("Turned so that the box stands upright, as the narrow phase sees it.");
  ImGui::SameLine(0, px(2));
  if (toggle_button("World", !box_frame, px(58))) box_frame = false;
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
  text("a  " + frame.name(pair.a), palette::a);
  ImGui::SameLine(0, px(16));
  text("b  " + frame.name(pair.b), palette::b);
  if (panel.bench.moment() && panel.bench.moment()->phase == Phase::push) {
    ImGui::SameLine(0, px(16));
    text("before this push", palette::dim);
  }
  Aabb area = free_area();
  area.max.y = std::max(area.max.y - fact_lines * ImGui::GetTextLineHeightWithSpacing(),
                        area.min.y + px(60));
  const float turn = box_frame ? -frame_angle(pair) : 0;
  ImGui::Dummy(im(size_of(area)));
  draw_plot(pair, turn, area);
  draw_numbers(pair, turn);
}

}  // namespace

void add_minkowski_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_minkowski, "show-minkowski", "Minkowski", "Shift+F8"});
}

}  // namespace shove::editor
