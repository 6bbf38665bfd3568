#include <algorithm>

#include "ui/action_queue.hpp"
#include "ui/conditions.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr float slowest = 1.0F / 32;
constexpr float fastest = 16;

bool has_unkept_driving(Viewer& bench) { return bench.has_unkept_driving(); }

template <int Direction>
void play(Transport& bench) {
  bench.play(bench.direction() == 0 || (Direction < 0 && bench.direction() > 0) ? Direction : 0);
}

template <Stride By, int Direction>
void walk(Transport& bench, ActionQueue& actions, Panes& panes) {
  if (!panes.shows("show-why")) panes.show("show-step");
  if (bench.walk(By, Direction)) return;
  actions.notice =
      Direction > 0 ? "No such push in the steps just ahead." : "No earlier one is near.";
}

}  // namespace

void add_run_commands(Parts& parts) {
  parts.add_commands({
      {"play",
       "Run/play",
       "Play or pause",
       "Space",
       "",
       play<1>,
       {},
       [](Transport& bench) { return bench.direction() > 0; }},
      {"reverse", "Run/play", "Play backwards", "Shift+Space", "", play<-1>, has_past,
       [](Transport& bench) { return bench.direction() < 0; }},
      {"slower", "Run/play", "Slower", "-", "",
       [](Transport& bench) { bench.speed = std::max(bench.speed / 2, slowest); }},
      {"faster", "Run/play", "Faster", "=", "",
       [](Transport& bench) { bench.speed = std::min(bench.speed * 2, fastest); }},
      {"reset", "Run/steps", "Reset", "Home", "Back to the scene as authored, at step 0.",
       [](Workbench& bench) {
         bench.discard_driving();
         bench.go_to(0);
       }},
      {"end", "Run/steps", "Go to the last step", "End", "",
       [](Transport& bench) { bench.go_to(bench.timeline().length()); }},
      {"step", "Run/steps", "One step on", ".", "", [](Transport& bench) { bench.step_by(1); }},
      {"step-back", "Run/steps", "One step back", ",", "",
       [](Transport& bench) { bench.step_by(-1); }, has_past},
      {"next-moment", "Run/inside", "Next moment inside the step", "]",
       "One body of the sweep, one pair or one push.", walk<Stride::moment, 1>},
      {"previous-moment", "Run/inside", "Previous moment", "[", "", walk<Stride::moment, -1>,
       has_past},
      {"next-phase", "Run/inside", "Next phase", "H", "Move, sweep, test, push, events.",
       walk<Stride::phase, 1>},
      {"previous-phase", "Run/inside", "Previous phase", "Shift+H", "", walk<Stride::phase, -1>,
       has_past},
      {"next-iteration", "Run/inside", "Next iteration", "T", "Or the solver's next stage.",
       walk<Stride::iteration, 1>},
      {"previous-iteration", "Run/inside", "Previous iteration", "Shift+T", "",
       walk<Stride::iteration, -1>, has_past},
      {"next-push", "Run/inside", "Next push", "P", "", walk<Stride::push, 1>},
      {"previous-push", "Run/inside", "Previous push", "Shift+P", "", walk<Stride::push, -1>,
       has_past},
      {"next-own-push", "Run/inside", "Next push of the selected body", "N", "",
       walk<Stride::body_push, 1>, has_selection},
      {"previous-own-push", "Run/inside", "Previous push of the selected body", "Shift+N", "",
       walk<Stride::body_push, -1>,
       [](Viewer& bench) { return has_selection(bench) && has_past(bench); }},
      {"keep-driving",
       "Run/driving",
       "Keep steering and drags",
       "",
       "On: they join the script. Off: they last until Reset, unless you keep them or edit after "
       "them.",
       [](Workbench& bench) { bench.keep_driving = !bench.keep_driving; },
       {},
       [](Workbench& bench) { return bench.keep_driving; }},
      {"commit-driving", "Run/driving", "Keep this driving", "", "Adds it to the script.",
       [](Workbench& bench) { bench.commit_driving(); }, has_unkept_driving},
      {"discard-driving", "Run/driving", "Forget this driving", "", "",
       [](Workbench& bench) { bench.discard_driving(); }, has_unkept_driving},
  });
}

}  // namespace shove::editor
