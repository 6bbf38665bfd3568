#pragma once

#include <span>
#include <vector>

#include "view/camera.hpp"
#include "view/theme.hpp"
#include "workbench/frame.hpp"

namespace shove::editor {

/// One convex piece, in screen pixels. shaders/body.vert reads this layout.
struct BodyInstance {
  Vec2 centre{0, 0};
  Vec2 axis{1, 0};
  Vec2 half_size{0, 0};  ///< Of the box that is rounded, or that holds the points.
  float radius = 0;
  float stroke_width = 1;
  float first_point = 0;
  float point_count = 0;  ///< 0: a rounded box.
  float hatch = 0;        ///< The distance between stripes; negative for dots; or 0.
  float fill = 0.24F;     ///< The opacity inside a plain piece.
  ImU32 color = 0;
};

/// The visible bodies, ready for one instanced draw.
struct BodyBatch {
  std::vector<BodyInstance> instances;
  std::vector<Vec2> points;  ///< Relative to their instance's centre.

  /// `colors` is as Coloring gives it. Over pictures, plain walls are drawn bright.
  void build(const Frame& frame, const Camera& camera, std::span<const ImU32> colors,
             bool over_pictures);
};

}  // namespace shove::editor
