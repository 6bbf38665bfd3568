#include <algorithm>

#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"

namespace shove::editor {
namespace {

template <int Direction>
void zoom_interface(Panes& panes) {
  panes.layout.zoom = std::clamp(panes.layout.zoom + 25 * Direction, 75.0F, Layout::most_zoom);
}

}  // namespace

void add_view_commands(Parts& parts) {
  parts.add_commands({
      {"frame-selection", "View/camera", "Frame the selection", "F", "Everything, if it is empty.",
       [](Scenery& scenery) { scenery.framing = Framing::selection; }},
      {"frame-all", "View/camera", "Frame all", "Shift+F", "",
       [](Scenery& scenery) { scenery.framing = Framing::all; }},
      {"reset-layout", "View/layout", "Reset the layout", "", "",
       [](Panes& panes) { panes.reset(); }},
      {"larger", "View/layout", "Larger interface", "Ctrl+=", "", zoom_interface<1>},
      {"smaller", "View/layout", "Smaller interface", "Ctrl+-", "", zoom_interface<-1>},

      {"palette", "Help/help", "Find a command…", "Ctrl+K", "",
       [](Dialog& dialog) { dialog.show(DialogKind::palette); }},
      {"shortcuts", "Help/help", "Keys and gestures", "F1", "",
       [](Dialog& dialog) { dialog.show(DialogKind::shortcuts); }},
  });
}

}  // namespace shove::editor
