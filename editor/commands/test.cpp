#include <algorithm>

#include <shove/scene/shrink.hpp>

#include "debug/text.hpp"
#include "document/make_test.hpp"
#include "testing/live_check.hpp"
#include "testing/suite.hpp"
#include "ui/agenda.hpp"
#include "ui/conditions.hpp"
#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Pauses, and adds what pin() gives for the selection.
template <Pin What>
void pin_now(Workbench& bench, Panes& panes) {
  std::vector<std::string> names;
  for (const scene::Body& body : bench.selected_bodies()) names.push_back(body.name);
  if (const Frame& frame = bench.frame(); What == Pin::mtv && frame.focus)
    names = {frame.name(frame.focus->a), frame.name(frame.focus->b)};
  bench.play(0);
  panes.show("show-expectations");
  const auto pins = pin(bench.timeline().arrived(), What, names);
  bench.keep_take();
  bench.edit("Pin", [&](scene::Scene& scene, int) { add_expectations(scene, pins); });
}

/// False while the live check is busy.
bool has_failure(Workbench& bench, const LiveCheck& live) {
  for (std::size_t index = 0; index < bench.scene().expect.size(); ++index) {
    const scene::Verdict* verdict = live.verdict(bench.scene(), index);
    if (verdict && !verdict->passed) return !live.busy();
  }
  return false;
}

void accept_actual(Workbench& bench, const LiveCheck& live) {
  bench.keep_take();
  bench.edit("Accept actual", [&](scene::Scene& scene, int) {
    for (std::size_t index = 0; index < scene.expect.size(); ++index) {
      const scene::Verdict* verdict = live.verdict(scene, index);
      if (verdict && !verdict->passed && verdict->observed)
        scene.expect[index] = *verdict->observed;
    }
  });
}

/// Those that the script adds too.
std::size_t count_bodies(const scene::Scene& scene) {
  return scene.bodies.size() + static_cast<std::size_t>(std::ranges::count_if(
                                   scene.script, [](const scene::ScriptEntry& entry) {
                                     return std::holds_alternative<scene::AddBody>(entry.action);
                                   }));
}

/// On a thread, under a dialog. The result is one undo step.
template <scene::Causes Causes>
void start_shrinking(Workbench& bench, Agenda& agenda, Dialog& dialog, Panes& panes,
                     Scenery& scenery) {
  dialog.show(DialogKind::shrinking);
  dialog.job.start([&, whole = bench.running_scene()](const scene::Progress& progress) {
    return
        [&, before = count_bodies(*whole), small = scene::shrink_with(*whole, Causes, progress)] {
          dialog.kind = DialogKind::none;
          bench.cut_down_to("Shrink", small);
          bench.go_to(small.expect.front().step);
          scenery.framing = Framing::all;
          panes.show("show-expectations");
          agenda.notice = "Shrunk from " + counted(before, "body", "bodies") + " to " +
                          grouped(count_bodies(small)) +
                          ". Saving asks for a new name; Undo goes back.";
        };
  });
}

}  // namespace

void add_test_commands(Parts& parts) {
  parts.add_commands({
      {"pin-pose", "Test/pins", "Pin the pose", "Ctrl+P",
       "Of the selection at this step, or of all that can move.", pin_now<Pin::pose>,
       [](Workbench& bench) { return !bench.frame().bodies.empty(); }},
      {"pin-mtv", "Test/pins", "Pin the MTV", "",
       "The depth and normal of the pair that the Minkowski panel shows.", pin_now<Pin::mtv>,
       [](Workbench& bench) { return bench.frame().focus.has_value(); }},
      {"pin-events", "Test/pins", "Pin the event counts", "",
       "So far, of one selected body or a pair.", pin_now<Pin::events>,
       [](Workbench& bench) { return has_selection(bench) && bench.frame().selected.size() <= 2; }},
      {"pin-overlap", "Test/pins", "Pin an overlap limit", "",
       "Just above the deepest overlap so far.", pin_now<Pin::overlap_limit>},
      {"accept", "Test/failures", "Accept the actual values", "",
       "Rewrites the failing expectations.", accept_actual, has_failure},
      {"shrink", "Test/failures", "Shrink the failure", "",
       "Cuts the scene down to what the first failure needs.", start_shrinking<scene::Causes::keep>,
       has_failure},
      {"simplify", "Test/failures", "Shrink its causes too", "",
       "Smaller, but a pinned value may no longer be right.",
       start_shrinking<scene::Causes::simplify>, has_failure},
      {"suite", "Test/suite", "Run a folder…", "Ctrl+Shift+O", "Checks every scene below it.",
       [](Dialog& dialog) { dialog.show(DialogKind::suite); }},
      {"run-suite", "Test/suite", "Run it again, or stop", "Ctrl+R", "It reads the files as saved.",
       [](Suite& suite) { suite.busy() ? suite.stop() : suite.run(std::string(suite.folder())); },
       [](Suite& suite) { return !suite.cases().empty(); }},
  });
}

}  // namespace shove::editor
