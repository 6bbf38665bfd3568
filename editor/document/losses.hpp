#pragma once

#include <string>

#include <shove/scene/scene.hpp>

namespace shove::editor {

/// What went with the bodies that an edit removed, such as "2 expectations and 1 script entry".
/// Empty if nothing did.
[[nodiscard]] std::string lost_with_bodies(const scene::Scene& before, const scene::Scene& after);

}  // namespace shove::editor
