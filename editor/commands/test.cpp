#include "document/make_test.hpp"

#include <shove/scene/check.hpp>
#include "testing/live_check.hpp"
#include "testing/suite.hpp"
#include "ui/action_queue.hpp"
#include "ui/conditions.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/review.hpp"
#include "ui/shrinking.hpp"
#include "workbench/live_reach.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Pauses, and adds what pin() gives for the selection.
template <Pin What>
void pin_now(Workbench& bench, Panes& panes, Picking& picking, const LiveReach& reach) {
  std::vector<std::string> names;
  for (const scene::Body& body : bench.selected_bodies()) names.push_back(body.name);
  if (const Frame& frame = bench.frame(); What == Pin::mtv && frame.focus)
    names = {frame.name(frame.focus->a), frame.name(frame.focus->b)};
  if (What == Pin::enclosed && reach.result()) names = {reach.body()};
  bench.play(0);
  panes.show("show-expectations");
  const auto pins = pin(bench.timeline().arrived(), What, names);
  bench.commit_driving();
  bench.edit("Pin", [&](scene::Scene& scene, int) {
    const std::size_t last = add_expectations(scene, pins);
    if (What > Pin::overlap_limit) picking.expectation = last;
  });
}

/// False while the live check is busy.
bool has_failure(Workbench& bench, const LiveCheck& live) {
  for (std::size_t index = 0; index < bench.scene().expect.size(); ++index) {
    const scene::Verdict* verdict = live.verdict(bench.scene(), index);
    if (verdict && !verdict->passed) return !live.busy();
  }
  return false;
}

void accept_actual(Workbench& bench, ActionQueue& actions, const LiveCheck& live) {
  for (std::size_t index = 0; index < bench.scene().expect.size(); ++index) {
    const scene::Verdict* verdict = live.verdict(bench.scene(), index);
    if (verdict && !verdict->passed && is_limit(bench.scene().expect[index]))
      actions.notice = "Accept never loosens a limit. If the limit is wrong, type another.";
  }
  bench.commit_driving();
  bench.edit("Accept actual", [&](scene::Scene& scene, int) {
    for (std::size_t index = 0; index < scene.expect.size(); ++index) {
      const scene::Verdict* verdict = live.verdict(scene, index);
      if (verdict && can_accept(scene.expect[index], *verdict))
        scene.expect[index] = *verdict->observed;
    }
  });
}

bool has_failing_file(Suite& suite) { return suite.count(SuiteCase::State::failed) > 0; }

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
      {"expect-speed", "Test/limits", "Expect a speed limit", "",
       "Of the selection: just above its fastest move so far.", pin_now<Pin::speed_limit>,
       has_selection},
      {"expect-rest", "Test/limits", "Expect it at rest", "", "The selection, at this step.",
       pin_now<Pin::rest>, has_selection},
      {"expect-distance", "Test/limits", "Expect a distance limit", "",
       "Of two selected bodies: just above the furthest so far.", pin_now<Pin::distance_limit>,
       has_pair},
      {"expect-enclosed", "Test/limits", "Expect it enclosed", "",
       "The body has no way out of the level.", pin_now<Pin::enclosed>,
       [](Workbench& bench, LiveReach& reach) { return reach.result() || has_selection(bench); }},
      {"expect-reaches", "Test/limits", "Expect it to reach the other", "",
       "The first of two selected bodies can get to touch the second.", pin_now<Pin::reaches>,
       has_pair},
      {"accept", "Test/failures", "Accept the actual values", "",
       "Rewrites the failing expectations. It never loosens a limit.", accept_actual, has_failure},
      {"shrink", "Test/failures", "Shrink the failure", "",
       "Cuts the scene down to what the first failure needs.",
       [](Shrinking& shrinking) { shrinking.shrink(scene::Causes::keep); }, has_failure},
      {"simplify", "Test/failures", "Shrink its causes too", "",
       "Smaller, but a pinned value may no longer be right.",
       [](Shrinking& shrinking) { shrinking.shrink(scene::Causes::simplify); }, has_failure},
      {"isolate", "Test/failures", "Make a small test of the selection…", "",
       "Keeps only what affects it, within a stretch of steps.",
       [](Dialog& dialog) { dialog.show(DialogKind::isolate); },
       [](Workbench& bench) { return has_selection(bench) && !bench.shows_game(); }},
      {"suite", "Test/suite", "Run a folder…", "Ctrl+Shift+O", "Checks every scene below it.",
       [](Files& files) { files.choose(DialogKind::suite); }},
      {"run-suite", "Test/suite", "Run it again, or stop", "Ctrl+R", "It reads the files as saved.",
       [](Suite& suite) { suite.busy() ? suite.stop() : suite.run(std::string(suite.folder())); },
       [](Suite& suite) { return !suite.cases().empty(); }},
      {"next-failure", "Test/review", "Go to the next failure", "Ctrl+Down",
       "In the suite, from the largest error down.", [](Review& review) { review.move(1); },
       has_failing_file},
      {"previous-failure", "Test/review", "Go to the previous failure", "Ctrl+Up", "",
       [](Review& review) { review.move(-1); }, has_failing_file},
      {"skip-file", "Test/review", "Skip this file", "Ctrl+Right", "",
       [](Review& review) { review.skip_file(); }, has_failing_file},
      {"accept-entry", "Test/review", "Accept this entry", "Ctrl+Enter",
       "Writes its actual values to the file, and goes on.",
       [](Review& review) { review.accept_entry(); },
       [](Review& review) { return review.entry() && review.entry()->acceptable; }},
      {"accept-file", "Test/review", "Accept this file", "Ctrl+Shift+Enter",
       "Writes all its actual values, and goes on. Limits stay.",
       [](Review& review) { review.accept_file(); },
       [](Review& review) { return review.entry() != nullptr; }},
      {"accept-ticked", "Test/review", "Accept the ticked files", "", "All at once. Limits stay.",
       [](Review& review) { review.accept_ticked(); },
       [](Review& review) { return !review.ticked_files().empty(); }},
      {"take-back", "Test/review", "Take back the last acceptance", "Ctrl+Backspace",
       "Puts its files back as they were.", [](Review& review) { review.take_back(); },
       [](Suite& suite) { return suite.can_take_back(); }},
  });
}

}  // namespace shove::editor
