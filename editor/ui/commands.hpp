#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shove::editor {

struct Editor;

/// One thing that the user can do. Menus, buttons, shortcuts and tooltips all come from these.
struct Command {
  const char* id;
  const char* menu;  ///< The menu, and after a slash a group that separators set apart.
  const char* label;
  const char* shortcut;  ///< As Editor::press_keys takes it, or empty.
  const char* help;
  void (*action)(Editor&);
  bool (*enabled)(Editor&) = nullptr;  ///< Null: always.
  bool (*checked)(Editor&) = nullptr;  ///< Null: it is no switch.
};

/// In menu order.
[[nodiscard]] std::span<const Command> commands();
/// Throws Error, listing the ids, if there is no such command.
[[nodiscard]] const Command& command(std::string_view id);
/// Null if no command has it.
[[nodiscard]] const Command* command_with_shortcut(std::string_view shortcut);

/// Defers the command, which does nothing if it is not enabled by then.
void run(Editor& editor, const Command& command);
[[nodiscard]] std::string_view menu_of(const Command& command);
/// The label, the shortcut and the help.
[[nodiscard]] std::string describe(const Command& command);
/// A button for the command, with its tooltip.
void command_button(Editor& editor, std::string_view id, const char* label, float width = 0);

}  // namespace shove::editor
