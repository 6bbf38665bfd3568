#pragma once

#include <string>
#include <string_view>

#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/toolbox.hpp"

namespace shove::editor {

/// Finds, runs and shows the commands.
class Commands {
 public:
  Commands(Services& services, const Parts& parts, ActionQueue& actions, const Toolbox& toolbox)
      : services_(services), parts_(parts), actions_(actions), toolbox_(toolbox) {}

  [[nodiscard]] const std::deque<Command>& all() const { return parts_.commands; }
  /// Throws Error, listing the ids, if there is no such command.
  [[nodiscard]] const Command& find(std::string_view id) const;
  /// Null if no command has it.
  [[nodiscard]] const Command* with_shortcut(std::string_view shortcut) const;
  [[nodiscard]] bool enabled(const Command& command) const {
    return !command.enabled || command.enabled(services_);
  }
  [[nodiscard]] bool checked(const Command& command) const {
    return command.checked && command.checked(services_);
  }

  /// Defers the command, which does nothing if it is not enabled by then.
  void run(std::string_view id);
  /// A button for the command, with its tooltip.
  void button(std::string_view id, const char* label, float width = 0);
  /// A line of an open menu. `more` follows its label.
  void menu_item(const Command& command, const std::string& more = {});
  /// The menu of the right button, if the popup "context" is open: for the selection, or for the
  /// ground.
  void context_menu(bool of_selection);

 private:
  Services& services_;
  const Parts& parts_;
  ActionQueue& actions_;
  const Toolbox& toolbox_;
};

[[nodiscard]] std::string_view menu_of(const Command& command);
/// The label, the shortcut and the help.
[[nodiscard]] std::string describe(const Command& command);

}  // namespace shove::editor
