#include <utility>

#include "debug/text.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

void draw_row(Editor& editor, const Frame& frame, const ShownBody& body, int row) {
  const Aabb area = free_area();
  const float line = ImGui::GetFontSize();
  const bool lit = body.selected || body.id == editor.hovered;
  if (list_row(row, "", body.selected)) editor.choose_later(body.look->name);
  if (ImGui::IsItemHovered()) {
    editor.next_hovered = body.id;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) editor.framing = Framing::selection;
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
  const ImVec4 clip{area.min.x, area.min.y, mass_x - px(6), area.min.y + line};
  list.AddText(nullptr, 0, im(area.min + Vec2{px(22), 0}), faded(palette::text, lit ? 1 : 0.8F),
               body.look->name.c_str(), nullptr, 0, &clip);
  list.AddText({mass_x, area.min.y}, palette::dim, mass.c_str());
}

}  // namespace

void draw_body_list(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  PanelState& state = editor.panels;
  ImGui::AlignTextToFramePadding();
  heading("Bodies");
  ImGui::SameLine();
  text(grouped(frame.bodies.size()), palette::dim);
  ImGui::SameLine(px(116));
  ImGui::SetNextItemWidth(-1);
  live_field("##filter", state.body_filter, "Filter");

  ImGui::BeginChild("rows");
  const BodyId newest = frame.selected.empty() ? BodyId{} : frame.selected.back();
  const bool reveal = std::exchange(state.listed_selection, newest) != newest;
  const float pitch = ImGui::GetTextLineHeightWithSpacing();
  std::vector<const ShownBody*> rows;
  rows.reserve(frame.bodies.size());
  for (const ShownBody& body : frame.bodies) {
    if (!state.body_filter.empty() && !matches(body.look->name, state.body_filter)) continue;
    if (reveal && body.id == newest) {
      const float y = static_cast<float>(rows.size()) * pitch;
      const float height = ImGui::GetWindowHeight();
      if (y < ImGui::GetScrollY() || y + pitch > ImGui::GetScrollY() + height) {
        ImGui::SetScrollY(std::max(0.0F, y - height / 2));
      }
    }
    rows.push_back(&body);
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()), pitch);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      draw_row(editor, frame, *rows[row], row);
    }
  }
  ImGui::EndChild();
}

}  // namespace shove::editor
