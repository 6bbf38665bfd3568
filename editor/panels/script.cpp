// The script, as a list.

#include <utility>

#include <shove/scene/tracks.hpp>

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "document/edits.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct ScriptPanel {
  Workbench& bench;
  ActionQueue& actions;
  Commands& commands;
  int script_scrolled_to = 0;
};

void draw_entry(ScriptPanel& panel, int row) {
  Workbench& bench = panel.bench;
  const scene::ScriptEntry& entry = bench.scene().script[row];
  const std::string words = summary(entry.action);
  ImGui::PushID(row);
  ImGui::SetNextItemWidth(px(58));
  if (auto typed = text_field("##step", std::to_string(entry.step))) {
    panel.actions.defer([&bench, row, step = std::move(*typed)] {
      move_script(bench, row, 1, parse_count("Step", step));
    });
  }
  tooltip("Its step. Type another to move it.");
  ImGui::SameLine();
  if (wide_row(words, "", px(4), ImGui::GetContentRegionAvail().x - px(27),
               entry.step == bench.step())) {
    panel.actions.defer([&bench, entry] { bench.go_to(entry.step, bodies_of(entry)); });
  }
  tooltip(words + "\nClick to go there, where the Body tab edits it.");
  if (remove_button()) {
    panel.actions.defer([&bench, row] {
      bench.commit_driving();
      bench.edit("Remove script entry", [&](scene::Scene& scene, int) {
        if (row < std::ssize(scene.script)) scene.script.erase(scene.script.begin() + row);
      });
    });
  }
  ImGui::PopID();
}

void draw_script(ScriptPanel& panel) {
  Workbench& bench = panel.bench;
  ImGui::Checkbox("Keep steering and drags", &bench.keep_driving);
  tooltip(describe(panel.commands.find("keep-driving")));
  beside("Drop the later ones", 12);
  panel.commands.button("cut-script", "Drop the later ones");
  const auto& script = bench.scene().script;
  if (steers_after(bench.scene(), -1)) {
    paragraph("The game also sets " +
              counted(count_steering(bench.scene(), bench.step()), "velocity", "velocities") +
              " before this step's entries.");
  }
  if (script.empty()) {
    paragraph(
        "Edits after step 0 are listed here. So is what you do while playing: drag a body, or "
        "steer the selected one with WASD.");
    return;
  }
  ImGui::BeginChild("entries", list_size());
  if (std::exchange(panel.script_scrolled_to, bench.step()) != bench.step()) {
    const auto row = script_at(bench.scene(), bench.step()).data() - script.data();
    const float pitch = ImGui::GetFrameHeightWithSpacing();
    scroll_to_show(static_cast<float>(row) * pitch, pitch);
  }
  clipped_lines(script.size(), [&](int row) { draw_entry(panel, row); });
  ImGui::EndChild();
}

}  // namespace

void add_script_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_script, "show-script", "Script", "F10"});
}

}  // namespace shove::editor
