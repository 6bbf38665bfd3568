#include "ui/shrinking.hpp"

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"

namespace shove::editor {
namespace {

using CutDown = std::function<scene::Scene(const scene::Scene&, const scene::Progress&,
                                           const scene::BodyCount&)>;

/// In a larger result, the view closes in on the bodies that the test is about.
constexpr std::size_t most_bodies_framed = 20;

void show_result(Shrinking& shrinking, const char* label, const scene::Scene& small,
                 const scene::Verdict& verdict) {
  Workbench& bench = shrinking.bench;
  shrinking.dialog.kind = DialogKind::none;
  bench.cut_down_to(label, small);
  bench.go_to(verdict.step, verdict.passed ? bench.selection().names() : verdict.bodies);
  const std::size_t left = body_names(small).size();
  shrinking.scenery.framing = left > most_bodies_framed ? Framing::selection : Framing::all;
  shrinking.panes.show("show-expectations");
  shrinking.actions.notice = "Shrunk from " +
                             counted(shrinking.dialog.bodies_at_first, "body", "bodies") + " to " +
                             grouped(left) + ". Saving asks for a new name; Undo goes back.";
}

void start_cutting(Shrinking& shrinking, const char* label, const CutDown& cut) {
  Dialog& dialog = shrinking.dialog;
  const ScenePtr whole = shrinking.bench.running_scene();
  dialog.show(DialogKind::shrinking);
  dialog.bodies_left = dialog.bodies_at_first = body_names(*whole).size();
  dialog.job.start(
      [&shrinking, label, cut, whole](const scene::Progress& progress) -> Job::Delivery {
        const scene::Scene small =
            cut(*whole, progress, [&](std::size_t left) { shrinking.dialog.bodies_left = left; });
        if (small == *whole) {
          return [&shrinking] {
            shrinking.dialog.kind = DialogKind::none;
            shrinking.actions.notice = "Nothing was cut.";
          };
        }
        // A job that was hurried has no time to find the failure again.
        return [&shrinking, label, small, verdict = check(small, progress).verdicts.front()] {
          show_result(shrinking, label, small,
                      verdict.bodies.empty() ? scene::Verdict{true, verdict.step} : verdict);
        };
      });
}

}  // namespace

void Shrinking::shrink(scene::Causes causes) {
  for (std::size_t index = 0; index < bench.scene().expect.size(); ++index) {
    const scene::Verdict* verdict = live.verdict(bench.scene(), index);
    if (!verdict || verdict->passed) continue;
    bench.go_to(verdict->step, verdict->bodies);
    scenery.framing = Framing::selection;
    break;
  }
  start_cutting(*this, "Shrink",
                [causes](const scene::Scene& whole, const auto& progress, const auto& count) {
                  return scene::shrink(whole, causes, progress, count);
                });
}

void Shrinking::isolate() {
  bench.timeline().check_stretch(dialog.first_step, dialog.last_step);
  start_cutting(
      *this, "Make a small test",
      [bodies = bench.selection().names(), first = dialog.first_step, last = dialog.last_step](
          const scene::Scene& whole, const auto& progress, const auto& count) {
        return scene::isolate(whole, bodies, first, last, progress, count);
      });
}

}  // namespace shove::editor
