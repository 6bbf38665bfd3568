// Why the selected body moved in the step that led here.

#include "debug/explanation.hpp"
#include "debug/stages.hpp"
#include "debug/text.hpp"
#include "document/edits.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

void move_cells(Vec2 move, float turn, ImU32 color) {
  for (const int axis : {0, 1}) {
    ImGui::TableSetColumnIndex(1 + axis);
    text(brief(move[axis]), color);
  }
  if (ImGui::TableGetColumnCount() < 4) return;
  ImGui::TableSetColumnIndex(3);
  text(brief(turn, 3) + "°", color);
}

struct WhyPanel {
  Workbench& bench;
  Agenda& agenda;
  Picking& picking;
};

void draw_cause(WhyPanel& panel, const Cause& cause) {
  Workbench& bench = panel.bench;
  const TracePush& push = bench.trace().pushes[cause.push];
  const Moment moment{Phase::push, cause.push};
  const std::string other = cause.other ? bench.frame().name(cause.other) : "the solver";
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::PushID(static_cast<int>(cause.push));
  const Vec2 start = vec(ImGui::GetCursorScreenPos());
  const float line = ImGui::GetFontSize();
  if (ImGui::Selectable("##cause", bench.moment() == moment, ImGuiSelectableFlags_SpanAllColumns,
                        {0, 2 * line})) {
    panel.agenda.defer([&bench, moment] { bench.show(moment); });
  }
  ImGui::PopID();
  if (ImGui::IsItemHovered()) panel.picking.next_hovered = cause.other;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string stage = std::string(name_of(push.stage)) + " " + grouped(push.iteration + 1);
  list.AddText(im(start), palette::dim, stage.c_str());
  list.AddText(im(start + Vec2{px(72), 0}), palette::text, other.c_str());

  std::string detail = name_of_whole(push);
  if (push.shared) detail += " " + brief(cause.mtv) + " × " + percent(cause.share);
  if (cause.other) detail += ", mass " + brief(cause.mass) + " : " + brief(cause.other_mass);
  tooltip(detail + "\n" + purpose_of(push.stage));
  // The second line runs under all the columns.
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  list.PushClipRect(list.GetClipRectMin(), {right, list.GetClipRectMax().y});
  list.AddText(im(start + Vec2{0, line}), palette::dim, detail.c_str());
  list.PopClipRect();
  move_cells(cause.move, cause.turn, palette::text);
}

void draw_sum(WhyPanel& panel, const Explanation& why) {
  bool turns = why.turn != 0 || why.own_turn != 0;
  for (const Cause& cause : why.causes) turns |= cause.turn != 0;
  if (!ImGui::BeginTable("why", turns ? 4 : 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY))
    return;
  ImGui::TableSetupColumn("Cause", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("x", ImGuiTableColumnFlags_WidthFixed, px(76));
  ImGui::TableSetupColumn("y", ImGuiTableColumnFlags_WidthFixed, px(76));
  if (turns) ImGui::TableSetupColumn("Turn", ImGuiTableColumnFlags_WidthFixed, px(66));
  ImGui::TableSetupScrollFreeze(0, 2);
  ImGui::TableHeadersRow();
  ImGui::TableNextColumn();
  text("All together", palette::a);
  move_cells(why.displacement, why.turn, palette::a);
  ImGui::TableNextColumn();
  if (list_row(-1, "Its own motion", panel.bench.moment() == Moment{Phase::move})) {
    panel.agenda.defer([&panel] { panel.bench.show({Phase::move}); });
  }
  move_cells(why.own_motion, why.own_turn, palette::text);
  clipped_lines(why.causes.size(), [&](int row) { draw_cause(panel, why.causes[row]); });
  if (why.remainder() != Vec2{0, 0}) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    text("Rounding", palette::dim);
    move_cells(why.remainder(), 0, palette::dim);
  }
  ImGui::EndTable();
}

bool placed_by_script(const scene::Scene& scene, int step, const std::string& name) {
  for (const scene::ScriptEntry& entry : script_at(scene, step)) {
    const auto* set = std::get_if<scene::SetBody>(&entry.action);
    if (!set || set->values.name != name) continue;
    for (const std::string& field : set->fields) {
      if (field == "position") return true;
    }
  }
  return false;
}

void draw_why(WhyPanel& panel) {
  Workbench& bench = panel.bench;
  const Frame& frame = bench.frame();
  const int step = bench.timeline().step();
  if (frame.selected.empty() || step == 0) {
    paragraph(
        "Select a body and take a step. Its own motion and each push on it are listed here, "
        "and add up to its displacement.");
    return;
  }
  if ((bench.direction() != 0 || bench.seeking()) && frame.bodies.size() > live_trace_limit) {
    paragraph("Pause to trace a scene of this size.");
    return;
  }
  const std::string& name = frame.name(frame.selected.front());
  const std::optional<Explanation> why = explain(bench.trace(), frame.selected.front());
  if (!why) {
    paragraph(name + " was added after this step.");
    return;
  }
  const std::string turned = why->turn == 0 ? "" : " and turned " + brief(why->turn) + "°";
  paragraph(name + " moved " + brief(length(why->displacement)) + turned + " in step " +
                grouped(step) + ".",
            palette::text);
  if (placed_by_script(bench.scene(), step - 1, name)) {
    paragraph("Just before it, the script placed it at " + brief(why->start) + ".", palette::b);
  }
  draw_sum(panel, *why);
}

}  // namespace

void add_why_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_why, "show-why", "Why it moved", "F3"});
}

}  // namespace shove::editor
