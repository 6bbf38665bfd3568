#include <utility>

#include "debug/text.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/scenery.hpp"
#include "ui/widgets.hpp"
#include "view/coloring.hpp"
#include "workbench/workbench.hpp"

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

struct BodyListPanel {
  Workbench& bench;
  Agenda& agenda;
  Picking& picking;
  Scenery& scenery;
  std::string body_filter;
  BodyId listed_selection;  ///< The body that the list last scrolled to.
};

void toggle_mark(BodyListPanel& panel, const std::string& name, bool lock) {
  panel.agenda.defer([&bench = panel.bench, name, lock] {
    Selection marked = lock ? bench.locked() : bench.hidden();
    marked.toggle(name);
    (bench.*(lock ? &Workbench::set_locked : &Workbench::set_hidden))(std::move(marked));
  });
}

void draw_row(BodyListPanel& panel, const Frame& frame, const ShownBody& body, int row) {
  const Aabb area = free_area();
  const float line = ImGui::GetFontSize();
  const bool lit = body.selected || body.id == panel.picking.hovered;
  const Vec2 padlock{area.max.x - px(82), area.min.y + line / 2};
  const Vec2 eye = padlock + Vec2{px(20), 0};
  const auto over = [](Vec2 icon) { return std::abs(ImGui::GetMousePos().x - icon.x) < px(10); };
  const bool on_icon = over(padlock) || over(eye);
  const bool pressed = list_row(row, "", body.selected);
  const bool hovered = ImGui::IsItemHovered();
  if (pressed && on_icon) toggle_mark(panel, body.look->name, over(padlock));
  if (pressed && !on_icon) panel.picking.choose_later(body.look->name);
  if (over(padlock)) tooltip(body.locked ? "Unlock" : "Lock against edits");
  if (over(eye)) tooltip(body.hidden ? "Show" : "Hide; it still collides");
  if (hovered && !on_icon) {
    panel.picking.next_hovered = body.id;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      panel.scenery.framing = Framing::selection;
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 icon = area.min + Vec2{px(9), line / 2};
  const ImU32 color = color_of(frame, body);
  if (std::holds_alternative<Disk>(body.def.shape)) {
    list.AddCircleFilled(im(icon), px(5.5F), faded(color, 0.3F));
    list.AddCircle(im(icon), px(5.5F), color);
  } else {
    const int sides = std::holds_alternative<Box>(body.def.shape) ? 4 : 6;
    const float turn = sides == 4 ? 45 : 0;
    for (int corner = 0; corner < sides; ++corner) {
      const float angle = turn + 360 * static_cast<float>(corner) / static_cast<float>(sides);
      list.PathLineTo(im(icon + rotated({px(6.4F), 0}, angle)));
    }
    list.AddConvexPolyFilled(list._Path.Data, list._Path.Size, faded(color, 0.3F));
    list.PathStroke(color, ImDrawFlags_Closed, px(1));
  }

  const std::string mass = body.def.mass == infinite_mass ? "∞" : brief(body.def.mass);
  const float mass_x = area.max.x - ImGui::CalcTextSize(mass.c_str()).x - px(6);
  if (hovered || body.locked)
    draw_padlock(list, padlock, body.locked ? palette::text : palette::wall);
  if (hovered || body.hidden)
    draw_eye(list, eye, body.hidden ? palette::text : palette::wall, body.hidden);
  const float name_end = hovered || !body.reachable() ? padlock.x - px(4) : mass_x;
  const ImVec4 clip{area.min.x, area.min.y, name_end - px(6), area.min.y + line};
  list.AddText(nullptr, 0, im(area.min + Vec2{px(22), 0}), faded(palette::text, lit ? 1 : 0.8F),
               body.look->name.c_str(), nullptr, 0, &clip);
  list.AddText({mass_x, area.min.y}, palette::dim, mass.c_str());
}

void draw_body_list(BodyListPanel& panel) {
  const Frame& frame = panel.bench.frame();

  ImGui::AlignTextToFramePadding();
  heading("Bodies");
  ImGui::SameLine();
  text(grouped(frame.bodies.size()), palette::dim);
  ImGui::SameLine(px(116));
  ImGui::SetNextItemWidth(-1);
  live_field("##filter", panel.body_filter, "Filter");

  ImGui::BeginChild("rows");
  const BodyId newest = frame.selected.empty() ? BodyId{} : frame.selected.back();
  const bool reveal = std::exchange(panel.listed_selection, newest) != newest;
  const float pitch = ImGui::GetTextLineHeightWithSpacing();
  std::vector<const ShownBody*> rows;
  rows.reserve(frame.bodies.size());
  for (const ShownBody& body : frame.bodies) {
    if (!panel.body_filter.empty() && !matches(body.look->name, panel.body_filter)) continue;
    if (reveal && body.id == newest) scroll_to_show(static_cast<float>(rows.size()) * pitch, pitch);
    rows.push_back(&body);
  }
  clipped_lines(rows.size(), [&](int row) { draw_row(panel, frame, *rows[row], row); });
  ImGui::EndChild();
}

}  // namespace

void add_body_list_panel(Parts& parts) { parts.add_panel({Pane::list, draw_body_list}); }

}  // namespace shove::editor
