#pragma once

#include <span>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>

namespace shove::cli {

/// Quoted if need be.
[[nodiscard]] std::string shell_word(std::string_view word);

/// A shell command that opens the editor at the step, with those bodies selected.
[[nodiscard]] std::string editor_command(const std::string& path, int step,
                                         std::span<const std::string> selected = {});

/// One for each verdict, empty if it passed: the command that shows its step and bodies.
[[nodiscard]] std::vector<std::string> failure_commands(const std::string& path,
                                                        const scene::Scene& scene,
                                                        std::span<const scene::Verdict> verdicts);

}  // namespace shove::cli
