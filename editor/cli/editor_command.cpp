#include "editor_command.hpp"

#include <algorithm>
#include <map>

#include <shove/scene/runner.hpp>

#include "terminal.hpp"

namespace shove::cli {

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
