#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

#include "live/intervention.hpp"

namespace shove::editor {

using scene::live::BreakOn;

struct Breakpoint {
  BreakOn kind = BreakOn::begin;
  std::string body;   ///< Empty: any. In a crush, the victim.
  std::string other;  ///< Empty: any. Not used by `move`.
  float limit = 0;    ///< The depth or distance to exceed.
  bool enabled = true;

  bool operator==(const Breakpoint&) const = default;
};

struct BreakHit {
  std::string reason;
  std::vector<std::string> bodies;
};

/// Whether the runner's last step trips the breakpoint. Of several bodies it names the worst.
[[nodiscard]] std::optional<BreakHit> check(const Breakpoint& breakpoint,
                                            const scene::Runner& runner);

}  // namespace shove::editor
