#include <memory>

#include <shove/scene/tracks.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/coloring.hpp"
#include "workbench/live_reach.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

template <ColorBy By>
Command color_command(const char* id, const char* label, const char* help) {
  return {id,    "Debug/colors",
          label, "",
          help,  [](Coloring& coloring) { coloring.by = By; },
          {},    [](Coloring& coloring) { return coloring.by == By; }};
}

template <int Direction>
void go_to_mark(Viewer& bench, ActionQueue& actions) {
  const scene::Mark* next = nullptr;
  for (const scene::Mark& mark : bench.scene().marks) {
    const bool ahead = (mark.step - bench.step()) * Direction > 0;
    if (ahead && (!next || (next->step - mark.step) * Direction > 0)) next = &mark;
  }
  if (!next) {
    actions.notice = Direction > 0 ? "There is no later mark." : "There is no earlier mark.";
    return;
  }
  bench.go_to(next->step, next->body.empty() ? bench.selection().names() : std::vector{next->body});
}

bool has_marks(Viewer& bench) { return !bench.scene().marks.empty(); }

void toggle_reach(Viewer& bench, LiveReach& reach) {
  const Frame& frame = bench.frame();
  reach.follow(reach.body().empty() ? frame.name(frame.selected.front()) : "");
}

void go_to_finding(LiveReach& reach, Scenery& scenery, ActionQueue& actions) {
  constexpr float bodies_in_view = 5;
  const LiveReach::Finding& finding = reach.next_finding();
  scenery.frame(grown({finding.point, finding.point}, bodies_in_view * reach.result()->body_size));
  actions.notice = "At " + brief(finding.point) + ", " + finding.words + '.';
}

void toggle_rounding(Viewer& bench) {
  FrameFilter filter = bench.filter();
  filter.shows_rounding = !filter.shows_rounding;
  bench.set_filter(filter);
}

void compare_solvers(Viewer& bench, Files& files) {
  scene::Scene other = bench.scene();
  const bool robust = other.settings.solver != Solver::robust;
  other.settings.solver = robust ? Solver::robust : Solver::pairwise;
  forget_outcome(other);
  files.compare_with(std::make_shared<const scene::Scene>(std::move(other)),
                     robust ? "the robust solver" : "the pairwise solver");
}

}  // namespace

void add_debug_commands(Parts& parts) {
  parts.add_commands({
      {"deepest-overlap", "Debug/find", "Go to the deepest overlap", "Z",
       "Of all the steps that have been played.",
       [](Viewer& bench, ActionQueue& actions) {
         if (!bench.go_to_deepest_overlap()) actions.notice = "No step so far has left an overlap.";
       }},
      {"next-mark", "Debug/find", "Go to the next mark", "Ctrl+M",
       "One that the game left in its recording.", go_to_mark<1>, has_marks},
      {"previous-mark", "Debug/find", "Go to the previous mark", "Ctrl+Shift+M", "", go_to_mark<-1>,
       has_marks},
      {"reach", "Debug/reach", "Where can it go?", "Shift+R",
       "The region that the selected body can get to, and any leaks out of the level.",
       toggle_reach,
       [](Viewer& bench, LiveReach& reach) {
         return !reach.body().empty() || !bench.frame().selected.empty();
       },
       [](LiveReach& reach) { return !reach.body().empty(); }},
      {"next-finding", "Debug/reach", "Go to the next leak or gap", "Ctrl+Shift+R",
       "Leaks first, then sensors out of reach, near misses and tight fits.", go_to_finding,
       [](LiveReach& reach) { return reach.result() && !reach.result()->findings.empty(); }},
      color_command<ColorBy::nothing>("color-own", "Own colours", ""),
      color_command<ColorBy::overlap>("color-overlap", "Colour by overlap", "Each body's deepest."),
      color_command<ColorBy::load>("color-load", "Colour by load",
                                   "That of each body's most loaded contact."),
      color_command<ColorBy::speed>("color-speed", "Colour by speed", "That of its own velocity."),
      color_command<ColorBy::island>("color-island", "Colour by island",
                                     "Bodies that were solved together."),
      color_command<ColorBy::sleep>("color-sleep", "Colour by sleep", ""),
      color_command<ColorBy::layer>("color-layer", "Colour by layer",
                                    "One colour for each set of layers that bodies are on."),
      {"rounding",
       "Debug/numbers",
       "Show rounding",
       "",
       "Off: an overlap or a move that is only rounding reads 0.",
       toggle_rounding,
       {},
       [](Viewer& bench) { return bench.filter().shows_rounding; }},
      {"compare-file", "Debug/compare", "Compare with a file…", "", "A scene or a recording.",
       [](Files& files) { files.choose(DialogKind::compare); }},
      {"compare-solver", "Debug/compare", "Compare with the other solver", "", "", compare_solvers},
      {"compare-undo", "Debug/compare", "Compare with before the last edit", "", "",
       [](Viewer& bench, Files& files) {
         const Document& document = bench.document();
         files.compare_with(document.scene_before(),
                            "the run before “" + document.undo_label() + "”");
       },
       [](Viewer& bench) { return bench.document().can_undo(); }},
      {"compare-kept", "Debug/compare", "Keep this run to compare with", "",
       "Then edit, and see what changes.",
       [](Viewer& bench, Files& files) {
         files.compare_with(bench.running_scene(), "the kept run");
       }},
      {"first-difference", "Debug/compare", "Go to the first difference", "Shift+Z", "",
       [](OtherRun& other) { other.go_to_parting(); },
       [](OtherRun& other) { return other.comparison() && other.comparison()->parting; }},
      {"stop-comparing", "Debug/compare", "Stop comparing", "", "",
       [](OtherRun& other) { other.forget(); }, [](OtherRun& other) { return other.chosen(); }},
  });
}

}  // namespace shove::editor
