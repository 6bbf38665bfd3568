#pragma once

#include "view/canvas.hpp"
#include "workbench/frame.hpp"

// Marks that overlays, tools and panels share.

namespace shove::editor {

/// Velocities are drawn as the move or turn of this long a time.
inline constexpr float arrow_seconds = 0.25F;

/// Degrees, counter-clockwise.
void draw_arc(const Canvas& canvas, Vec2 centre, float radius, float from, float sweep, ImU32 color,
              bool head);
void draw_query(const Canvas& canvas, const Frame& frame, const scene::AnsweredQuery& answered);
/// Between the bodies under the two points, if there are two.
void draw_gap(const Canvas& canvas, const Frame& frame, Vec2 from, Vec2 to);

/// From a hinged body's pivot to its far end, as at angle 0.
[[nodiscard]] Vec2 hinge_arm(const BodyDef& def);
/// The radius and the degrees of the arc that shows an angular velocity.
[[nodiscard]] float spin_radius(const BodyDef& def);
[[nodiscard]] float spin_sweep(const BodyDef& def);

[[nodiscard]] ImU32 color_of(SweepVerdict verdict);

}  // namespace shove::editor
