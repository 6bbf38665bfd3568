// The scene's expectations, with their verdicts.

#include <cmath>

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "testing/live_check.hpp"
#include "ui/agenda.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct Tolerance {
  const char* sign;
  std::string value;
  const char* help;
};

Tolerance tolerance_of(const scene::Expectation& expectation) {
  if (const auto* event = std::get_if<scene::ExpectEvent>(&expectation.check)) {
    return {event->at_least ? "min" : "=", std::to_string(event->count),
            "How often, up to this step."};
  }
  if (const auto* limit = std::get_if<scene::ExpectMaxOverlap>(&expectation.check)) {
    return {"max", exact(limit->max_overlap), "The deepest overlap allowed."};
  }
  return {"±", exact(expectation.within), "The tolerance."};
}

void set_tolerance(scene::Expectation& expectation, const std::string& words) {
  if (auto* event = std::get_if<scene::ExpectEvent>(&expectation.check)) {
    event->count = parse_count("Count", words);
  } else if (auto* limit = std::get_if<scene::ExpectMaxOverlap>(&expectation.check)) {
    limit->max_overlap = parse_number("Overlap limit", words);
  } else {
    expectation.within = parse_number("Tolerance", words);
  }
}

struct ExpectationsPanel {
  Workbench& bench;
  Agenda& agenda;
  Commands& commands;
  const LiveCheck& live;
};

void draw_expectation(ExpectationsPanel& panel, int row) {
  Workbench& bench = panel.bench;
  const scene::Expectation& expectation = bench.scene().expect[row];
  const scene::Verdict* verdict = panel.live.verdict(bench.scene(), row);
  const Aabb area = free_area();
  const std::string actual = verdict && !verdict->passed ? "Actual: " + verdict->actual : "";
  // Rows differ in height, so those out of view are passed over here.
  float height = ImGui::GetFrameHeight();
  if (!actual.empty()) {
    height += ImGui::GetStyle().ItemSpacing.y +
              ImGui::CalcTextSize(actual.c_str(), nullptr, false, size_of(area).x - px(24)).y;
  }
  if (!ImGui::IsRectVisible({1, height})) return ImGui::Dummy({1, height});
  const Tolerance tolerance = tolerance_of(expectation);
  const float width = std::max(size_of(area).x - px(128), px(40));
  ImGui::PushID(row);
  if (wide_row(summary(expectation), grouped(expectation.step), px(24), width,
               expectation.step == bench.step())) {
    panel.agenda.defer(
        [&bench, shown = verdict ? *verdict : scene::Verdict{false, expectation.step}] {
          bench.go_to(shown.step, shown.bodies);
        });
  }
  if (verdict) tooltip("Expected: " + verdict->expected + "\nActual: " + verdict->actual);
  draw_outcome(area.min + Vec2{px(10), ImGui::GetFrameHeight() / 2},
               verdict ? std::optional(verdict->passed) : std::nullopt);
  ImGui::SameLine(width + px(33) - ImGui::CalcTextSize(tolerance.sign).x);
  ImGui::AlignTextToFramePadding();
  text(tolerance.sign, palette::dim);
  ImGui::SameLine(width + px(37));
  ImGui::SetNextItemWidth(px(62));
  if (auto typed = text_field("##tolerance", tolerance.value)) {
    panel.agenda.defer([&bench, row, words = std::move(*typed)] {
      bench.edit("Tolerance",
                 [&](scene::Scene& scene, int) { set_tolerance(scene.expect.at(row), words); });
    });
  }
  tooltip(tolerance.help);
  if (remove_button()) {
    panel.agenda.defer([&bench, row] {
      bench.edit("Remove expectation", [&](scene::Scene& scene, int) {
        if (row < std::ssize(scene.expect)) scene.expect.erase(scene.expect.begin() + row);
      });
    });
  }
  ImGui::PopID();
  if (actual.empty()) return;
  ImGui::Indent(px(24));
  paragraph(actual, palette::alarm);
  ImGui::Unindent(px(24));
}

void draw_expectations(ExpectationsPanel& panel) {
  const scene::Scene& scene = panel.bench.scene();
  ImGui::AlignTextToFramePadding();
  text("Pin", palette::dim);
  for (const auto& [id, label] : {std::pair{"pin-pose", "Pose"},
                                  {"pin-mtv", "MTV"},
                                  {"pin-events", "Events"},
                                  {"pin-overlap", "Overlap limit"}}) {
    beside(label);
    panel.commands.button(id, label);
  }
  if (scene.expect.empty()) {
    paragraph(
        "Go to a step, select what matters, and pin it. Saved, the scene is then a test for "
        "`shove test`.");
    return;
  }
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (std::size_t index = 0; index < scene.expect.size(); ++index) {
    if (const scene::Verdict* verdict = panel.live.verdict(scene, index))
      ++(verdict->passed ? passed : failed);
  }
  // Each button keeps its place, so that a verdict cannot put another under the pointer.
  panel.commands.button("save", "Save the test");
  beside("Shrink");
  panel.commands.button("shrink", "Shrink");
  beside("Accept actual");
  panel.commands.button("accept", "Accept actual");
  ImGui::AlignTextToFramePadding();
  draw_tally(passed, failed);
  if (panel.live.busy()) {
    beside("checking, 100%", 10);
    text("checking, " + percent(std::floor(panel.live.progress() * 100) / 100), palette::dim);
  }
  ImGui::BeginChild("expectations", list_size());
  for (int row = 0; row < std::ssize(scene.expect); ++row) draw_expectation(panel, row);
  ImGui::EndChild();
}

}  // namespace

void add_expectations_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_expectations, "show-expectations", "Expectations", "F8"});
}

}  // namespace shove::editor
