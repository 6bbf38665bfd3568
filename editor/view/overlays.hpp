#pragma once

#include "view/canvas.hpp"
#include "workbench/frame.hpp"

namespace shove::editor {

class LiveCheck;
class Workbench;

/// Velocities are drawn as the move or turn of this long a time.
inline constexpr float arrow_seconds = 0.25F;

/// What is drawn over the bodies.
struct Overlays {
  bool mtvs = true;
  bool minkowski = true;
  bool contacts = true;
  bool boxes = false;
  bool velocities = true;
  bool trails = true;
  bool labels = true;
  bool intervals = true;
  bool grid = true;
  bool legend = true;
  bool traits = true;
  bool queries = true;
  bool map_images = true;
};

/// Over pictures, labels get a plate.
void draw_overlays(const Canvas& canvas, Workbench& bench, const Overlays& overlays,
                   bool over_pictures);
void draw_legend(const Canvas& canvas, const Overlays& overlays);

void draw_traits(const Canvas& canvas, const ShownBody& body, bool with_words);
void draw_pair_rules(const Canvas& canvas, const Frame& frame);
void draw_breaks(const Canvas& canvas, const Frame& frame);
void draw_query(const Canvas& canvas, const Frame& frame, const scene::AnsweredQuery& answered);
/// Ghosts for the expectations that fail at the frame's step.
void draw_failures(const Canvas& canvas, const Frame& frame, const scene::Scene& scene,
                   const LiveCheck& check);

/// From a hinged body's pivot to its far end, as at angle 0.
[[nodiscard]] Vec2 hinge_arm(const BodyDef& def);
/// The radius and the degrees of the arc that shows an angular velocity.
[[nodiscard]] float spin_radius(const BodyDef& def);
[[nodiscard]] float spin_sweep(const BodyDef& def);

[[nodiscard]] ImU32 color_of(SweepVerdict verdict);

}  // namespace shove::editor
