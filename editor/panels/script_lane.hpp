#pragma once

#include <optional>

#include <shove/math.hpp>

#include "ui/action_queue.hpp"
#include "ui/panes.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// A range of steps.
struct StepRange {
  double first = 0;
  double span = 1;
};

/// The script's keys on the timeline.
struct ScriptLane {
  Workbench& bench;
  ActionQueue& actions;
  Panes& panes;
  std::optional<int> held_script_step;  ///< The key that is being dragged.
  bool script_key_hovered = false;
};

/// Call it straight after the timeline's scrubber.
void draw_script_lane(ScriptLane& keys, const Aabb& lane, StepRange range);

}  // namespace shove::editor
