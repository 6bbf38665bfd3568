#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"

namespace shove::editor {

void add_view_commands(Parts& parts) {
  parts.add_commands({
      {"frame-selection", "View/camera", "Frame the selection", "F", "Everything, if it is empty.",
       [](Scenery& scenery) { scenery.framing = Framing::selection; }},
      {"frame-all", "View/camera", "Frame all", "Shift+F", "",
       [](Scenery& scenery) { scenery.framing = Framing::all; }},
      {"reset-layout", "View/layout", "Reset the layout", "", "",
       [](Panes& panes) { panes.layout = {}; }},

      {"shortcuts", "Help/help", "Shortcuts", "F1", "",
       [](Dialog& dialog) { dialog.show(DialogKind::shortcuts); }},
  });
}

}  // namespace shove::editor
