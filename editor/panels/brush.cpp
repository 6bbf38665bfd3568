// The options of the tool that scatters a crowd.

#include "document/arranging.hpp"
#include "panels/body_fields.hpp"
#include "ui/parts.hpp"
#include "ui/toolbox.hpp"
#include "ui/widgets.hpp"
#include "workbench/scatter.hpp"

namespace shove::editor {
namespace {

void draw_brush(ActionQueue& actions, Brush& brush) {
  form_label("Shape");
  int shape = brush.boxes ? 1 : 0;
  if (choice({"Disks", "Boxes"}, shape)) brush.boxes = shape == 1;
  count_line(actions, "Count", brush.count, max_added_bodies);
  tooltip("A click drops this many, if there is room. A drag paints at most this many.");
  option_line(actions, "Widths", {&brush.width.x, &brush.width.y}, 4 * min_size);
  option_line(actions, "Masses", {&brush.mass.x, &brush.mass.y}, 1e-18F, 1e18F);
  tooltip("From and to. The wider bodies are the heavier.");
  option_line(actions, "Reach", {&brush.radius}, min_size);
  tooltip("The radius that a drag fills.");
}

}  // namespace

void add_brush_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_brush, "show-brush", "Brush", "",
                   [](Toolbox& toolbox) { return toolbox.holds("brush"); }});
}

}  // namespace shove::editor
