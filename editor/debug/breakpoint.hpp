#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shove/scene/live.hpp>
#include <shove/scene/notes.hpp>
#include <shove/scene/runner.hpp>

namespace shove::editor {

using scene::Breakpoint;
using scene::live::BreakOn;

struct BreakHit {
  std::string reason;
  std::vector<std::string> bodies;
};

/// Whether the runner's last step trips the breakpoint. Of several bodies it names the worst.
[[nodiscard]] std::optional<BreakHit> check(const Breakpoint& breakpoint,
                                            const scene::Runner& runner);

}  // namespace shove::editor
