// The options of the tool that repeats the selection.

#include "debug/text.hpp"
#include "panels/body_fields.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

void draw_repeat(Workbench& bench, ActionQueue& actions, Commands& commands, Toolbox& toolbox,
                 Pattern& pattern) {
  using Kind = Pattern::Kind;
  form_label("Pattern");
  int kind = static_cast<int>(pattern.kind);
  if (choice({"Row", "Grid", "Ring"}, kind)) pattern.kind = static_cast<Kind>(kind);
  count_line(actions, pattern.kind == Kind::grid ? "Columns" : "Count", pattern.count,
             max_added_bodies);
  if (pattern.kind == Kind::grid) count_line(actions, "Rows", pattern.rows, max_added_bodies);
  if (pattern.kind == Kind::ring) {
    option_line(actions, "Centre", {&pattern.centre.x, &pattern.centre.y});
    ImGui::Checkbox("Turn the copies", &pattern.turns);
  } else {
    Vec2& step = pattern.kind == Kind::row ? pattern.step : pattern.cell;
    option_line(actions, "Spacing", {&step.x, &step.y});
    tooltip("From the middle of one to the middle of the next.");
  }
  const std::size_t added = pattern.copies() * bench.frame().selected.size();
  const std::string label = "Add " + counted(added, "body", "bodies") + "###add";
  if (toggle_button(label.c_str(), true)) toolbox.offer_keys("Enter");
  beside("Cancel");
  commands.button("select", "Cancel");
}

}  // namespace

void add_repeat_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_repeat, "show-repeat", "Repeat", "",
                   [](Toolbox& toolbox) { return toolbox.holds("repeat"); }});
}

}  // namespace shove::editor
