#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace shove::cli {

/// The files that the paths and filters pick, each once. Throws Error if there are none, so that a
/// mistyped path or filter cannot pass.
[[nodiscard]] std::vector<std::string> chosen_scenes(const TestOptions& options);

}  // namespace shove::cli
