#include <cmath>
#include <memory>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/text.hpp>

#include "commands.hpp"
#include "editor_command.hpp"
#include "naming_file.hpp"
#include "terminal.hpp"

namespace shove::cli {

int diff(const DiffOptions& options) {
  if (std::isnan(options.compare.within)) throw Error("--within: not a number");
  const auto first = std::make_shared<const scene::Scene>(scene::load(options.first));
  const auto second = std::make_shared<const scene::Scene>(scene::load(options.second));
  warn_of_caveat(options.first, *first);
  warn_of_caveat(options.second, *second);
  defer_interrupts();
  const editor::Comparison result = naming_file(options.first + " and " + options.second, [&] {
    ProgressLine progress("comparing");
    return editor::compare(first, second, options.compare,
                           [&](float share) { return progress.show(share); });
  });
  if (interrupted()) return exit_interrupted;

  if (result.offset != 0)
    fmt::print("{} starts at step {} of {}\n", options.second, result.offset, options.first);
  for (const int which : {0, 1}) {
    if (const auto step = result.divergences[which])
      fmt::print("{} does not replay from its step {} on: its game saw something else\n",
                 which == 0 ? options.first : options.second, *step);
  }
  if (!result.parting) {
    fmt::print("the replays agree from step {} to {}\n", result.first_step, result.last_step());
    return result.divergences[0] || result.divergences[1] ? exit_failed : exit_success;
  }
  fmt::print("the runs part at step {}: {}\n", result.parting->step,
             scene::printable(result.parting->text));
  fmt::print("{}\n", result.inputs.empty() ? "no input that differs can have reached it"
                                           : "inputs that differ and can have reached it:");
  for (const editor::Difference& input : result.inputs)
    fmt::print("  at step {}: {}\n", input.step, scene::printable(input.text));
  // The editor refuses to select a body that only the other run has.
  const scene::Verdict there{false, result.parting->step, {result.parting->body}};
  fmt::print("  {} --compare={}\n", failure_commands(options.first, *first, {&there, 1}).front(),
             shell_word(options.second));
  return exit_failed;
}

}  // namespace shove::cli
