#pragma once

#include "view/canvas.hpp"
#include "workbench/frame.hpp"

namespace shove::editor {

class Workbench;

/// What is drawn over the bodies.
struct Overlays {
  bool mtvs = true;
  bool minkowski = true;
  bool contacts = true;
  bool boxes = false;
  bool velocities = false;
  bool trails = true;
  bool labels = true;
  bool intervals = true;
  bool grid = true;
  bool legend = true;
};

void draw_overlays(const Canvas& canvas, Workbench& bench, const Overlays& overlays);
void draw_legend(const Canvas& canvas, const Overlays& overlays);

[[nodiscard]] ImU32 color_of(SweepVerdict verdict);

}  // namespace shove::editor
