#include "ui/commands.hpp"

#include <shove/error.hpp>

#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {

const Command& command(std::string_view id) {
  for (const Command& candidate : commands()) {
    if (candidate.id == id) return candidate;
  }
  std::string message = "no command \"" + std::string(id) + "\"; there are:";
  for (const Command& candidate : commands()) message.append(" ").append(candidate.id);
  throw Error(message);
}

const Command* command_with_shortcut(std::string_view shortcut) {
  if (shortcut == "Ctrl+Y") return &command("redo");
  if (shortcut == "Backspace") return &command("delete");
  for (const Command& candidate : commands()) {
    if (!shortcut.empty() && candidate.shortcut == shortcut) return &candidate;
  }
  return nullptr;
}

void run(Editor& editor, const Command& command) {
  editor.defer([&editor, &command] {
    if (command.enabled && !command.enabled(editor)) return;
    // Only the view may change under a drag.
    const bool cancels = std::string_view(command.id) == "cancel";
    if (editor.in_stroke() && !cancels && menu_of(command) != "View") return;
    editor.notice.clear();
    command.action(editor);
  });
}

std::string_view menu_of(const Command& command) {
  const std::string_view path = command.menu;
  return path.substr(0, path.find('/'));
}

std::string describe(const Command& command) {
  std::string words = command.label;
  if (*command.shortcut) words.append("   [ ").append(command.shortcut).append(" ]");
  if (*command.help) words.append("\n").append(command.help);
  return words;
}

void command_button(Editor& editor, std::string_view id, const char* label, float width) {
  const Command& shown = command(id);
  ImGui::PushID(shown.id);
  ImGui::BeginDisabled(shown.enabled && !shown.enabled(editor));
  if (toggle_button(label, shown.checked && shown.checked(editor), width)) run(editor, shown);
  ImGui::EndDisabled();
  ImGui::PopID();
  tooltip(describe(shown));
}

}  // namespace shove::editor
