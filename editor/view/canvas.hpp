#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <shove/body.hpp>
#include <shove/geometry.hpp>

#include "view/camera.hpp"
#include "view/theme.hpp"

namespace shove::editor {

/// Draws in the present window. Places are in the world; widths and offsets are in points.
class Canvas {
 public:
  explicit Canvas(const Camera& view) : camera(view), list(ImGui::GetWindowDrawList()) {}

  void line(Vec2 from, Vec2 to, ImU32 color, float width = 1) const;
  void dashed_line(Vec2 from, Vec2 to, ImU32 color) const;
  void path(std::span<const Vec2> points, ImU32 color, float width) const;
  void arrow(Vec2 from, Vec2 to, ImU32 color, float width = 2) const;
  void dot(Vec2 at, ImU32 color, float radius = 3) const;
  void box(const Aabb& box, ImU32 stroke, ImU32 fill = 0) const;
  void polygon(const RoundedPolygon& shape, ImU32 stroke, float width, ImU32 fill = 0) const;
  void body(const Shape& shape, Pose pose, ImU32 stroke, float width, ImU32 fill = 0) const;
  /// Centred on the place, or left out if it would cover an earlier label or tag.
  void label(Vec2 at, std::string_view words, ImU32 color, bool on_plate = false) const;
  /// A label on a dark plate, just beyond the place in `direction`, and kept in view. It moves
  /// further that way, or aside, to clear earlier text and if it can what keep_clear() was given.
  /// It is left out if text fills all the room nearby.
  void tag(Vec2 at, Vec2 direction, std::string_view words, ImU32 color) const;
  void keep_clear(const Aabb& box) const;
  [[nodiscard]] bool is_clear(Vec2 at) const;
  void grid(bool numbers) const;

  const Camera& camera;
  ImDrawList* list;

 private:
  [[nodiscard]] ImVec2 pixel(Vec2 point) const { return im(camera.to_screen(point)); }

  void write(const Aabb& pixels, std::string_view words, ImU32 color, bool on_plate) const;

  /// Both in pixels.
  mutable std::vector<Aabb> written_;
  mutable std::vector<Aabb> kept_clear_;
};

/// Between the thin lines of the grid, in the world.
[[nodiscard]] double grid_spacing(const Camera& camera);
}  // namespace shove::editor
