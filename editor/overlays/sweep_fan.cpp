// The paths of a sweep's runs.

#include "testing/live_sweep.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"

namespace shove::editor {
namespace {

void draw_trial(const Canvas& canvas, const scene::Trial& trial, bool bold) {
  const ImU32 color = trial.passed ? palette::contact : palette::alarm;
  for (const std::vector<Vec2>& path : trial.paths) {
    if (path.empty()) continue;
    canvas.path(path, bold ? palette::text : faded(color, 0.3F), bold ? 2.5F : 1);
    canvas.dot(path.back(), color, bold ? 5 : 2);
  }
}

void draw_fan(const Canvas& canvas, const LiveSweep& sweep) {
  for (const scene::Trial& trial : sweep.result().trials) draw_trial(canvas, trial, false);
  for (const scene::Trial& trial : sweep.result().trials) {
    if (trial.value == sweep.pointed_at) draw_trial(canvas, trial, true);
  }
}

}  // namespace

void add_sweep_fan_overlay(Parts& parts) { parts.add_overlay({Layer::marks, draw_fan}); }

}  // namespace shove::editor
