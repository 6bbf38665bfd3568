#pragma once

#include <span>
#include <string>

#include <shove/scene/runner.hpp>

// Why two bodies did not collide.

namespace shove::editor {

/// Why two bodies would not push each other wherever they were. Empty if they would.
[[nodiscard]] std::string why_no_push(const scene::Runner& runner, BodyId a, BodyId b);
/// For two that collide: a sentence for each field that keeps them from parting at once and by
/// mass. Each starts with a space.
[[nodiscard]] std::string limits_on_push(const scene::Runner& runner, BodyId a, BodyId b);

/// Says when one of two bodies crossed the other within a step, and which setting let it. Empty if
/// neither did. Each path has a position for each step, up to the runner's.
[[nodiscard]] std::string why_jumped(const scene::Runner& runner, BodyId a, BodyId b,
                                     std::span<const Vec2> path_a, std::span<const Vec2> path_b);

}  // namespace shove::editor
