// Tiles the panels.

#include <algorithm>
#include <utility>

#include "shell/dialogs.hpp"
#include "shell/editor.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/overlays.hpp"
#include "ui/panes.hpp"
#include "ui/persistence.hpp"
#include "ui/scenery.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr float gutter = 5;
/// The room for the panes, in points. With less they shrink, though by no more than `least_shrink`.
constexpr Vec2 full_size{1500, 858};
constexpr Vec2 least_shrink{0.88F, 0};
constexpr ImGuiWindowFlags fixed =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

enum class Edge { left, right, top, bottom };

/// Cuts `pixels` off one edge of `area`, and returns the piece.
Aabb cut(Aabb& area, Edge edge, float pixels) {
  const int axis = edge == Edge::left || edge == Edge::right ? 0 : 1;
  pixels = std::floor(std::min(pixels, size_of(area)[axis]));
  Aabb piece = area;
  if (edge == Edge::left || edge == Edge::top) {
    piece.max[axis] = area.min[axis] += pixels;
  } else {
    piece.min[axis] = area.max[axis] -= pixels;
  }
  return piece;
}

/// Cuts off a panel of `points`, at most `most` of the area, with a splitter that resizes it. The
/// window's size takes it no lower than `least` points.
Aabb split(const char* id, Vec2 room, Aabb& area, Edge edge, float& points, float most,
           float least = 0) {
  const int axis = edge == Edge::left || edge == Edge::right ? 0 : 1;
  const float unit = std::clamp(room[axis] / full_size[axis], px(least_shrink[axis]), px(1));
  const float limit = std::max(size_of(area)[axis] * most / unit, 1.0F);
  const Aabb piece =
      cut(area, edge, std::max(unit * std::min(points, limit), px(std::min(points, least))));
  const Aabb bar = cut(area, edge, px(gutter));
  if (size_of(bar).x < 1 || size_of(bar).y < 1) return piece;
  ImGui::SetCursorScreenPos(im(bar.min));
  ImGui::InvisibleButton(id, im(size_of(bar)));
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const float mouse = vec(ImGui::GetMousePos())[axis];
    const bool leading = edge == Edge::left || edge == Edge::top;
    const float pixels = leading ? mouse - piece.min[axis] : piece.max[axis] - mouse;
    points = std::max(std::min((pixels - px(gutter) / 2) / unit, limit), Layout::least);
  }
  if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(im(bar.min), im(bar.max), palette::accent);
  }
  return piece;
}

/// Returns the height of what it drew, in pixels.
float draw_pane(Panes& panes, Pane pane, const Aabb& area) {
  if (size_of(area).x < 4 || size_of(area).y < 4) return 0;
  ImGui::SetCursorScreenPos(im(area.min));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, pane == Pane::view ? palette::canvas : palette::panel);
  compat::begin_padded_child(std::to_string(static_cast<int>(pane)).c_str(), im(size_of(area)),
                             fixed);
  ImGui::PopStyleColor();
  panes.draw(pane);
  const float height = ImGui::GetItemRectMax().y - area.min.y + ImGui::GetStyle().WindowPadding.y;
  ImGui::EndChild();
  return height;
}

/// The toolbar wraps, so its height is that of the last frame.
struct ToolbarHeight {
  float pixels = 0;
};

void draw_panes(Panes& panes, const Overlays& overlays, ToolbarHeight& tools, Aabb area) {
  Layout& layout = panes.layout;
  const auto has = [&](Pane pane) { return !panes.panels_in(pane).empty(); };
  const float padding = 2 * ImGui::GetStyle().WindowPadding.y;
  const bool low = size_of(area).y < px(560);
  const Aabb toolbar =
      cut(area, Edge::top, std::max(tools.pixels, ImGui::GetFrameHeight() + padding));
  const Aabb status = cut(area, Edge::bottom, ImGui::GetFontSize() + padding);
  cut(area, Edge::top, px(2));
  cut(area, Edge::bottom, px(2));
  const Vec2 room = size_of(area);
  // A pane that has lost all its tabs leaves its room to its neighbour.
  Aabb left = split("##left", room, area, Edge::left, layout.left, 0.35F);
  Aabb right = has(Pane::study) || has(Pane::debug)
                   ? split("##right", room, area, Edge::right, layout.right, 0.55F)
                   : Aabb{};
  const Aabb list = has(Pane::side) ? split("##list", room, left, Edge::top, layout.body_list, 0.7F)
                                    : std::exchange(left, {});
  const Aabb study = !has(Pane::study) ? Aabb{}
                     : has(Pane::debug)
                         ? split("##study", room, right, Edge::top, layout.study, 0.7F)
                         : std::exchange(right, {});
  const Aabb timeline =
      split("##timeline", room, area, Edge::bottom, layout.timeline, 0.4F, low ? 100 : 128);

  // Fields come first: one that a click elsewhere ends must edit the selection it was typed for.
  draw_pane(panes, Pane::side, left);
  draw_pane(panes, Pane::study, study);
  draw_pane(panes, Pane::debug, right);
  panes.draw_floating();
  tools.pixels = draw_pane(panes, Pane::toolbar, toolbar);
  draw_pane(panes, Pane::list, list);
  Aabb strip;
  if (overlays.is_on("intervals"))
    strip = split("##strip", room, area, Edge::bottom, layout.intervals, 0.7F, 64);
  draw_pane(panes, Pane::view, area);
  draw_pane(panes, Pane::strip, strip);
  draw_pane(panes, Pane::timeline, timeline);
  draw_pane(panes, Pane::status, status);
}

}  // namespace

void Editor::draw() {
  // What waits for the first frame may move the bodies, so they are framed again after it.
  const bool first = !std::exchange(drawn_, true);
  const bool frames_again = first && get<ActionQueue>().pending();
  const Framing wanted = get<Scenery>().framing;
  ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::backdrop);
  ImGui::Begin("Shove", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | fixed);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  if (std::exchange(closes_menus_, false)) ImGui::SetWindowFocus();
  get<Panes>().draw(Pane::menu);
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
  draw_panes(get<Panes>(), get<Overlays>(), get<ToolbarHeight>(),
             {{0, ImGui::GetFrameHeight()}, vec(ImGui::GetIO().DisplaySize)});
  ImGui::PopClipRect();
  draw_dialog(get<DialogWindow>());
  ImGui::End();
  run_waiting_command();
  // A toolbar that has wrapped takes room from the view in the next frame.
  if (first && get<ToolbarHeight>().pixels > 2 * ImGui::GetFrameHeightWithSpacing())
    get<Scenery>().framing = wanted;
  if (frames_again) get<Scenery>().framing = wanted == Framing::box ? wanted : Framing::all;
}

}  // namespace shove::editor
