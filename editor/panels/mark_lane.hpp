#pragma once

#include <shove/scene/scene.hpp>

#include "panels/script_lane.hpp"

// A game's marks, on the timeline.

namespace shove::editor {

/// A line for each, and its text where there is room.
void draw_marks(const scene::Scene& scene, const Aabb& area, StepRange range);
/// For a tooltip: those within `slack` steps.
void describe_marks(const scene::Scene& scene, int step, int slack);

}  // namespace shove::editor
