#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_boxes(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  for (const ShownBody& body : frame.bodies) {
    if (visibility.marked(&body)) canvas.box(body.reach, faded(palette::dim, 0.55F));
  }
}

}  // namespace

void add_boxes_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_boxes, "boxes", "Bounding boxes", "4", "", false});
}

}  // namespace shove::editor
