#pragma once

#include <optional>
#include <string>

#include "ui/action_queue.hpp"
#include "ui/panes.hpp"
#include "view/imgui_compat.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// Pointing at bodies and choosing them, in whichever view.
struct Picking {
  Viewer& bench;
  ActionQueue& actions;
  Panes& panes;
  BodyId hovered;       ///< During the last frame.
  BodyId next_hovered;  ///< Views report here.
  /// The place in the world that the pointer is on, or was on when a menu opened there.
  std::optional<Vec2> cursor;
  /// While the parts of a compound are edited: the one in hand, or beyond them for the last.
  std::size_t part = 0;
  std::optional<std::size_t> expectation{};  ///< The one whose fields are open.
  /// How far two fingers have moved in this frame, in pixels. ImGui takes that for the wheel.
  Vec2 swipe{0, 0};

  /// Selects the body alone, or toggles it in the selection.
  void choose(const std::string& name, bool toggle) {
    Selection selection = toggle ? bench.selection() : Selection{};
    selection.toggle(name);
    choose(std::move(selection));
  }
  void choose(Selection selection) {
    bench.select(std::move(selection));
    if (panes.shows("show-settings")) panes.show("show-body");
  }
  /// For a click in a panel: defers choose(), toggling if Shift or Ctrl is held.
  void choose_later(const std::string& name) {
    const bool toggle = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
    actions.defer([this, name, toggle] { choose(name, toggle); });
  }
};

}  // namespace shove::editor
