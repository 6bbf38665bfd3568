// Why the selected body moved in the step that led here, or did not, and why two did not collide.

#include <algorithm>
#include <functional>
#include <set>

#include "debug/stages.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "workbench/explainer.hpp"

namespace shove::editor {
namespace {

/// Of a longer chain, the middle is left out.
constexpr std::size_t most_named_links = 8;

struct WhyPanel {
  Viewer& bench;
  ActionQueue& actions;
  Picking& picking;
  Explainer& explainer;
  std::set<std::string> unfolded;
  float rounding = 0;       ///< A shorter move reads 0,
  float turn_rounding = 0;  ///< and so does a smaller turn.
  bool turns = false;       ///< The table has a column for them.
};

/// In a narrow column it has fewer digits.
void number_cell(float value, int digits, const char* unit, ImU32 color) {
  const auto words = [&] { return brief(value, digits) + unit; };
  while (digits > 1 && ImGui::CalcTextSize(words().c_str()).x > ImGui::GetContentRegionAvail().x)
    --digits;
  short_text(words(), color);
}

void move_cells(const WhyPanel& panel, Vec2 move, std::optional<float> turn, ImU32 color) {
  for (const int axis : {0, 1}) {
    ImGui::TableSetColumnIndex(1 + axis);
    const bool none = std::abs(move[axis]) <= panel.rounding;
    number_cell(none ? 0 : move[axis], 4, "", none ? palette::dim : color);
  }
  if (!panel.turns || !turn) return;
  ImGui::TableSetColumnIndex(3);
  const bool none = std::abs(*turn) <= panel.turn_rounding;
  number_cell(none ? 0 : *turn, 3, "°", none ? palette::dim : color);
}

void load_cell(const WhyPanel& panel, float load) {
  ImGui::TableSetColumnIndex(panel.turns ? 4 : 3);
  if (load != 0) number_cell(load, 4, "", palette::load);
}

void draw_total(WhyPanel& panel, int row, const Total& total) {
  const std::string name = panel.explainer.name_of(total);
  const bool open = panel.unfolded.contains(name);
  const char* fold = total.causes.empty() && total.friction_move == Vec2{0, 0} ? "   "
                     : open                                                    ? "− "
                                                                               : "+ ";
  if (list_row(row, fold + name, false, palette::contact) && panel.unfolded.erase(name) == 0)
    panel.unfolded.insert(name);
  if (ImGui::IsItemHovered()) panel.picking.next_hovered = total.other;
  tooltip(name + ": " + counted(total.causes.size(), "push", "pushes") + "\n" +
          (panel.explainer.by_stage
               ? purpose_of(total.stage)
               : "What this neighbour alone would do to the body, friction included."));
  move_cells(panel, total.move, total.turn, palette::text);
  load_cell(panel, total.load);
}

void draw_cause(WhyPanel& panel, int row, const Cause& cause) {
  Viewer& bench = panel.bench;
  const TracePush& push = bench.trace().pushes[cause.push];
  const Moment moment{Phase::push, cause.push};
  const std::string source = !panel.explainer.by_stage ? name_of(push.stage)
                             : cause.other             ? bench.frame().name(cause.other)
                                                       : "the solver";
  const std::string label =
      source + (push.carried ? ", carried over" : ", " + grouped(push.iteration + 1));
  if (list_row(row, "      " + label, bench.moment() == moment, palette::dim))
    panel.actions.defer([&bench, moment] { bench.show(moment); });
  if (ImGui::IsItemHovered()) panel.picking.next_hovered = cause.other;
  tooltip(label + "\nClick to go to this push.");
  if (panel.explainer.by_stage ? push.load == 0 : cause.direct)
    move_cells(panel, cause.move, cause.turn, palette::text);
  load_cell(panel, push.load);
}

void draw_friction(const WhyPanel& panel, const Total& total) {
  short_text("      friction", palette::dim);
  tooltip("The part of this neighbour's push that lies along the contact.");
  move_cells(panel, total.friction_move, std::nullopt, palette::text);
}

void draw_unexplained(const WhyPanel& panel, const Explanation& why) {
  if (why.absorber == Absorber::solver) {
    short_text("No neighbour", palette::b);
    tooltip(
        "What no neighbour's impulse explains. The solver makes loaded bodies heavier, undoes "
        "overlap and cuts moves short. By stage shows where.");
  } else {
    short_text(why.absorber == Absorber::axis ? "Its axis" : "Hinge limit", palette::b);
    tooltip("It takes up what the neighbours' impulses do not move.");
  }
  move_cells(panel, why.unexplained.move, why.unexplained.turn, palette::text);
}

/// The lines below the body's own motion. Each takes its number.
std::vector<std::function<void(int)>> rows_of(WhyPanel& panel, const Explanation& why) {
  std::vector<std::function<void(int)>> rows;
  const auto shows = [&](const Total& total) {
    const bool shown = panel.bench.filter().shows_rounding || !why.is_rounding(total);
    panel.turns |= shown && std::abs(total.turn) > panel.turn_rounding;
    return shown;
  };
  for (const Total& total : panel.explainer.totals(why)) {
    if (!shows(total)) continue;
    rows.emplace_back([&](int row) { draw_total(panel, row, total); });
    if (!panel.unfolded.contains(panel.explainer.name_of(total))) continue;
    if (total.friction_move != Vec2{0, 0})
      rows.emplace_back([&](int) { draw_friction(panel, total); });
    for (const Cause& cause : total.causes)
      rows.emplace_back([&](int row) { draw_cause(panel, row, cause); });
  }
  if (!panel.explainer.by_stage && shows(why.unexplained))
    rows.emplace_back([&](int) { draw_unexplained(panel, why); });
  return rows;
}

void draw_sum(WhyPanel& panel, const Explanation& why) {
  panel.turns = std::max(std::abs(why.turn), std::abs(why.own_turn)) > panel.turn_rounding;
  const std::vector<std::function<void(int)>> rows = rows_of(panel, why);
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
    panel.actions.defer([&panel] { panel.bench.show({Phase::move}); });
  move_cells(panel, why.own_motion, why.own_turn, palette::text);
  clipped_lines(rows.size(), [&](int row) {
    next_row();
    rows[row](row);
  });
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
  Viewer& bench = panel.bench;
  const Frame& frame = bench.frame();
  const Findings& found = panel.explainer.findings();
  const int step = bench.timeline().step();
  if (!found.crossing.empty()) paragraph(found.crossing, palette::b);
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
  const bool exact = bench.filter().shows_rounding;
  panel.rounding = exact ? 0 : why.rounding;
  panel.turn_rounding = exact ? 0 : why.turn_rounding;
  const float moved = length(why.displacement);
  const std::string turned =
      std::abs(why.turn) <= panel.turn_rounding ? "" : " and turned " + brief(why.turn) + "°";
  paragraph(name + " moved " + brief(moved > panel.rounding ? moved : 0) + turned + " in step " +
                grouped(step) + ".",
            palette::text);
  if (placed_by_script(bench.scene(), step - 1, name))
    paragraph("Just before it, the script placed it at " + brief(why.start) + ".", palette::b);
  if (!found.steering.empty()) paragraph(found.steering, palette::text);
  if (!found.hindrance.empty()) paragraph(found.hindrance, palette::text);
  if (found.blockage && !found.blockage->chain.empty())
    paragraph(chain_text(frame, found.blockage->chain), palette::load);
  if (found.jammed) {
    paragraph(frame.name(found.jammed) +
                  " is an infinite mass that is held back. The loads of its jam have a direction, "
                  "but no true size.",
              palette::b);
  } else if (const float lengths = why.cancelled(); lengths > 0) {
    paragraph("Its neighbours' pushes, " + brief(lengths) + " in all, nearly cancel.",
              palette::text);
  }
  if (toggle_button("By neighbour", !panel.explainer.by_stage)) panel.explainer.by_stage = false;
  ImGui::SameLine(0, px(2));
  if (toggle_button("By stage", panel.explainer.by_stage)) panel.explainer.by_stage = true;
  draw_sum(panel, why);
}

}  // namespace

void add_why_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_why, "show-why", "Why", "F3"});
}

}  // namespace shove::editor
