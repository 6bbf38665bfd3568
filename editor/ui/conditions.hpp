#pragma once

#include "workbench/workbench.hpp"

// When commands and tools are enabled.

namespace shove::editor {

[[nodiscard]] inline bool has_selection(Workbench& bench) {
  return !bench.frame().selected.empty();
}
[[nodiscard]] inline bool has_pair(Workbench& bench) { return bench.frame().selected.size() == 2; }
template <std::size_t Least>
[[nodiscard]] bool selects_at_least(Workbench& bench) {
  return bench.frame().selected.size() >= Least;
}
/// Null unless the selection is one compound.
[[nodiscard]] inline const Compound* selected_compound(Workbench& bench) {
  const Frame& frame = bench.frame();
  return frame.selected.size() == 1
             ? std::get_if<Compound>(&frame.find(frame.selected[0])->def.shape)
             : nullptr;
}
[[nodiscard]] inline bool has_past(Workbench& bench) { return bench.step() > 0; }

}  // namespace shove::editor
