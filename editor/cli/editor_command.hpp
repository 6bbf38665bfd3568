#pragma once

#include <span>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>

#include "debug/command_line.hpp"

namespace shove::cli {

using editor::editor_command;
using editor::shell_word;

/// One for each verdict, empty if it passed: the command that shows its step and bodies.
[[nodiscard]] std::vector<std::string> failure_commands(const std::string& path,
                                                        const scene::Scene& scene,
                                                        std::span<const scene::Verdict> verdicts);

}  // namespace shove::cli
