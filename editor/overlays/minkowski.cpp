#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

void draw_difference(const Canvas& canvas, Workbench& bench) {
  const Frame& frame = bench.frame();
  if (!frame.focus) return;
  const FocusPair& pair = *frame.focus;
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

}  // namespace

void add_minkowski_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_difference, "minkowski", "Minkowski outline", "2",
                     "Placed so that b's centre plays the origin."});
}

}  // namespace shove::editor
