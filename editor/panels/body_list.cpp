#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/scenery.hpp"
#include "ui/widgets.hpp"
#include "view/coloring.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

void draw_padlock(ImDrawList& list, Vec2 at, ImU32 color) {
  list.AddRectFilled(im(at + Vec2{-px(4.5F), -px(1)}), im(at + Vec2{px(4.5F), px(6)}), color,
                     px(1));
  list.AddRect(im(at + Vec2{-px(3), -px(6)}), im(at + Vec2{px(3), px(3)}), color, px(3), 0,
               px(1.3F));
}

void draw_eye(ImDrawList& list, Vec2 at, ImU32 color, bool struck) {
  const Vec2 side{px(6.5F), 0};
  for (const float lid : {-px(7), px(7)}) {
    list.AddBezierQuadratic(im(at - side), im(at + Vec2{0, lid}), im(at + side), color, px(1.2F));
  }
  list.AddCircleFilled(im(at + 0.5F), px(1.8F), color);
  if (struck)
    list.AddLine(im(at + Vec2{-px(5), px(5)}), im(at + Vec2{px(5), -px(5)}), color, px(1.5F));
}

void draw_shape_icon(ImDrawList& list, Vec2 at, const Shape& shape, ImU32 color) {
  if (std::holds_alternative<Disk>(shape)) {
    list.AddCircleFilled(im(at), px(5.5F), faded(color, 0.3F));
    list.AddCircle(im(at), px(5.5F), color);
    return;
  }
  const int sides = std::holds_alternative<Box>(shape) ? 4 : 6;
  const float turn = sides == 4 ? 45 : 0;
  for (int corner = 0; corner < sides; ++corner) {
    const float angle = turn + 360 * static_cast<float>(corner) / static_cast<float>(sides);
    list.PathLineTo(im(at + rotated({px(6.4F), 0}, angle)));
  }
  list.AddConvexPolyFilled(list._Path.Data, list._Path.Size, faded(color, 0.3F));
  list.PathStroke(color, ImDrawFlags_Closed, px(1));
}

void draw_fold_arrow(ImDrawList& list, Vec2 at, bool open) {
  const auto corner = [&](float angle) {
    return im(at + rotated({px(5), 0}, angle + (open ? 90.0F : 0)));
  };
  list.AddTriangleFilled(corner(0), corner(120), corner(240), palette::dim);
}

/// A body, or the heading of a group.
struct Row {
  const ShownBody* body = nullptr;
  const std::string* group = nullptr;
  std::vector<const ShownBody*> members;  ///< Of a heading: those that pass the filter.

  [[nodiscard]] std::span<const ShownBody* const> bodies() const {
    return body ? std::span(&body, 1) : std::span(members);
  }
  [[nodiscard]] bool all(bool ShownBody::* flag) const {
    return std::ranges::all_of(bodies(), flag);
  }
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const ShownBody* each : bodies()) all.push_back(each->look->name);
    return all;
  }
};

/// What does not outlive the file.
struct ListState {
  int opening = 0;
  std::string filter;
  std::set<std::string> open_groups;
  std::string anchor;  ///< The body at which a range starts.
  BodyId revealed;     ///< The body that the list last scrolled to.
};

struct BodyListPanel {
  Workbench& bench;
  ActionQueue& actions;
  Commands& commands;
  Picking& picking;
  Scenery& scenery;
  ListState state;
  std::vector<Row> rows;  ///< Of this frame.
};

/// A group stands where its first body would.
void make_rows(BodyListPanel& panel, const Frame& frame) {
  const ListState& state = panel.state;
  const auto& group_of = panel.bench.notes().group_of;
  std::vector<Row>& rows = panel.rows;
  rows.clear();
  std::map<std::string_view, std::size_t> headings;
  for (const ShownBody& body : frame.bodies) {
    const auto member = group_of.find(body.look->name);
    const std::string* group = member != group_of.end() ? &member->second : nullptr;
    if (!matches(body.look->name, state.filter) && !(group && matches(*group, state.filter)))
      continue;
    if (!group) {
      rows.push_back({&body});
      continue;
    }
    const auto [heading, is_new] = headings.emplace(*group, rows.size());
    if (is_new) rows.push_back({nullptr, group});
    rows[heading->second].members.push_back(&body);
  }
  if (headings.empty()) return;
  for (const Row& row : std::exchange(rows, {})) {
    rows.push_back(row);
    if (row.body || (state.filter.empty() && !state.open_groups.contains(*row.group))) continue;
    for (const ShownBody* member : row.members) rows.push_back({member, row.group});
  }
}

/// Its own row, or else the heading of its closed group.
std::optional<int> row_of(const std::vector<Row>& rows, const std::string& name) {
  for (int index = static_cast<int>(rows.size()); index-- > 0;) {
    const auto is_it = [&](const ShownBody* body) { return body->look->name == name; };
    if (std::ranges::any_of(rows[index].bodies(), is_it)) return index;
  }
  return std::nullopt;
}

/// Ctrl adds or takes out the row, and Shift takes all from the anchor to it.
void select_row(BodyListPanel& panel, int index, bool ctrl, bool shift) {
  const std::vector<Row>& rows = panel.rows;
  const int first = shift ? row_of(rows, panel.state.anchor).value_or(index) : index;
  const bool takes_out = ctrl && !shift && rows[index].all(&ShownBody::selected);
  Selection next = ctrl ? panel.bench.selection() : Selection{};
  for (int at = first;; at += index > first ? 1 : -1) {
    const Row& row = rows[at];
    const bool is_open =
        !row.body && at + 1 < std::ssize(rows) && rows[at + 1].body && rows[at + 1].group;
    for (const std::string& name : is_open&& at != index ? std::vector<std::string>() : row.names())
      takes_out ? next.remove(name) : next.add(name);
    if (at == index) break;
  }
  if (!shift) panel.state.anchor = rows[index].bodies().front()->look->name;
  if (!next.names().empty())
    panel.state.revealed = panel.bench.frame().runner->find(next.names().back());
  panel.actions.defer([&panel, next] { panel.picking.choose(next); });
}

void draw_row(BodyListPanel& panel, const Frame& frame, int index) {
  const Row& row = panel.rows[index];
  const Aabb area = free_area();
  const float middle = area.min.y + ImGui::GetFontSize() / 2;
  const Vec2 icon{area.min.x + px(row.body && row.group ? 23 : 9), middle};
  const Vec2 padlock{area.max.x - px(82), middle};
  const Vec2 eye = padlock + Vec2{px(20), 0};
  const auto over = [](Vec2 at) { return std::abs(ImGui::GetMousePos().x - at.x) < px(10); };
  const bool selected = row.all(&ShownBody::selected);
  const bool locked = row.all(&ShownBody::locked);
  const bool hidden = row.all(&ShownBody::hidden);
  const bool pressed = list_row(index, "", selected);
  const bool hovered = ImGui::IsItemHovered();
  std::set<std::string>& open = panel.state.open_groups;
  if (over(padlock) || over(eye)) {
    tooltip(over(eye) ? (hidden ? "Show" : "Hide; it still collides")
                      : (locked ? "Unlock" : "Lock against edits"));
    if (pressed) {
      panel.actions.defer(
          [&panel, names = row.names(),
           marked = over(eye) ? &scene::Notes::hidden : &scene::Notes::locked,
           on = !(over(eye) ? hidden : locked)] { mark_bodies(panel.bench, marked, names, on); });
    }
  } else if (!row.body && over(icon)) {
    if (pressed && open.erase(*row.group) == 0) open.insert(*row.group);
  } else if (hovered) {
    if (pressed) select_row(panel, index, ImGui::GetIO().KeyCtrl, ImGui::GetIO().KeyShift);
    if (row.body) panel.picking.next_hovered = row.body->id;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      panel.scenery.framing = Framing::selection;
  }
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (!selected) select_row(panel, index, false, false);
    ImGui::OpenPopup("context");
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::string note = grouped(row.members.size());
  if (row.body) {
    draw_shape_icon(list, icon, row.body->def.shape, color_of(frame, *row.body));
    note = row.body->def.mass == infinite_mass ? "∞" : brief(row.body->def.mass);
  } else {
    draw_fold_arrow(list, icon, open.contains(*row.group) || !panel.state.filter.empty());
    note = "(" + note + ")";
  }
  if (hovered || locked) draw_padlock(list, padlock, locked ? palette::text : palette::wall);
  if (hovered || hidden) draw_eye(list, eye, hidden ? palette::text : palette::wall, hidden);
  const float note_x = area.max.x - ImGui::CalcTextSize(note.c_str()).x - px(6);
  const bool lit = selected || !row.body || row.body->id == panel.picking.hovered;
  text_within({icon.x + px(13), area.min.y},
              (hovered || locked || hidden ? padlock.x - px(4) : note_x) - px(6),
              row.body ? row.body->look->name : *row.group, faded(palette::text, lit ? 1 : 0.8F));
  list.AddText({note_x, area.min.y}, palette::dim, note.c_str());
}

void draw_body_list(BodyListPanel& panel) {
  const Frame& frame = panel.bench.frame();
  ListState& state = panel.state;
  if (state.opening != panel.bench.openings()) state = {panel.bench.openings()};

  ImGui::AlignTextToFramePadding();
  heading("Bodies");
  ImGui::SameLine();
  text(grouped(frame.bodies.size()), palette::dim);
  ImGui::SameLine(px(116));
  ImGui::SetNextItemWidth(-1);
  live_field("##filter", state.filter, "Filter");

  ImGui::BeginChild("rows");
  make_rows(panel, frame);
  const BodyId newest = frame.selected.empty() ? BodyId{} : frame.selected.back();
  if (std::exchange(state.revealed, newest) != newest && newest) {
    state.anchor = frame.name(frame.selected.front());
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    if (const std::optional<int> row = row_of(panel.rows, frame.name(newest)))
      scroll_to_show(static_cast<float>(*row) * pitch, pitch);
  }
  clipped_lines(panel.rows.size(), [&](int row) { draw_row(panel, frame, row); });
  panel.commands.context_menu(true);
  ImGui::EndChild();
}

}  // namespace

void add_body_list_panel(Parts& parts) { parts.add_panel({Pane::list, draw_body_list}); }

}  // namespace shove::editor
