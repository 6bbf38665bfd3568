#include <array>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// In the order of BreakOn.
constexpr std::array<const char*, 5> short_names{"Begin", "End", "Overlap", "Crush", "Move"};
constexpr std::array<const char*, 5> long_names{"a pair begins to touch", "a pair parts",
                                                "overlap exceeds", "a body is crushed",
                                                "one step moves a body over"};

/// For the selected bodies, with a limit in proportion to their size.
Breakpoint make_breakpoint(const Frame& frame, BreakOn kind) {
  Breakpoint breakpoint{kind};
  if (!frame.selected.empty()) breakpoint.body = frame.name(frame.selected[0]);
  if (frame.selected.size() == 2 && kind != BreakOn::move) {
    breakpoint.other = frame.name(frame.selected[1]);
  }
  std::optional<float> smallest;
  for (const ShownBody& body : frame.bodies) {
    const float size = shorter_side(body.box);
    if (body.selected || frame.selected.empty()) smallest = std::min(smallest.value_or(size), size);
  }
  const float size = std::max(smallest.value_or(1), min_size);
  breakpoint.limit =
      static_cast<float>(round_up_nicely(size * (kind == BreakOn::move ? 0.3 : 0.07)));
  return breakpoint;
}

void name_field(const Frame& frame, const char* id, std::string& name, const char* hint) {
  const bool unknown = !name.empty() && !frame.runner->find(name);
  ImGui::PushStyleColor(ImGuiCol_Text, unknown ? palette::alarm : palette::text);
  live_field(id, name, hint);
  ImGui::PopStyleColor();
  if (unknown) tooltip("No body has this name now.");
}

struct BreakpointsPanel {
  Workbench& bench;
  Agenda& agenda;
};

void draw_breakpoint(BreakpointsPanel& panel, std::size_t index) {
  Workbench& bench = panel.bench;
  Breakpoint& breakpoint = bench.breakpoints[index];
  const float right = ImGui::GetContentRegionAvail().x;
  ImGui::Checkbox(long_names[static_cast<int>(breakpoint.kind)], &breakpoint.enabled);
  if (breakpoint.kind == BreakOn::overlap || breakpoint.kind == BreakOn::move) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(70));
    if (auto typed = text_field("##limit", exact(breakpoint.limit))) {
      panel.agenda.defer([&bench, index, words = std::move(*typed)] {
        const float limit = parse_number("Limit", words);
        if (limit < 0) throw Error("Limit: " + words + " is negative");
        bench.breakpoints.at(index).limit = limit;
      });
    }
  }
  ImGui::SameLine(right - px(26));
  if (ImGui::Button("×", {px(26), 0})) {
    panel.agenda.defer([&bench, index] {
      bench.breakpoints.erase(bench.breakpoints.begin() + static_cast<std::ptrdiff_t>(index));
    });
  }
  tooltip("Remove this breakpoint");
  ImGui::Indent(px(28));
  ImGui::SetNextItemWidth((right - px(28 + 44)) / 2);
  name_field(bench.frame(), "##body", breakpoint.body, "any body");
  if (breakpoint.kind != BreakOn::move) {
    ImGui::SameLine();
    text(breakpoint.kind == BreakOn::crush ? "by" : "with", palette::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    name_field(bench.frame(), "##other", breakpoint.other, "any other");
  }
  ImGui::Unindent(px(28));
}

void draw_breakpoints(BreakpointsPanel& panel) {
  Workbench& bench = panel.bench;
  const float width = (ImGui::GetContentRegionAvail().x - 4 * px(2)) / 5;
  for (std::size_t kind = 0; kind < short_names.size(); ++kind) {
    if (kind > 0) ImGui::SameLine(0, px(2));
    if (ImGui::Button((std::string("+ ") + short_names[kind]).c_str(), {width, 0})) {
      bench.breakpoints.push_back(make_breakpoint(bench.frame(), static_cast<BreakOn>(kind)));
    }
  }
  ImGui::Spacing();
  if (bench.breakpoints.empty()) {
    paragraph(
        "A breakpoint pauses playing when something happens. A new one applies to the "
        "selected body or pair, or to all bodies if none is selected.");
  }
  for (std::size_t index = 0; index < bench.breakpoints.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    if (index > 0) ImGui::Separator();
    draw_breakpoint(panel, index);
    ImGui::PopID();
  }
}

}  // namespace

void add_breakpoints_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_breakpoints, "show-breaks", "Breakpoints", "F6"});
}

}  // namespace shove::editor
