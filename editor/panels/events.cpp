#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "panels/table.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "view/coloring.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Keeps the events of the present step in view as time moves. The rows are in order of step.
void scroll_to_present(TableRows<LoggedEvent>& table, int step, bool reordered) {
  const bool moved = std::exchange(table.scrolled_to_step, step) != step;
  if (table.rows.empty() || !(moved || reordered)) return;
  const bool ascending = table.rows.front().step <= table.rows.back().step;
  const auto present = std::partition_point(
      table.rows.begin(), table.rows.end(),
      [&](const LoggedEvent& e) { return ascending ? e.step < step : e.step > step; });
  const float pitch = ImGui::GetFontSize() + 2 * ImGui::GetStyle().CellPadding.y;
  scroll_to_show(static_cast<float>(present - table.rows.begin()) * pitch, 2 * pitch);
}

struct EventsPanel {
  Viewer& bench;
  ActionQueue& actions;
  TableRows<LoggedEvent> events;
};

void draw_events(EventsPanel& panel) {
  Viewer& bench = panel.bench;
  const RunLog& log = bench.timeline().log();
  const std::vector<std::string>& names = log.names();
  TableRows<LoggedEvent>& table = panel.events;
  // Rows from before the log was restarted would point at the wrong names.
  if (table.names_seen > names.size()) table.rows.clear();
  table.names_seen = names.size();
  const auto remake = [&](Order order) {
    std::vector<char> named(names.size());
    std::vector<char> chosen(names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
      named[index] = static_cast<char>(matches(names[index], table.filter));
      chosen[index] =
          static_cast<char>(!table.selected_only || bench.selection().contains(names[index]));
    }
    for (const LoggedEvent& event : log.events()) {
      const bool found =
          named[event.a] || named[event.b] || table.filter == scene::event_name(event.type);
      if (found && (chosen[event.a] || chosen[event.b])) table.rows.push_back(event);
    }
    sort_rows(table.rows, order, [&](const LoggedEvent& x, const LoggedEvent& y) {
      if (order.column == 0) return x.step < y.step;
      if (order.column == 1) return x.type < y.type;
      return order.column == 2 ? names[x.a] < names[y.a] : names[x.b] < names[y.b];
    });
  };
  const auto draw_row = [&](int index, const LoggedEvent& event) {
    const bool future = event.step > bench.step();
    const bool crush = event.type == EventType::crush;
    if (list_row(index, grouped(event.step), event.step == bench.step(),
                 future ? palette::dim : palette::text)) {
      panel.actions.defer([&bench, step = event.step, a = names[event.a], b = names[event.b]] {
        bench.go_to(step, {a, b});
      });
    }
    if (crush)
      tooltip("Driven by a mass of " + brief(event.mass) + ", blocked by " + brief(event.distance));
    const bool broke = event.type == EventType::breakage;
    if (broke) {
      tooltip(names[event.b] + " broke " + names[event.a] + ": mass " + brief(event.mass) +
              " × speed " + brief(event.speed) + " = " + brief(event.mass * event.speed));
    }
    const ImU32 kind = event.type == EventType::begin ? palette::contact : palette::dim;
    cell(scene::event_name(event.type), crush ? palette::alarm : broke ? palette::minkowski : kind);
    for (const std::uint32_t name : {event.a, event.b}) {
      const bool selected = bench.selection().contains(names[name]);
      const Frame& frame = bench.frame();
      cell(names[name], selected ? color_of(frame, frame.runner->find(names[name]))
                        : future ? palette::dim
                                 : palette::text);
    }
  };
  draw_table(bench, table, {{"Step", 70}, {"Event", 76}, {"Body"}, {"Other"}}, remake, draw_row,
             [&](Order order, bool reordered) {
               if (order.column == 0) scroll_to_present(table, bench.step(), reordered);
             });
}

}  // namespace

void add_events_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_events, "show-events", "Events", "F5"});
}

}  // namespace shove::editor
