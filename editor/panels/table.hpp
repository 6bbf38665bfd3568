#pragma once

#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "ui/widgets.hpp"
#include "workbench/viewer.hpp"

// A table that can be filtered and sorted, and is remade only when it is out of date.

namespace shove::editor {

/// While time runs, a table longer than this is remade only a few times a second.
inline constexpr std::size_t live_rows = 1000;
inline constexpr double refresh_seconds = 0.5;

/// A table's rows, filtered and sorted, and what they were made from.
template <typename Row>
struct TableRows {
  std::string filter;
  int opening = 0;  ///< Of the document that the filter is for.
  bool selected_only = false;
  std::vector<Row> rows;
  std::uint64_t revision = 0;
  double made_at = 0;
  int scrolled_to_step = 0;
  std::size_t names_seen = 0;  ///< The size of RunLog::names() when it was last drawn.
};

struct ColumnSpec {
  const char* name;
  float width = 100;  ///< Its share of the table's.
};

struct Order {
  int column = 0;
  bool ascending = true;
};

/// Draws the filters and the header. `remake` is called with the order when the rows are out of
/// date; `scroll` with the order and whether it or a filter changed; `draw_row` for each in view.
template <typename Row, typename Remake, typename DrawRow, typename Scroll>
void draw_table(const Viewer& bench, TableRows<Row>& table,
                std::initializer_list<ColumnSpec> columns, const Remake& remake,
                const DrawRow& draw_row, const Scroll& scroll) {
  const std::string old_filter = table.filter;
  if (std::exchange(table.opening, bench.openings()) != bench.openings()) table.filter.clear();
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::SetNextItemWidth(std::max(room - px(190), px(60)));
  live_field("##filter", table.filter, "Filter");
  ImGui::SameLine();
  bool stale = ImGui::Checkbox("Selected only", &table.selected_only) || table.filter != old_filter;
  words_beside(grouped(table.rows.size()));
  if (!ImGui::BeginTable("rows", static_cast<int>(columns.size()),
                         ImGuiTableFlags_SizingStretchProp | ImGuiTableFlags_RowBg |
                             ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable,
                         list_size())) {
    return;
  }
  for (const ColumnSpec& column : columns) {
    ImGui::TableSetupColumn(column.name, ImGuiTableColumnFlags_WidthStretch, column.width);
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs();
  const Order order{sort->Specs->ColumnIndex,
                    sort->Specs->SortDirection == ImGuiSortDirection_Ascending};
  stale |= std::exchange(sort->SpecsDirty, false);
  const bool resting = bench.busy() && table.rows.size() > live_rows &&
                       ImGui::GetTime() < table.made_at + refresh_seconds;
  if (stale || (table.revision != bench.revision() && !resting)) {
    table.rows.clear();
    remake(order);
    table.revision = bench.revision();
    table.made_at = ImGui::GetTime();
  }
  scroll(order, stale);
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

inline void cell(std::string_view words, ImU32 color = palette::text) {
  ImGui::TableNextColumn();
  short_text(words, color);
}

}  // namespace shove::editor
