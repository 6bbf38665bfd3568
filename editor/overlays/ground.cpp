#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/canvas.hpp"

namespace shove::editor {
namespace {

void draw_map_images(const Canvas& canvas, Scenery& scenery) {
  scenery.over_pictures = scenery.has_pictures();
  scenery.hand_over(*canvas.list, scenery.draw_backdrop);
}

}  // namespace

void add_ground_overlay(Parts& parts) {
  parts.add_overlay(
      {Layer::ground, draw_map_images, "map-images", "Map images", "", "Those of an open map."});
  parts.add_overlay(
      {Layer::ground, [](const Canvas& canvas) { canvas.grid(true); }, "grid", "Grid", "9"});
}

}  // namespace shove::editor
