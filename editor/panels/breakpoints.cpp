#include <array>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// In the order of BreakOn.
constexpr std::array<const char*, 5> short_names{"Begin", "End", "Overlap", "Crush", "Move"};
constexpr std::array<const char*, 5> long_names{"a pair touches", "a pair parts", "overlap exceeds",
                                                "a body is crushed", "a move exceeds"};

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
  name = text_field(id, name, hint).value_or(name);
  ImGui::PopStyleColor();
  if (unknown) tooltip("No body has this name now.");
}

struct BreakpointsPanel {
  Workbench& bench;
  ActionQueue& actions;
};

void edit_later(BreakpointsPanel& panel, std::function<void(std::vector<Breakpoint>&)> change) {
  panel.actions.defer([&panel, change = std::move(change)] {
    panel.bench.edit_notes("Breakpoint", [&](scene::Notes& notes) { change(notes.breakpoints); });
  });
}

void draw_breakpoint(BreakpointsPanel& panel, std::size_t index) {
  Workbench& bench = panel.bench;
  Breakpoint breakpoint = bench.notes().breakpoints[index];
  const float right = ImGui::GetContentRegionAvail().x;
  ImGui::Checkbox(long_names[static_cast<int>(breakpoint.kind)], &breakpoint.enabled);
  if (breakpoint.kind == BreakOn::overlap || breakpoint.kind == BreakOn::move) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::clamp(size_of(free_area()).x - px(28), px(30), px(70)));
    if (auto typed = text_field("##limit", number_to_fit(breakpoint.limit))) {
      edit_later(panel, [index, words = std::move(*typed)](std::vector<Breakpoint>& all) {
        all.at(index).limit = parse_number("Limit", words);
        if (all[index].limit < 0) throw Error("Limit: " + words + " is negative");
      });
    }
  }
  ImGui::SameLine(right - px(26));
  const bool removed = ImGui::Button("×", {px(26), 0});
  tooltip("Remove this breakpoint");
  ImGui::Indent(px(28));
  ImGui::SetNextItemWidth((right - px(28 + 44)) / 2);
  name_field(bench.frame(), "##body", breakpoint.body, "any");
  if (breakpoint.kind != BreakOn::move) {
    ImGui::SameLine();
    text(breakpoint.kind == BreakOn::crush ? "by" : "with", palette::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    name_field(bench.frame(), "##other", breakpoint.other, "any");
  }
  ImGui::Unindent(px(28));
  if (removed) {
    edit_later(panel, [index](std::vector<Breakpoint>& all) {
      if (index < all.size()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    });
  } else if (breakpoint != bench.notes().breakpoints[index]) {
    edit_later(panel, [=](std::vector<Breakpoint>& all) { all.at(index) = breakpoint; });
  }
}

void draw_breakpoints(BreakpointsPanel& panel) {
  Workbench& bench = panel.bench;
  for (std::size_t kind = 0; kind < short_names.size(); ++kind) {
    const std::string label = std::string("+ ") + short_names[kind];
    if (kind > 0) beside(label.c_str(), 2);
    if (!ImGui::Button(label.c_str())) continue;
    edit_later(panel, [made = make_breakpoint(bench.frame(), static_cast<BreakOn>(kind))](
                          std::vector<Breakpoint>& all) { all.push_back(made); });
  }
  ImGui::Spacing();
  if (bench.notes().breakpoints.empty()) {
    paragraph(
        "A breakpoint pauses playing when something happens. A new one applies to the "
        "selected body or pair, or to all bodies if none is selected.");
  }
  for (std::size_t index = 0; index < bench.notes().breakpoints.size(); ++index) {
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
