#pragma once

#include <span>
#include <vector>

#include <shove/scene/runner.hpp>

// Edits that are made at a later step, and meant for the whole run.

namespace shove::editor {

/// Those of the changes that mean the same at the start: their fields are as they were then, and
/// they place no body that can be pushed. `arrived` has not applied its step's script.
[[nodiscard]] std::vector<scene::SetBody> fit_for_start(const scene::Runner& arrived,
                                                        std::span<const scene::SetBody> changes);

/// Makes such changes at the start, and takes their fields out of the script of `step`. The anchors
/// that a new size moved go too.
void move_to_start(scene::Scene& scene, int step, const std::vector<scene::SetBody>& changes);

}  // namespace shove::editor
