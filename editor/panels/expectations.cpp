// The scene's expectations, with their verdicts.

#include <cmath>

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "panels/expectation_form.hpp"
#include "panels/sweep_strip.hpp"
#include "testing/live_check.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct ExpectationsPanel {
  Workbench& bench;
  ActionQueue& actions;
  Commands& commands;
  Picking& picking;
  SweepStrip& sweep;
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
  const bool open = panel.picking.expectation == static_cast<std::size_t>(row);
  if (!open && !ImGui::IsRectVisible({1, height})) return ImGui::Dummy({1, height});
  const float width = std::max(size_of(area).x - px(128), px(40));
  ImGui::PushID(row);
  if (wide_row(summary(expectation), grouped(expectation.step), px(24), width,
               expectation.step == bench.step())) {
    panel.picking.expectation = open ? std::nullopt : std::optional<std::size_t>(row);
    panel.actions.defer(
        [&bench, shown = verdict ? *verdict : scene::Verdict{false, expectation.step}] {
          bench.go_to(shown.step, shown.bodies);
        });
  }
  if (verdict) tooltip("Expected: " + verdict->expected + "\nActual: " + verdict->actual);
  draw_outcome(area.min + Vec2{px(10), ImGui::GetFrameHeight() / 2},
               verdict ? std::optional(verdict->passed) : std::nullopt);
  draw_main_number(bench, panel.actions, row, width + px(37));
  if (remove_button()) {
    panel.picking.expectation.reset();
    panel.actions.defer([&bench, row] {
      bench.edit("Remove expectation", [&](scene::Scene& scene, int) {
        if (row < std::ssize(scene.expect)) scene.expect.erase(scene.expect.begin() + row);
      });
    });
  }
  if (!actual.empty()) {
    ImGui::Indent(px(24));
    paragraph(actual, palette::alarm);
    ImGui::Unindent(px(24));
  }
  if (open) {
    draw_expectation_form(bench, panel.actions, row);
    ImGui::Separator();
  }
  ImGui::PopID();
}

void draw_adders(Commands& commands, const char* title,
                 std::initializer_list<std::pair<const char*, const char*>> buttons) {
  ImGui::AlignTextToFramePadding();
  text(title, palette::dim);
  for (const auto& [id, label] : buttons) {
    beside(label, 4);
    commands.button(id, label);
  }
}

void draw_expectations(ExpectationsPanel& panel) {
  const scene::Scene& scene = panel.bench.scene();
  draw_adders(panel.commands, "Pin",
              {{"pin-pose", "Pose"},
               {"pin-mtv", "MTV"},
               {"pin-events", "Events"},
               {"pin-overlap", "Overlap limit"}});
  draw_adders(panel.commands, "Expect",
              {{"expect-box", "In a box"},
               {"expect-speed", "Speed"},
               {"expect-rest", "At rest"},
               {"expect-distance", "Distance"}});
  if (scene.expect.empty()) {
    paragraph(
        "Go to a step, select what matters, and pin it or say what you expect. Saved, the scene is "
        "then a test for `shove test`.");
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
  draw_sweep(panel.sweep);
  ImGui::BeginChild("expectations", list_size());
  for (int row = 0; row < std::ssize(scene.expect); ++row) draw_expectation(panel, row);
  ImGui::EndChild();
}

}  // namespace

void add_expectations_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_expectations, "show-expectations", "Expectations", "F8"});
}

}  // namespace shove::editor
