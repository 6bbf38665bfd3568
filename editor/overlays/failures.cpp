#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "testing/live_check.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Failures beyond these many are left to the panel.
constexpr int max_ghosts = 100;

void draw_ghost(const Canvas& canvas, const Frame& frame, const scene::ExpectBody& wanted,
                float error) {
  const ShownBody* body = frame.find(frame.runner->find(wanted.body));
  if (!body) return;
  const BodyDef& def = body->def;
  const Pose pose{wanted.position.value_or(def.position), wanted.angle.value_or(def.angle)};
  if (!in_range(pose.position)) return;
  canvas.body(def.shape, pose, palette::alarm, 1.5F, faded(palette::alarm, 0.12F));
  canvas.arrow(pose.position, def.position, palette::alarm, 1.5F);
  if (wanted.velocity) {
    canvas.arrow(pose.position, pose.position + *wanted.velocity * arrow_seconds,
                 faded(palette::alarm, 0.6F), 1);
  }
  const Aabb box = bounding_box(def.shape, pose);
  canvas.tag({centre_of(box).x, box.min.y}, {0, -1}, "expected, off by " + brief(error),
             palette::alarm);
}

/// A failed pair, as the place of b at which its depth would hold.
std::optional<scene::ExpectBody> place_for(const Frame& frame, const scene::ExpectPair& pair) {
  const ShownBody* a = frame.find(frame.runner->find(pair.a));
  const ShownBody* b = frame.find(frame.runner->find(pair.b));
  if (!a || !b) return std::nullopt;
  const Separation now = separation(a->def.shape, a->def.pose(), b->def.shape, b->def.pose());
  return scene::ExpectBody{pair.b, b->def.position - now.normal * (now.distance + pair.depth)};
}

/// Ghosts for the expectations that fail at this step.
void draw_failures(const Canvas& canvas, Viewer& bench, const LiveCheck& check) {
  const Frame& frame = bench.frame();
  const scene::Scene& scene = bench.scene();
  if (bench.moment()) return;
  int drawn = 0;
  for (std::size_t index = 0; index < scene.expect.size() && drawn < max_ghosts; ++index) {
    const scene::Expectation& expectation = scene.expect[index];
    if (expectation.step != frame.runner->step_index()) continue;
    const scene::Verdict* verdict = check.verdict(scene, index);
    if (!verdict || verdict->passed) continue;
    ++drawn;
    if (const auto* body = std::get_if<scene::ExpectBody>(&expectation.check)) {
      draw_ghost(canvas, frame, *body, verdict->error);
    } else if (const auto* pair = std::get_if<scene::ExpectPair>(&expectation.check)) {
      if (const auto place = place_for(frame, *pair))
        draw_ghost(canvas, frame, *place, verdict->error);
    }
  }
}

/// Each box, faint outside its steps, and each distance in its steps.
void draw_limits(const Canvas& canvas, Viewer& bench, const LiveCheck& check) {
  const Frame& frame = bench.frame();
  const scene::Scene& scene = bench.scene();
  int drawn = 0;
  for (std::size_t index = 0; index < scene.expect.size() && drawn < max_ghosts; ++index) {
    const scene::Expectation& expectation = scene.expect[index];
    if (!scene::has_range(expectation)) continue;
    const bool due =
        scene::first_step(expectation) <= bench.step() && bench.step() <= expectation.step;
    const scene::Verdict* verdict = check.verdict(scene, index);
    const ImU32 color = !verdict          ? palette::dim
                        : verdict->passed ? palette::contact
                                          : palette::alarm;
    if (const auto* box = std::get_if<scene::ExpectInside>(&expectation.check)) {
      ++drawn;
      canvas.box(box->inside, faded(color, due ? 1 : 0.45F), faded(color, due ? 0.12F : 0.05F));
      if (overlaps(box->inside, canvas.camera.visible()))
        canvas.tag({centre_of(box->inside).x, box->inside.max.y}, {0, 1}, box->body + " in here",
                   color);
    } else if (const auto* apart = std::get_if<scene::ExpectMaxDistance>(&expectation.check)) {
      const ShownBody* centre = due ? frame.find(frame.runner->find(apart->a)) : nullptr;
      if (!centre) continue;
      ++drawn;
      draw_arc(canvas, centre->def.position, apart->max_distance, 0, 360, faded(color, 0.6F),
               false);
    }
  }
}

}  // namespace

void add_failures_overlay(Parts& parts) {
  parts.add_overlay({Layer::tags, draw_failures});
  parts.add_overlay({Layer::tags, draw_limits, "limits", "Expected boxes and distances"});
}

}  // namespace shove::editor
