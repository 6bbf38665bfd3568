#pragma once

#include <string>

#include "ui/agenda.hpp"
#include "ui/panes.hpp"
#include "view/imgui_compat.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Pointing at bodies and choosing them, in whichever view.
struct Picking {
  Workbench& bench;
  Agenda& agenda;
  Panes& panes;
  BodyId hovered;       ///< During the last frame.
  BodyId next_hovered;  ///< Views report here.

  /// Selects the body alone, or toggles it in the selection.
  void choose(const std::string& name, bool toggle) {
    Selection selection = toggle ? bench.selection() : Selection{};
    selection.toggle(name);
    bench.select(std::move(selection));
    if (panes.shows("show-settings")) panes.show("show-body");
  }
  /// For a click in a panel: defers choose(), toggling if Shift or Ctrl is held.
  void choose_later(const std::string& name) {
    const bool toggle = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
    agenda.defer([this, name, toggle] { choose(name, toggle); });
  }
};

}  // namespace shove::editor
