#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_guides(const Canvas& canvas, Viewer& bench, const Picking& picking) {
  const Frame& frame = bench.frame();
  const Aabb view = canvas.camera.visible();
  const auto guide = [&](const ShownBody* body, ImU32 color) {
    if (!body || body->hidden) return;
    const float top = std::clamp(centre_of(body->box).y, view.min.y, view.max.y);
    for (const float x : {body->box.min.x, body->box.max.x})
      canvas.dashed_line({x, top}, {x, view.min.y}, color);
  };
  guide(frame.find(picking.hovered), palette::dim);
  if (!frame.has_small_selection()) return;
  for (const BodyId id : frame.selected) guide(frame.find(id), faded(color_of(frame, id), 0.45F));
}

}  // namespace

void add_intervals_overlay(Parts& parts) {
  parts.add_overlay(
      {Layer::marks, draw_guides, "intervals", "X intervals", "8", "The strip under the view."});
}

}  // namespace shove::editor
