#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "view/marks.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_sweep(const Canvas& canvas, const Frame& frame, const ShownBody& swept) {
  const Aabb view = canvas.camera.visible();
  canvas.box({{swept.reach.min.x, view.min.y}, {swept.reach.max.x, view.max.y}}, 0,
             faded(palette::a, 0.09F));
  canvas.line({swept.reach.min.x, view.min.y}, {swept.reach.min.x, view.max.y}, palette::a, 1.5F);
  canvas.box(swept.reach, palette::a, faded(palette::a, 0.25F));
  for (const SweepCandidate& candidate : frame.candidates) {
    const ShownBody* body = frame.find(candidate.id);
    if (!body || !overlaps(body->reach, view)) continue;
    const ImU32 color = color_of(candidate.verdict);
    canvas.box(body->reach, color, faded(color, 0.15F));
  }
}

/// Inside a step: where bodies were just before, and the sweep.
void draw_moment(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  for (const Ghost& ghost : frame.ghosts) {
    const ShownBody* body = frame.find(ghost.id);
    if (!visibility.marked(body)) continue;
    canvas.body(body->def.shape, ghost.pose, faded(color_of(frame, *body), 0.45F), 1);
  }
  if (const ShownBody* swept = frame.find(frame.swept)) draw_sweep(canvas, frame, *swept);
}

}  // namespace

void add_moment_overlay(Parts& parts) { parts.add_overlay({Layer::marks, draw_moment}); }

}  // namespace shove::editor
