#pragma once

#include "workbench/viewer.hpp"

// When commands and tools are enabled.

namespace shove::editor {

[[nodiscard]] inline bool has_selection(Viewer& bench) { return !bench.frame().selected.empty(); }
[[nodiscard]] inline bool has_pair(Viewer& bench) { return bench.frame().selected.size() == 2; }
template <std::size_t Least>
[[nodiscard]] bool selects_at_least(Viewer& bench) {
  return bench.frame().selected.size() >= Least;
}
/// Null unless the selection is one compound.
[[nodiscard]] inline const Compound* selected_compound(Viewer& bench) {
  const Frame& frame = bench.frame();
  return frame.selected.size() == 1
             ? std::get_if<Compound>(&frame.find(frame.selected[0])->def.shape)
             : nullptr;
}
[[nodiscard]] inline bool has_past(Transport& bench) { return bench.step() > 0; }

}  // namespace shove::editor
