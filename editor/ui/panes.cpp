#include "ui/panes.hpp"

#include <algorithm>
#include <vector>

#include "ui/widgets.hpp"

namespace shove::editor {

void Panes::show(std::string_view id) {
  for (const Panel& panel : parts_.panels) {
    if (!id.empty() && panel.id == id) chosen_[panel.pane] = &panel;
  }
}

bool Panes::shows(std::string_view id) const {
  const auto panel = std::ranges::find(parts_.panels, id, &Panel::id);
  const auto chosen = chosen_.find(panel->pane);
  return &*panel == (chosen != chosen_.end()
                         ? chosen->second
                         : &*std::ranges::find(parts_.panels, panel->pane, &Panel::pane));
}

void Panes::draw(Pane pane) {
  std::vector<const Panel*> offered;
  std::vector<const char*> labels;
  int front = 0;
  for (const Panel& panel : parts_.panels) {
    if (panel.pane != pane || (panel.offered && !panel.offered(services_))) continue;
    if (*panel.id != 0 && shows(panel.id)) front = static_cast<int>(offered.size());
    offered.push_back(&panel);
    labels.push_back(panel.label);
  }
  if (offered.size() == 1) return offered.front()->draw(services_);
  tabs(labels, front);
  chosen_[pane] = offered[front];
  ImGui::BeginChild(offered[front]->id);
  offered[front]->draw(services_);
  ImGui::EndChild();
}

}  // namespace shove::editor
