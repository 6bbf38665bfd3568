#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "panels/table.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

struct ContactRow {
  BodyId a;
  BodyId b;
  float overlap = 0;
  float load = 0;

  auto operator<=>(const ContactRow&) const = default;
};

struct ContactsPanel {
  Viewer& bench;
  ActionQueue& actions;
  Picking& picking;
  TableRows<ContactRow> contacts;
};

void draw_contacts(ContactsPanel& panel) {
  Viewer& bench = panel.bench;
  const Frame& frame = bench.frame();
  TableRows<ContactRow>& table = panel.contacts;

  const auto remake = [&](Order order) {
    for (const ShownContact& row : frame.contacts) {
      if (table.selected_only && !frame.selects(row.a) && !frame.selects(row.b)) continue;
      if (table.filter.empty() || matches(frame.name(row.a), table.filter) ||
          matches(frame.name(row.b), table.filter)) {
        table.rows.push_back({row.a, row.b, row.depth, row.load});
      }
    }
    sort_rows(table.rows, order, [&](const ContactRow& x, const ContactRow& y) {
      if (order.column == 0) return frame.name(x.a) < frame.name(y.a);
      if (order.column == 1) return frame.name(x.b) < frame.name(y.b);
      return order.column == 2 ? x.overlap < y.overlap : x.load < y.load;
    });
  };
  const auto draw_row = [&](int index, const ContactRow& row) {
    const std::string& a = frame.name(row.a);
    const std::string& b = frame.name(row.b);
    if (list_row(index, a, frame.selects(row.a) || frame.selects(row.b))) {
      panel.actions.defer([&bench, a, b] { bench.select(Selection({a, b})); });
    }
    if (ImGui::IsItemHovered()) panel.picking.next_hovered = row.b;
    cell(b);
    cell(brief(row.overlap), palette::mtv);
    cell(brief(row.load), palette::load);
  };
  draw_table(bench, table, {{"Body"}, {"Other"}, {"Overlap"}, {"Load"}}, remake, draw_row,
             [](Order, bool) {});
}

}  // namespace

void add_contacts_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_contacts, "show-contacts", "Contacts", "F4"});
}

}  // namespace shove::editor
