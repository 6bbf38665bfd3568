// A folder of scenes, checked as a suite.

#include "testing/suite.hpp"
#include "debug/text.hpp"
#include "ui/agenda.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct SuitePanel {
  Workbench& bench;
  Agenda& agenda;
  Commands& commands;
  Files& files;
  const Suite& suite;
};

void draw_suite(SuitePanel& panel) {
  using State = SuiteCase::State;
  const Suite& suite = panel.suite;
  panel.commands.button("suite", "Folder…");
  ImGui::SameLine();
  panel.commands.button("run-suite", suite.busy() ? "Stop" : "Run all", px(64));
  if (suite.cases().empty()) {
    paragraph(
        "Choose a folder to check every scene below it. A click on a failure goes to its step.");
    return;
  }
  beside(px(150), 12);
  draw_tally(suite.count(State::passed), suite.count(State::failed));
  for (const auto& [state, word] :
       {std::pair{State::unreadable, " unreadable"}, {State::waiting, " left"}}) {
    if (suite.count(state) == 0) continue;
    const std::string words = grouped(suite.count(state)) + word;
    beside(words.c_str(), 10);
    text(words, state == State::waiting ? palette::dim : palette::mtv);
  }
  paragraph(suite.folder());
  std::vector<const SuiteCase*> rows;
  for (const State state : {State::failed, State::unreadable, State::passed, State::waiting}) {
    for (const SuiteCase& test : suite.cases()) {
      if (test.state == state) rows.push_back(&test);
    }
  }
  ImGui::BeginChild("cases", list_size());
  clipped_lines(rows.size(), [&](int row) {
    const SuiteCase& test = *rows[row];
    const Aabb area = free_area();
    const bool failed = test.state == State::failed;
    ImGui::PushID(row);
    const bool unreadable = test.state == State::unreadable;
    const std::string note = failed ? "step " + grouped(test.step) : unreadable ? "unreadable" : "";
    if (wide_row(test.name, note, px(24), size_of(area).x,
                 test.path == panel.bench.document().path())) {
      panel.agenda.defer(
          [&panel, test] { panel.files.open_file(test.path, test.step, test.bodies); });
    }
    ImGui::PopID();
    if (failed || unreadable) tooltip(test.failures);
    const Vec2 sign = area.min + Vec2{px(10), ImGui::GetFrameHeight() / 2};
    if (unreadable) {
      text_within(sign - Vec2{px(4), px(8)}, area.max.x, "?", palette::mtv);
    } else {
      draw_outcome(sign, test.state == State::waiting ? std::nullopt : std::optional(!failed));
    }
  });
  ImGui::EndChild();
}

}  // namespace

void add_suite_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_suite, "show-suite", "Suite", "F9"});
}

}  // namespace shove::editor
