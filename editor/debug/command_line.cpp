#include "debug/command_line.hpp"

#include <algorithm>
#include <cctype>

#include <shove/scene/text.hpp>

#include "platform/console.hpp"

namespace shove::editor {

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-.,/+:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return std::all_of(word.begin(), word.end(), plain) ? std::string(word) : platform::quoted(word);
}

std::string editor_command(const std::string& path, int step,
                           std::span<const std::string> selected) {
  std::string command = "shove-editor";
  if (!path.empty()) command += ' ' + shell_word(path.starts_with('-') ? "./" + path : path);
  command += " --steps " + std::to_string(step);
  std::string selection;
  for (const std::string& name : selected) {
    // --select would take a name with a comma for two, and a control character cannot be shown.
    if (name.find(',') != std::string::npos || scene::printable(name) != name) continue;
    selection.append(selection.empty() ? "" : ",").append(name);
  }
  if (selection.empty()) return command;
  return command + (selection.starts_with('-') ? " --select=" : " --select ") +
         shell_word(selection);
}

}  // namespace shove::editor
