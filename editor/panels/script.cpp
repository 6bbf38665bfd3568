// The script, as a list.

#include <utility>

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "document/edits.hpp"
#include "panels/panels.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

void draw_entry(Editor& editor, int row) {
  Workbench& bench = editor.bench;
  const scene::ScriptEntry& entry = bench.scene().script[row];
  const std::string words = summary(entry.action);
  ImGui::PushID(row);
  ImGui::SetNextItemWidth(px(58));
  if (auto typed = text_field("##step", std::to_string(entry.step))) {
    editor.defer([&bench, row, step = std::move(*typed)] {
      bench.move_script(row, 1, parse_count("Step", step));
    });
  }
  tooltip("Its step. Type another to move it.");
  ImGui::SameLine();
  if (wide_row(words, "", px(4), ImGui::GetContentRegionAvail().x - px(27),
               entry.step == bench.step())) {
    editor.defer([&bench, entry] { bench.go_to(entry.step, bodies_of(entry)); });
  }
  tooltip(words + "\nClick to go there, where the Body tab edits it.");
  if (remove_button()) {
    editor.defer([&bench, row] {
      bench.keep_take();
      bench.edit("Remove script entry", [&](scene::Scene& scene, int) {
        if (row < std::ssize(scene.script)) scene.script.erase(scene.script.begin() + row);
      });
    });
  }
  ImGui::PopID();
}

}  // namespace

void draw_script(Editor& editor) {
  Workbench& bench = editor.bench;
  ImGui::Checkbox("Keep steering and drags", &bench.keep_driving);
  tooltip(describe(command("keep-driving")));
  ImGui::SameLine(0, px(12));
  command_button(editor, "cut-script", "Drop the later ones");
  const auto& script = bench.scene().script;
  if (script.empty()) {
    paragraph(
        "Edits after step 0 are listed here. So is what you do while playing: drag a body, or "
        "steer the selected one with WASD.");
    return;
  }
  ImGui::BeginChild("entries");
  if (std::exchange(editor.panels.script_scrolled_to, bench.step()) != bench.step()) {
    const auto row = script_at(bench.scene(), bench.step()).data() - script.data();
    const float pitch = ImGui::GetFrameHeightWithSpacing();
    scroll_to_show(static_cast<float>(row) * pitch, pitch);
  }
  clipped_lines(script.size(), [&](int row) { draw_entry(editor, row); });
  ImGui::EndChild();
}

}  // namespace shove::editor
