#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/toolbox.hpp"

namespace shove::editor {
namespace {

template <bool Snapping::* Flag>
Command snap(const char* id, const char* label, const char* keys, const char* help) {
  return {id,    "Tools/snaps",
          label, keys,
          help,  [](Snapping& snapping) { snapping.*Flag = !(snapping.*Flag); },
          {},    [](Snapping& snapping) { return snapping.*Flag; }};
}

}  // namespace

void add_snap_commands(Parts& parts) {
  parts.add_commands({
      snap<&Snapping::grid>("snap-grid", "Snap to the grid", "G",
                            "The one in view: zoom for a finer one."),
      snap<&Snapping::angle>("snap-angle", "Snap to 15°", "J", "Holding Shift does the same."),
      snap<&Snapping::touch>("snap-touch", "Snap to touching", "M",
                             "A dragged body meets its neighbours exactly."),
      {"keep-tool",
       "Tools/snaps",
       "Keep the tool in hand",
       "Q",
       "A shape tool stays on for the next body, until Escape.",
       [](Toolbox& toolbox) { toolbox.keeps_tool = !toolbox.keeps_tool; },
       {},
       [](Toolbox& toolbox) { return toolbox.keeps_tool; }},
  });
}

}  // namespace shove::editor
