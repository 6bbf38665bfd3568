// Why the selected body moved in the step that led here, or did not, and why two did not collide.

#include <algorithm>
#include <set>

#include "debug/stages.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "workbench/inquiry.hpp"

namespace shove::editor {
namespace {

/// Of a longer chain, the middle is left out.
constexpr std::size_t most_named_links = 8;

struct WhyPanel {
  Workbench& bench;
  Agenda& agenda;
  Picking& picking;
  Inquiry& inquiry;
  std::set<std::string> unfolded;
  float rounding = 0;  ///< A shorter move cannot change the position, and reads 0.
  bool turns = false;  ///< The table has a column for them.
};

/// In a narrow column it has fewer digits.
void number_cell(float value, int digits, const char* unit, ImU32 color) {
  const auto words = [&] { return brief(value, digits) + unit; };
  while (digits > 1 && ImGui::CalcTextSize(words().c_str()).x > ImGui::GetContentRegionAvail().x)
    --digits;
  short_text(words(), color);
}

void move_cells(const WhyPanel& panel, Vec2 move, float turn, ImU32 color) {
  for (const int axis : {0, 1}) {
    ImGui::TableSetColumnIndex(1 + axis);
    const bool none = std::abs(move[axis]) <= panel.rounding;
    number_cell(none ? 0 : move[axis], 4, "", none ? palette::dim : color);
  }
  if (!panel.turns) return;
  ImGui::TableSetColumnIndex(3);
  number_cell(turn, 3, "°", turn == 0 ? palette::dim : color);
}

void load_cell(const WhyPanel& panel, float load) {
  ImGui::TableSetColumnIndex(panel.turns ? 4 : 3);
  if (load != 0) number_cell(load, 4, "", palette::load);
}

void draw_total(WhyPanel& panel, int row, const Total& total) {
  const std::string name = panel.inquiry.name_of(total);
  const bool open = panel.unfolded.contains(name);
  const char* fold = total.causes.empty() ? "   " : open ? "− " : "+ ";
  if (list_row(row, fold + name, false, palette::contact) && panel.unfolded.erase(name) == 0)
    panel.unfolded.insert(name);
  if (ImGui::IsItemHovered()) panel.picking.next_hovered = total.other;
  tooltip(name + ": " + counted(total.causes.size(), "push", "pushes") + "\n" +
          (panel.inquiry.by_stage
               ? purpose_of(total.stage)
               : "Loads largely cancel. What is left is put down to those that pressed that way."));
  move_cells(panel, total.move, total.turn, palette::text);
  load_cell(panel, total.load);
}

void draw_cause(WhyPanel& panel, int row, const Cause& cause) {
  Workbench& bench = panel.bench;
  const TracePush& push = bench.trace().pushes[cause.push];
  const Moment moment{Phase::push, cause.push};
  const std::string source = !panel.inquiry.by_stage ? name_of(push.stage)
                             : cause.other           ? bench.frame().name(cause.other)
                                                     : "the solver";
  const std::string label =
      source + (push.carried ? ", carried over" : ", " + grouped(push.iteration + 1));
  if (list_row(row, "      " + label, bench.moment() == moment, palette::dim))
    panel.agenda.defer([&bench, moment] { bench.show(moment); });
  if (ImGui::IsItemHovered()) panel.picking.next_hovered = cause.other;
  tooltip(label + "\nClick to go to this push.");
  if (push.load == 0) move_cells(panel, cause.move, cause.turn, palette::text);
  load_cell(panel, push.load);
}

void draw_sum(WhyPanel& panel, const Explanation& why) {
  std::vector<std::pair<const Total*, const Cause*>> rows;
  panel.rounding = 5e-8F * std::max(length(why.start), length(why.own_motion));
  panel.turns = why.turn != 0 || why.own_turn != 0;
  for (const Total& total : panel.inquiry.totals(why)) {
    rows.emplace_back(&total, nullptr);
    panel.turns |= total.turn != 0;
    if (!panel.unfolded.contains(panel.inquiry.name_of(total))) continue;
    for (const Cause& cause : total.causes) rows.emplace_back(&total, &cause);
  }
  if (!ImGui::BeginTable(
          "why", panel.turns ? 5 : 4,
          ImGuiTableFlags_SizingStretchProp | ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY,
          list_size()))
    return;
  ImGui::TableSetupColumn("Cause", ImGuiTableColumnFlags_WidthStretch, 110);
  for (const char* axis : {"x", "y"})
    ImGui::TableSetupColumn(axis, ImGuiTableColumnFlags_WidthStretch, 76);
  if (panel.turns) ImGui::TableSetupColumn("Turn", ImGuiTableColumnFlags_WidthStretch, 54);
  ImGui::TableSetupColumn("Load", ImGuiTableColumnFlags_WidthStretch, 72);
  ImGui::TableSetupScrollFreeze(0, 2);
  ImGui::TableHeadersRow();
  const auto next_row = [] {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
  };
  next_row();
  short_text("All together", palette::a);
  move_cells(panel, why.displacement, why.turn, palette::a);
  next_row();
  if (list_row(-1, "Own motion", panel.bench.moment() == Moment{Phase::move}))
    panel.agenda.defer([&panel] { panel.bench.show({Phase::move}); });
  move_cells(panel, why.own_motion, why.own_turn, palette::text);
  clipped_lines(rows.size(), [&](int row) {
    next_row();
    const auto [total, cause] = rows[row];
    cause ? draw_cause(panel, row, *cause) : draw_total(panel, row, *total);
  });
  if (length(why.remainder()) > 2 * panel.rounding) {
    next_row();
    short_text("Rounding", palette::dim);
    move_cells(panel, why.remainder(), 0, palette::dim);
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

std::string chain_text(const Frame& frame, const std::vector<TraceLoad>& chain) {
  std::string words = frame.name(chain.front().a);
  for (std::size_t link = 0; link < chain.size(); ++link) {
    const bool named = link + 2 < most_named_links || link + 2 >= chain.size();
    if (named) words += " → " + frame.name(chain[link].b);
    if (!named && link + 2 == most_named_links)
      words += " → " + grouped(chain.size() - most_named_links) + " more";
  }
  return words;
}

void draw_why(WhyPanel& panel) {
  Workbench& bench = panel.bench;
  const Frame& frame = bench.frame();
  const Findings& found = panel.inquiry.findings();
  const int step = bench.timeline().step();
  if (!found.meeting.empty()) {
    paragraph(found.meeting, palette::text);
    ImGui::Separator();
  }
  if (frame.selected.empty() || step == 0) {
    paragraph(
        "Select a body and take a step, to see what moved it or held it back. Select two, to see "
        "why they do not collide.");
    return;
  }
  const std::string& name = frame.name(frame.selected.front());
  if (!found.motion) {
    paragraph(!found.hindrance.empty() ? name + " took no part in this step. " + found.hindrance
              : bench.trace_if_cheap() ? name + " was added after this step."
                                       : "Pause to trace a scene of this size.");
    return;
  }

  const Explanation& why = *found.motion;
  const std::string turned = why.turn == 0 ? "" : " and turned " + brief(why.turn) + "°";
  paragraph(name + " moved " + brief(length(why.displacement)) + turned + " in step " +
                grouped(step) + ".",
            palette::text);
  if (placed_by_script(bench.scene(), step - 1, name))
    paragraph("Just before it, the script placed it at " + brief(why.start) + ".", palette::b);
  if (!found.steering.empty()) paragraph(found.steering, palette::text);
  if (!found.hindrance.empty()) paragraph(found.hindrance, palette::text);
  if (found.blockage && !found.blockage->chain.empty())
    paragraph(chain_text(frame, found.blockage->chain), palette::load);
  if (toggle_button("By neighbour", !panel.inquiry.by_stage)) panel.inquiry.by_stage = false;
  ImGui::SameLine(0, px(2));
  if (toggle_button("By stage", panel.inquiry.by_stage)) panel.inquiry.by_stage = true;
  draw_sum(panel, why);
}

}  // namespace

void add_why_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_why, "show-why", "Why", "F3"});
}

}  // namespace shove::editor
