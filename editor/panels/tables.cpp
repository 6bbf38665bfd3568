// The contact table and the event log.

#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

/// While time runs, a table longer than this is remade only a few times a second.
constexpr std::size_t live_rows = 1000;
constexpr double refresh_seconds = 0.5;

struct ColumnSpec {
  const char* name;
  float width = 0;  ///< 0 shares out the rest.
};

struct Order {
  int column = 0;
  bool ascending = true;
};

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

/// Draws the filters and the header. `remake` is called with the order when the rows are out of
/// date, and `draw_row` for each row in view.
template <typename Row, typename Remake, typename DrawRow>
void draw_table(const Workbench& bench, TableRows<Row>& table,
                std::initializer_list<ColumnSpec> columns, const Remake& remake,
                const DrawRow& draw_row) {
  const std::string old_filter = table.filter;
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - px(190), px(60)));
  live_field("##filter", table.filter, "Filter");
  ImGui::SameLine();
  bool stale = ImGui::Checkbox("Selected only", &table.selected_only) || table.filter != old_filter;
  ImGui::SameLine(0, px(12));
  text(grouped(table.rows.size()), palette::dim);
  if (!ImGui::BeginTable(
          "rows", static_cast<int>(columns.size()),
          ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable)) {
    return;
  }
  for (const ColumnSpec& column : columns) {
    ImGui::TableSetupColumn(
        column.name,
        column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
        column.width > 0 ? px(column.width) : 1);
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs();
  stale |= std::exchange(sort->SpecsDirty, false);
  const bool resting = bench.busy() && table.rows.size() > live_rows &&
                       ImGui::GetTime() < table.made_at + refresh_seconds;
  if (stale || (table.revision != bench.revision() && !resting)) {
    table.rows.clear();
    remake(Order{sort->Specs->ColumnIndex,
                 sort->Specs->SortDirection == ImGuiSortDirection_Ascending});
    table.revision = bench.revision();
    table.made_at = ImGui::GetTime();
  }
  if constexpr (std::is_same_v<Row, LoggedEvent>) {
    if (sort->Specs->ColumnIndex == 0) scroll_to_present(table, bench.step(), stale);
  }
  clipped_lines(table.rows.size(), [&](int row) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    draw_row(row, table.rows[row]);
  });
  ImGui::EndTable();
}

template <typename Row, typename Less>
void sort_rows(std::vector<Row>& rows, Order order, const Less& less) {
  if (!std::is_sorted(rows.begin(), rows.end(), less)) {
    std::sort(rows.begin(), rows.end(),
              [&](const Row& x, const Row& y) { return less(x, y) || (!less(y, x) && x < y); });
  }
  if (!order.ascending) std::reverse(rows.begin(), rows.end());
}

void cell(std::string_view words, ImU32 color = palette::text) {
  ImGui::TableNextColumn();
  text(words, color);
}

/// The live contacts, and the overlaps that an edit has made since the last step.
std::vector<ContactRow> contact_rows(Workbench& bench) {
  const Frame& frame = bench.frame();
  std::vector<ContactRow> rows;
  std::vector<std::pair<BodyId, BodyId>> known;
  const bool paused = bench.direction() == 0 && !bench.moment();
  for (const Contact& contact : frame.runner->world().contacts()) {
    rows.push_back({contact.a, contact.b, length(contact.mtv), contact.depth});
    if (paused) known.emplace_back(std::minmax(contact.a, contact.b));
  }
  if (!paused) return rows;
  std::sort(known.begin(), known.end());
  for (const ShownMtv& shown : frame.mtvs) {
    const std::pair<BodyId, BodyId> key = std::minmax(shown.a, shown.b);
    if (std::binary_search(known.begin(), known.end(), key)) continue;
    rows.push_back({shown.a, shown.b, length(shown.mtv), length(shown.mtv)});
  }
  return rows;
}

}  // namespace

void draw_contacts(Editor& editor) {
  Workbench& bench = editor.bench;
  const Frame& frame = bench.frame();
  TableRows<ContactRow>& table = editor.panels.contacts;
  const auto selected = [&](BodyId id) { return frame.find(id) && frame.find(id)->selected; };
  const auto remake = [&](Order order) {
    for (const ContactRow& row : contact_rows(bench)) {
      if (table.selected_only && !selected(row.a) && !selected(row.b)) continue;
      if (table.filter.empty() || matches(frame.name(row.a), table.filter) ||
          matches(frame.name(row.b), table.filter)) {
        table.rows.push_back(row);
      }
    }
    sort_rows(table.rows, order, [&](const ContactRow& x, const ContactRow& y) {
      if (order.column == 0) return frame.name(x.a) < frame.name(y.a);
      if (order.column == 1) return frame.name(x.b) < frame.name(y.b);
      return order.column == 2 ? x.found < y.found : x.left < y.left;
    });
  };
  const auto draw_row = [&](int index, const ContactRow& row) {
    const std::string& a = frame.name(row.a);
    const std::string& b = frame.name(row.b);
    if (list_row(index, a, selected(row.a) || selected(row.b))) {
      editor.defer([&bench, a, b] { bench.select(Selection({a, b})); });
    }
    if (ImGui::IsItemHovered()) editor.next_hovered = row.b;
    cell(b);
    cell(brief(row.found), palette::mtv);
    cell(brief(row.left));
  };
  draw_table(bench, table, {{"a"}, {"b"}, {"MTV", 76}, {"Remains", 76}}, remake, draw_row);
}

void draw_events(Editor& editor) {
  Workbench& bench = editor.bench;
  const RunLog& log = bench.timeline().log();
  const std::vector<std::string>& names = log.names();
  TableRows<LoggedEvent>& table = editor.panels.events;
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
      editor.defer([&bench, step = event.step, a = names[event.a], b = names[event.b]] {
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
      cell(names[name], selected ? palette::a : future ? palette::dim : palette::text);
    }
  };
  draw_table(bench, table, {{"Step", 56}, {"Event", 56}, {"a"}, {"b"}}, remake, draw_row);
}

}  // namespace shove::editor
