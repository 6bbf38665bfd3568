#include "ui/test_actions.hpp"

#include <shove/scene/shrink.hpp>

#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {

void pin_selection(Editor& editor, Pin what) {
  std::vector<std::string> names;
  for (const scene::Body& body : editor.bench.selected_bodies()) names.push_back(body.name);
  editor.bench.play(0);
  editor.panels.study_tab = PanelState::expect_tab;
  const auto pins = pin(editor.bench.timeline().arrived(), what, names);
  editor.bench.keep_take();
  editor.bench.edit("Pin", [&](scene::Scene& scene, int) { add_expectations(scene, pins); });
}

bool has_failure(Editor& editor) {
  for (std::size_t index = 0; index < editor.bench.scene().expect.size(); ++index) {
    const scene::Verdict* verdict = editor.live.verdict(editor.bench.scene(), index);
    if (verdict && !verdict->passed) return !editor.live.busy();
  }
  return false;
}

void accept_actual(Editor& editor) {
  editor.bench.keep_take();
  editor.bench.edit("Accept actual", [&](scene::Scene& scene, int) {
    for (std::size_t index = 0; index < scene.expect.size(); ++index) {
      const scene::Verdict* verdict = editor.live.verdict(scene, index);
      if (verdict && !verdict->passed && verdict->observed)
        scene.expect[index] = *verdict->observed;
    }
  });
}

void start_shrinking(Editor& editor) {
  show_dialog(editor, DialogKind::shrinking);
  editor.shrinking.start(
      [&editor, whole = editor.bench.running_scene()](const scene::Progress& progress) {
        return [&editor, before = whole->bodies.size(), small = scene::shrink(*whole, progress)] {
          editor.dialog.kind = DialogKind::none;
          editor.bench.edit("Shrink", [&](scene::Scene& scene, int) { scene = small; });
          editor.bench.go_to(small.expect.front().step);
          editor.framing = Framing::all;
          editor.panels.study_tab = PanelState::expect_tab;
          editor.notice = "Shrunk from " + counted(before, "body", "bodies") + " to " +
                          grouped(small.bodies.size()) + ". Save as keeps both; Undo goes back.";
        };
      });
}

}  // namespace shove::editor
