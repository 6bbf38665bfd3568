// A folder of scenes, checked as a suite, and the review of its failures.

#include "testing/suite.hpp"

#include <cmath>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/review.hpp"
#include "ui/widgets.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

using CaseState = SuiteCase::State;

/// Of the list's height, for the expected and the actual value.
constexpr float detail_lines = 4;

struct SuitePanel {
  Viewer& bench;
  ActionQueue& actions;
  Commands& commands;
  Review& review;
  const Suite& suite;
  std::string last_ticked{};
  std::ptrdiff_t scrolled_to = -1;
};

/// A file, or one of the open file's failures.
struct SuiteRow {
  const SuiteCase* test = nullptr;
  const SuiteEntry* entry = nullptr;
};

std::string failure_note(const scene::Verdict& verdict) {
  return (std::isinf(verdict.error) ? "" : "off by " + brief(verdict.error, 3) + ", ") + "step " +
         grouped(verdict.step);
}

/// With Shift, all from the one before.
void tick(SuitePanel& panel, const std::string& path, bool on) {
  const std::vector<const SuiteCase*> failing = panel.suite.failing();
  const auto here = std::ranges::find(failing, path, &SuiteCase::path);
  auto there = std::ranges::find(failing, std::exchange(panel.last_ticked, path), &SuiteCase::path);
  if (!ImGui::GetIO().KeyShift || there == failing.end()) there = here;
  for (auto test = std::min(here, there); test <= std::max(here, there); ++test) {
    panel.review.ticked.insert((*test)->path);
    if (!on) panel.review.ticked.erase((*test)->path);
  }
}

void draw_case(SuitePanel& panel, const SuiteCase& test) {
  const Aabb area = free_area();
  const bool failed = test.state == CaseState::failed;
  const bool unreadable = test.state == CaseState::unreadable;
  std::string note = unreadable ? "unreadable" : "";
  if (failed)
    note = test.entries.empty() ? "step " + grouped(test.step)
                                : failure_note(test.entries.front().verdict);
  const float width = size_of(area).x - (failed ? ImGui::GetFrameHeight() + px(2) : 0);
  if (wide_row(test.name, note, px(24), width, test.path == panel.bench.document().path()))
    panel.actions.defer([&panel, path = test.path] { panel.review.show({path}); });
  if (unreadable || (failed && test.entries.empty())) tooltip(test.failures);
  const Vec2 sign = area.min + Vec2{px(10), ImGui::GetFrameHeight() / 2};
  if (unreadable) return text_within(sign - Vec2{px(4), px(8)}, area.max.x, "?", palette::mtv);
  draw_outcome(sign, test.state == CaseState::waiting ? std::nullopt : std::optional(!failed));
  if (!failed) return;
  ImGui::SameLine(0, px(2));
  if (bool on = panel.review.ticked.contains(test.path); ImGui::Checkbox("##tick", &on))
    tick(panel, test.path, on);
  tooltip("Tick files to accept them at once. Shift ticks a range.");
}

void draw_rows(SuitePanel& panel) {
  const SuiteCase* open = panel.review.file();
  const SuiteEntry* shown = panel.review.entry();
  std::vector<SuiteRow> rows;
  std::ptrdiff_t current = -1;
  for (const SuiteCase* test : panel.suite.failing()) {
    if (test == open) current = std::ssize(rows);
    rows.push_back({test});
    if (test != open || test->entries.size() < 2) continue;
    for (const SuiteEntry& entry : test->entries) {
      if (&entry == shown) current = std::ssize(rows);
      rows.push_back({test, &entry});
    }
  }
  for (const CaseState state : {CaseState::unreadable, CaseState::passed, CaseState::waiting}) {
    for (const SuiteCase& test : panel.suite.cases()) {
      if (test.state == state) rows.push_back({&test});
    }
  }
  const float pitch = ImGui::GetFrameHeightWithSpacing();
  if (std::exchange(panel.scrolled_to, current) != current && current >= 0)
    scroll_to_show(static_cast<float>(current) * pitch, pitch);
  clipped_lines(rows.size(), [&](int row) {
    const SuiteCase& test = *rows[row].test;
    const SuiteEntry* entry = rows[row].entry;
    ImGui::PushID(row);
    if (!entry) {
      draw_case(panel, test);
    } else if (wide_row(entry->summary, failure_note(entry->verdict), px(40),
                        size_of(free_area()).x, entry == shown)) {
      panel.actions.defer(
          [&panel, place = Acceptance{test.path, entry->index}] { panel.review.show(place); });
    }
    ImGui::PopID();
  });
}

void draw_review_buttons(SuitePanel& panel) {
  panel.commands.button("next-failure", "Next");
  beside("Skip", 2);
  panel.commands.button("skip-file", "Skip");
  beside(px(60), 8);
  ImGui::AlignTextToFramePadding();
  text("Accept", palette::dim);
  for (const auto& [id, label] : {std::pair{"accept-entry", "Entry"},
                                  {"accept-file", "File"},
                                  {"accept-ticked", "Ticked"},
                                  {"take-back", "Undo"}}) {
    beside(label, 2);
    panel.commands.button(id, label);
  }
}

void draw_suite(SuitePanel& panel) {
  const Suite& suite = panel.suite;
  panel.commands.button("suite", "Folder…");
  if (!suite.folder().empty()) tooltip(suite.folder());
  ImGui::SameLine();
  panel.commands.button("run-suite", suite.busy() ? "Stop" : "Run all", px(64));
  if (suite.cases().empty()) {
    paragraph("Choose a folder to check every scene below it, and review what fails.");
    return;
  }
  beside(px(150), 12);
  draw_tally(suite.count(CaseState::passed), suite.count(CaseState::failed));
  for (const auto& [state, word] :
       {std::pair{CaseState::unreadable, " unreadable"}, {CaseState::waiting, " left"}}) {
    if (suite.count(state) == 0) continue;
    const std::string words = grouped(suite.count(state)) + word;
    beside(words.c_str(), 10);
    text(words, state == CaseState::waiting ? palette::dim : palette::mtv);
  }
  draw_review_buttons(panel);
  const SuiteEntry* shown = panel.review.entry();
  const float details = shown ? detail_lines * ImGui::GetTextLineHeightWithSpacing() : 0;
  ImGui::BeginChild("cases", {0, std::max(list_size().y - details, px(60))});
  draw_rows(panel);
  ImGui::EndChild();
  if (!shown) return;
  paragraph("Expected: " + shown->verdict.expected, palette::alarm);
  paragraph("Actual: " + shown->verdict.actual, palette::text);
  if (!shown->acceptable)
    paragraph(shown->verdict.observed ? "A limit is never loosened."
                                      : "It has no value to accept.");
}

}  // namespace

void add_suite_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_suite, "show-suite", "Suite", "F9"});
}

}  // namespace shove::editor
