#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/visibility.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// A shorter MTV is drawn this long, and thin, so that its direction shows.
constexpr float least_arrow = 16;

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

void draw_mtvs(const Canvas& canvas, Workbench& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  const bool inside = bench.moment().has_value();
  for (ShownMtv shown : frame.mtvs) {
    if (!inside && !visibility.marked(frame, shown.a, shown.b, shown.point)) continue;
    if (frame.focus && frame.focus->a == shown.b && frame.focus->b == shown.a) {
      shown = {shown.b, shown.a, shown.point, -shown.mtv, shown.share_b, shown.share_a};
    }
    draw_mtv(canvas, frame, shown,
             inside || (frame.focus && frame.focus->a == shown.a && frame.focus->b == shown.b));
  }
}

}  // namespace

void add_mtvs_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_mtvs, "mtvs", "MTV arrows", "1",
                     "With each body's share. A thin arrow is longer than life."});
}

}  // namespace shove::editor
