#pragma once

#include <string>

#include <shove/scene/runner.hpp>

// Why two bodies did not collide.

namespace shove::editor {

/// Why two bodies would not push each other wherever they were. Empty if they would.
[[nodiscard]] std::string why_no_push(const scene::Runner& runner, BodyId a, BodyId b);
/// For two that collide: a sentence for each field that keeps them from parting at once and by
/// mass. Each starts with a space.
[[nodiscard]] std::string limits_on_push(const scene::Runner& runner, BodyId a, BodyId b);

}  // namespace shove::editor
