// Where this run and another part.

#include "debug/text.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

void draw_comparison(const Comparison& comparison) {
  if (comparison.parting) {
    paragraph("The runs part at step " + grouped(comparison.parting->step) + ".", palette::alarm);
    // ImGui would rather break the line at a decimal point.
    std::string words = comparison.parting->text;
    if (const std::size_t split = words.rfind(" against ("); split != std::string::npos)
      words[split] = '\n';
    paragraph(words, palette::text);
  } else {
    paragraph("The runs agree from step " + grouped(comparison.first_step) + " to " +
                  grouped(comparison.last_step()) + ".",
              palette::contact);
  }
  if (comparison.parting)
    paragraph(comparison.inputs.empty() ? "No input that differs can have reached it."
                                        : "Inputs that differ and can have reached it:");
  for (const Difference& input : comparison.inputs)
    paragraph("at step " + grouped(input.step) + ": " + input.text, palette::text);
  if (comparison.offset != 0)
    paragraph("The other run starts at step " + std::to_string(comparison.offset) +
              " of this one.");
  for (const int which : {0, 1}) {
    if (const auto step = comparison.divergences[which])
      paragraph(std::string(which == 0 ? "This" : "The other") +
                    " recording does not replay from its step " + grouped(*step) + " on.",
                palette::alarm);
  }
  if (comparison.parting)
    paragraph("This run's values come first. The other run is drawn as ghosts.");
}

void draw_compare(const OtherRun& other, Commands& commands) {
  const auto two_buttons = [&](const char* left, const char* left_label, const char* right,
                               const char* right_label) {
    button_row({left_label, right_label}, [&](int index, float width) {
      commands.button(index == 0 ? left : right, index == 0 ? left_label : right_label, width);
    });
  };
  two_buttons("compare-file", "A file…", "compare-solver", "The other solver");
  two_buttons("compare-undo", "Before the last edit", "compare-kept", "Keep this run");
  ImGui::Separator();
  if (!other.chosen())
    return paragraph(
        "Choose another run. It follows this one through time, and the first step and body that "
        "differ are found.");

  paragraph("Against " + other.title() + (other.busy() ? ": comparing…" : ""), palette::text);
  two_buttons("first-difference", "First difference", "stop-comparing", "Stop comparing");
  if (other.comparison()) draw_comparison(*other.comparison());
}

}  // namespace

void add_compare_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_compare, "show-compare", "Compare"});
}

}  // namespace shove::editor
