#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_trails(const Canvas& canvas, const Viewer& bench) {
  const Timeline& timeline = bench.timeline();
  const Trails& trails = timeline.trails();
  for (std::size_t index = 0; index < trails.names().size(); ++index) {
    if (bench.notes().hidden.contains(trails.names()[index])) continue;
    const bool second = index == 1 && trails.names().size() == 2;
    const ImU32 color = faded(second ? palette::b : palette::a, 0.6F);
    canvas.path(trails.path(index, timeline.step()), color, 1.5F);
  }
}

}  // namespace

void add_trails_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_trails, "trails", "Trails", "6",
                     "The recent path of each selected body."});
}

}  // namespace shove::editor
