#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "panels/table.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct ContactRow {
  BodyId a;
  BodyId b;
  float found = 0;  ///< The MTV's length before solving.
  float left = 0;

  auto operator<=>(const ContactRow&) const = default;
};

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

struct ContactsPanel {
  Workbench& bench;
  Agenda& agenda;
  Picking& picking;
  TableRows<ContactRow> contacts;
};

void draw_contacts(ContactsPanel& panel) {
  Workbench& bench = panel.bench;
  const Frame& frame = bench.frame();
  TableRows<ContactRow>& table = panel.contacts;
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
      panel.agenda.defer([&bench, a, b] { bench.select(Selection({a, b})); });
    }
    if (ImGui::IsItemHovered()) panel.picking.next_hovered = row.b;
    cell(b);
    cell(brief(row.found), palette::mtv);
    cell(brief(row.left));
  };
  draw_table(bench, table, {{"a"}, {"b"}, {"MTV", 76}, {"Remains", 76}}, remake, draw_row,
             [](Order, bool) {});
}

}  // namespace

void add_contacts_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_contacts, "show-contacts", "Contacts", "F4"});
}

}  // namespace shove::editor
