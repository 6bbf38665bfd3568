#include "ui/commands.hpp"

#include <vector>

#include <shove/error.hpp>

#include "platform/host.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {

const Command& Commands::find(std::string_view id) const {
  for (const Command& candidate : all()) {
    if (candidate.id == id) return candidate;
  }
  std::string message = "no command \"" + std::string(id) + "\"; there are:";
  for (const Command& candidate : all()) message.append(" ").append(candidate.id);
  throw Error(message);
}

const Command* Commands::with_shortcut(std::string_view shortcut) const {
  if (shortcut == "Ctrl+Y") return &find("redo");
  if (shortcut == "Backspace") return &find("delete");
  for (const Command& candidate : all()) {
    if (!shortcut.empty() && candidate.shortcut == shortcut) return &candidate;
  }
  return nullptr;
}

void Commands::run(std::string_view id) {
  actions_.defer([this, &command = find(id)] {
    if (!enabled(command)) return;
    // Only the view may change under a drag.
    const bool cancels = std::string_view(command.id) == "cancel";
    if (toolbox_.in_stroke() && !cancels && menu_of(command) != "View") return;
    actions_.notice.clear();
    command.action(services_);
  });
}

std::string_view menu_of(const Command& command) {
  const std::string_view path = command.menu;
  return path.substr(0, path.find('/'));
}

std::string describe(const Command& command) {
  std::string words = command.label;
  if (*command.shortcut)
    words.append("   [ ").append(platform::keys_for(command.shortcut)).append(" ]");
  if (*command.help) words.append("\n").append(command.help);
  return words;
}

void Commands::button(std::string_view id, const char* label, float width) {
  const Command& shown = find(id);
  ImGui::PushID(shown.id);
  ImGui::BeginDisabled(!enabled(shown));
  if (toggle_button(label, checked(shown), width)) run(id);
  ImGui::EndDisabled();
  ImGui::PopID();
  tooltip(describe(shown));
}

void Commands::menu_item(const Command& command, const std::string& more) {
  if (ImGui::MenuItem((command.label + more).c_str(), platform::keys_for(command.shortcut).c_str(),
                      checked(command), enabled(command)))
    run(command.id);
  if (*command.help) tooltip(command.help);
}

void Commands::context_menu(bool of_selection) {
  using Sections = std::vector<std::vector<const char*>>;
  static const Sections for_bodies{{"duplicate", "repeat", "copy", "delete"},
                                   {"parts", "merge", "split", "chain", "chase", "infinite"},
                                   {"group", "ungroup", "lock", "hide"},
                                   {"frame-selection", "show-why", "reach", "pin-pose", "isolate"}};
  static const Sections for_ground{{"paste", "select-all"},
                                   {"box", "disk", "wall", "room", "door", "brush"},
                                   {"frame-all", "palette"}};
  if (!ImGui::BeginPopup("context")) return;
  const Sections& sections = of_selection ? for_bodies : for_ground;
  for (const auto& section : sections) {
    if (&section != &sections.front()) ImGui::Separator();
    for (const char* id : section) {
      if (enabled(find(id))) menu_item(find(id));
    }
  }
  ImGui::EndPopup();
}

}  // namespace shove::editor
