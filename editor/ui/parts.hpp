#pragma once

#include <deque>
#include <memory>
#include <string>

#include "ui/services.hpp"

namespace shove::editor {

class Canvas;
class Tool;

/// One thing that the user can do. Menus, buttons, shortcuts and tooltips all come from these.
struct Command {
  const char* id;
  const char* menu;  ///< The menu, and after a slash a group that separators set apart.
  const char* label;
  const char* shortcut;  ///< As Editor::press_keys takes it, or empty.
  const char* help;
  Wired<void> action;
  Wired<bool> enabled = {};  ///< None: always.
  Wired<bool> checked = {};  ///< None: it is no switch.
};

/// A place in the main window. One that has several panels shows them as tabs.
enum class Pane {
  menu,
  toolbar,
  list,
  side,
  view,
  strip,
  timeline,
  study,
  debug,
  status,
  floating
};

struct Panel {
  Pane pane;            ///< Where it is at first.
  Wired<void> draw;     ///< Into the present ImGui window.
  const char* id = "";  ///< Of the command that shows its tab.
  const char* label = "";
  const char* shortcut = "";
  Wired<bool> offered = {};  ///< None: always.
};

/// From back to front. The bodies lie between the first two.
enum class Layer { ground, marks, labels, arrows, tags, names, window };

struct Overlay {
  Layer layer;
  Wired<void, const Canvas&> draw;  ///< None: it is a switch for what other parts draw.
  const char* id = "";              ///< Of the command that switches it. Empty: it is always on.
  const char* label = "";
  const char* shortcut = "";
  const char* help = "";
  bool on = true;
};

/// A switch for something that is rarely wanted, and starts hidden. Ask Overlays::is_on.
[[nodiscard]] inline Overlay extra_detail(const char* id, const char* label, const char* help) {
  return {Layer::window, {}, id, label, "", help, false};
}

struct ToolKind {
  const char* id;  ///< Of the command that takes it up.
  const char* label;
  const char* shortcut;
  const char* help;
  std::unique_ptr<Tool> (*make)(Services&);
  const char* panel = "";    ///< The id of one that comes up with it.
  Wired<bool> enabled = {};  ///< None: always.
};

/// For ToolKind::make.
template <class Kind>
std::unique_ptr<Tool> make_tool(Services& services) {
  return services.make<Kind>();
}

/// What the editor is made of, in the order of the table in editor/CMakeLists.txt.
class Parts {
 public:
  void add_commands(std::initializer_list<Command> more);
  /// Each of these three also adds its command.
  void add_panel(const Panel& panel);
  void add_overlay(const Overlay& overlay);
  void add_tool(const ToolKind& tool);

  std::deque<Command> commands;
  std::deque<Panel> panels;
  std::deque<Overlay> overlays;
  std::deque<ToolKind> tools;
};

}  // namespace shove::editor
