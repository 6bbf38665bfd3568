#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "view/canvas.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

void draw_guides(const Canvas& canvas, Workbench& bench, const Picking& picking) {
  const ShownBody* body = bench.frame().find(picking.hovered);
  if (!body) return;
  const Aabb view = canvas.camera.visible();
  for (const float x : {body->reach.min.x, body->reach.max.x})
    canvas.dashed_line({x, std::clamp(body->box.min.y, view.min.y, view.max.y)}, {x, view.min.y},
                       palette::dim);
}

}  // namespace

void add_intervals_overlay(Parts& parts) {
  parts.add_overlay(
      {Layer::marks, draw_guides, "intervals", "X intervals", "8", "The strip under the view."});
}

}  // namespace shove::editor
