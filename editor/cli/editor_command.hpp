#pragma once

#include <string>

#include <shove/scene/check.hpp>

namespace shove::cli {

/// A shell command that opens the editor at the verdict's step, with its bodies selected.
[[nodiscard]] std::string editor_command(const std::string& path, const scene::Scene& scene,
                                         const scene::Verdict& verdict);

}  // namespace shove::cli
