#pragma once

#include <algorithm>

#include "document/placing.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"

namespace shove::editor {

/// How the pointer's places and angles are rounded.
struct Snapping {
  const Camera& camera;
  bool grid = false;
  bool angle = false;
  bool touch = false;

  /// A pixel, and the grid's spacing, in the world.
  [[nodiscard]] float grain() const { return std::max(1 / camera.scale, min_size); }
  [[nodiscard]] float grid_step() const { return static_cast<float>(grid_spacing(camera)); }
  /// On the grid if that snap is on, and otherwise rounded to about a pixel.
  [[nodiscard]] Vec2 snap_point(Vec2 point) const {
    return grid ? snapped(point, grid_spacing(camera)) : tidied(point, grain());
  }
  /// Of a wall: on the grid unless Ctrl is held.
  [[nodiscard]] Vec2 snap_corner(const Pointer& pointer) const {
    return pointer.ctrl ? tidied(pointer.world, grain())
                        : snapped(pointer.world, grid_spacing(camera));
  }
  [[nodiscard]] float angle_step(const Pointer& pointer) const {
    return pointer.shift || angle ? snap_degrees : 0.5F;
  }
  [[nodiscard]] float snap_angle(float degrees, const Pointer& pointer) const {
    return snapped(degrees, angle_step(pointer));
  }
};

}  // namespace shove::editor
