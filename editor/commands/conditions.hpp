#pragma once

#include "workbench/workbench.hpp"

// When commands are enabled.

namespace shove::editor {

[[nodiscard]] inline bool has_selection(Workbench& bench) {
  return !bench.frame().selected.empty();
}
[[nodiscard]] inline bool has_pair(Workbench& bench) { return bench.frame().selected.size() == 2; }
[[nodiscard]] inline bool has_past(Workbench& bench) { return bench.step() > 0; }

}  // namespace shove::editor
