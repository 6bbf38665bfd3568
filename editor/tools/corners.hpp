#pragma once

#include <optional>

#include "ui/tool.hpp"
#include "view/camera.hpp"
#include "view/theme.hpp"

// For tools that are given a run of points.

namespace shove::editor {

/// A click within this many points of the run's first or last point means that point.
inline constexpr float same_point = 7;

[[nodiscard]] inline bool is_near(const Camera& camera, Vec2 a, Vec2 b) {
  return length(a - b) * camera.scale <= px(same_point);
}

/// The pointer, if it is in the view.
[[nodiscard]] inline std::optional<Pointer> hovering(const Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 mouse = vec(io.MousePos);
  if (!holds(camera.screen, mouse)) return std::nullopt;
  return Pointer{camera.to_world(mouse), mouse, io.KeyShift, io.KeyCtrl};
}

}  // namespace shove::editor
