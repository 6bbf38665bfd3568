#include "editor_command.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/core.h>
#include <shove/scene/runner.hpp>

#include "json/text.hpp"
#include "platform/console.hpp"
#include "terminal.hpp"

namespace shove::cli {

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-.,/+:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return std::all_of(word.begin(), word.end(), plain) ? std::string(word) : platform::quoted(word);
}

std::string editor_command(const std::string& path, int step,
                           std::span<const std::string> selected) {
  std::string command = fmt::format("shove-editor {} --steps {}",
                                    shell_word(path.starts_with('-') ? "./" + path : path), step);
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

std::vector<std::string> failure_commands(const std::string& path, const scene::Scene& scene,
                                          std::span<const scene::Verdict> verdicts) {
  std::vector<std::string> commands(verdicts.size());
  std::multimap<int, std::size_t> failures;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (!verdicts[i].passed) failures.emplace(verdicts[i].step, i);
  }
  if (failures.empty()) return commands;
  // The editor refuses to select a body that is gone, and only a replay tells which have broken.
  scene::Runner runner(scene);
  for (const auto& [step, index] : failures) {
    while (runner.step_index() < step && !interrupted()) runner.step();
    runner.apply_script();
    std::vector<std::string> present = verdicts[index].bodies;
    std::erase_if(present, [&](const std::string& name) {
      return !runner.world().contains(runner.find(name));
    });
    commands[index] = editor_command(path, step, present);
  }
  return commands;
}

}  // namespace shove::cli
