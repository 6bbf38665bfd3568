// What an animation says of each step.

#include "debug/text.hpp"
#include "testing/live_check.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/canvas.hpp"
#include "view/fonts.hpp"
#include "workbench/explainer.hpp"

namespace shove::editor {
namespace {

/// The Why tab's, in one sentence. Empty without a selection.
std::string answer_of(const Frame& frame, const Findings& found) {
  for (const std::string* words : {&found.crossing, &found.hindrance, &found.meeting}) {
    if (!words->empty()) return *words;
  }
  if (!found.motion) return "";
  const float moved = length(found.motion->displacement);
  return frame.name(frame.selected.front()) + " moved " +
         brief(moved > found.motion->rounding ? moved : 0) + " in this step.";
}

/// Of the first expectation that has failed by now, or else of them all once they have passed.
std::string outcome_of(const Viewer& bench, const LiveCheck& live) {
  const scene::Scene& scene = bench.scene();
  const scene::Verdict* first = nullptr;
  bool all_due = !scene.expect.empty();
  for (std::size_t index = 0; index < scene.expect.size(); ++index) {
    const scene::Verdict* verdict = live.verdict(scene, index);
    all_due &= verdict && scene.expect[index].step <= bench.step();
    if (verdict && !verdict->passed && verdict->step <= bench.step() &&
        (!first || verdict->step < first->step))
      first = verdict;
  }
  if (first) return "Fails at step " + grouped(first->step) + ": " + first->actual;
  return all_due ? "The test passes." : "";
}

void draw_caption(const Canvas& canvas, Viewer& bench, Explainer& explainer, const LiveCheck& live,
                  const Scenery& scenery) {
  if (!scenery.animation) return;
  std::string words = file_name(bench.document()) + ", step " + grouped(bench.step());
  for (const std::string& line :
       {answer_of(bench.frame(), explainer.findings()), outcome_of(bench, live)}) {
    if (!line.empty()) words += '\n' + line;
  }
  want_glyphs(words);
  const Aabb& screen = canvas.camera.screen;
  const float wrap = std::max(size_of(screen).x - px(24), px(50));
  const Vec2 size = vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap));
  const float top = screen.max.y - size.y - px(16);
  canvas.list->AddRectFilled({screen.min.x, top}, {screen.min.x + size.x + px(24), screen.max.y},
                             faded(palette::panel, 0.92F));
  canvas.list->AddText(nullptr, 0, {screen.min.x + px(12), top + px(8)}, palette::text,
                       words.c_str(), nullptr, wrap);
}

}  // namespace

void add_caption_overlay(Parts& parts) { parts.add_overlay({Layer::window, draw_caption}); }

}  // namespace shove::editor
