// Tiles the panels.

#include <algorithm>
#include <utility>

#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

using DrawPanel = void (*)(Editor&);

constexpr float gutter = 5;
constexpr float full_height = 960;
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

/// Cuts off a panel of `points`, at most `most` of the area, with a splitter that resizes it.
Aabb split(const char* id, Aabb& area, Edge edge, float& points, float most) {
  const int axis = edge == Edge::left || edge == Edge::right ? 0 : 1;
  // In a low window all heights shrink alike, so that no panel is squeezed out.
  const float unit =
      axis == 0 ? px(1) : std::min(px(1), ImGui::GetIO().DisplaySize.y / full_height);
  const float limit = std::max(size_of(area)[axis] * most / unit, 1.0F);
  const Aabb piece = cut(area, edge, unit * std::min(points, limit));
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

void panel(Editor& editor, const char* id, const Aabb& area, DrawPanel draw,
           ImGuiWindowFlags flags = 0, ImU32 background = palette::panel) {
  if (size_of(area).x < 4 || size_of(area).y < 4) return;
  ImGui::SetCursorScreenPos(im(area.min));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  compat::begin_padded_child(id, im(size_of(area)), flags);
  ImGui::PopStyleColor();
  draw(editor);
  ImGui::EndChild();
}

/// The part of a panel below its tabs, which scrolls on its own.
void page(Editor& editor, int tab, std::initializer_list<DrawPanel> pages) {
  ImGui::PushID(tab);
  ImGui::BeginChild("page");
  pages.begin()[tab](editor);
  ImGui::EndChild();
  ImGui::PopID();
}

void draw_side_tabs(Editor& editor) {
  tabs({"Body", "Traits", "Pair", "Settings"}, editor.panels.side_tab);
  page(editor, editor.panels.side_tab, {draw_inspector, draw_traits, draw_pair, draw_settings});
}

void draw_study_tabs(Editor& editor) {
  int& tab = editor.panels.study_tab;
  std::vector labels{"Minkowski", "Expectations", "Suite", "Script", "Probe"};
  if (editor.bench.document().map()) labels.push_back("Map");
  if (tab >= std::ssize(labels)) tab = PanelState::minkowski_tab;
  tabs(labels, tab);
  page(editor, tab,
       {draw_minkowski, draw_expectations, draw_suite, draw_script, draw_probe, draw_map});
}

void draw_debug_tabs(Editor& editor) {
  tabs({"Step", "Why it moved", "Contacts", "Events", "Breakpoints"}, editor.panels.debug_tab);
  page(editor, editor.panels.debug_tab,
       {draw_step, draw_why, draw_contacts, draw_events, draw_breakpoints});
}

void draw_panels(Editor& editor, Aabb area) {
  Layout& layout = editor.panels.layout;
  const float padding = 2 * ImGui::GetStyle().WindowPadding.y;
  const Aabb toolbar = cut(area, Edge::top, ImGui::GetFrameHeight() + padding);
  const Aabb status = cut(area, Edge::bottom, ImGui::GetFontSize() + padding);
  cut(area, Edge::top, px(2));
  cut(area, Edge::bottom, px(2));
  Aabb left = split("##left", area, Edge::left, layout.left, 0.35F);
  Aabb right = split("##right", area, Edge::right, layout.right, 0.55F);
  const Aabb list = split("##list", left, Edge::top, layout.body_list, 0.7F);
  const Aabb study = split("##study", right, Edge::top, layout.study, 0.7F);
  const Aabb timeline = split("##timeline", area, Edge::bottom, layout.timeline, 0.4F);

  // Fields come first: one that a click elsewhere ends must edit the selection it was typed for.
  panel(editor, "side", left, draw_side_tabs, fixed);
  panel(editor, "study", study, draw_study_tabs, fixed);
  panel(editor, "toolbar", toolbar, draw_toolbar, fixed);
  panel(editor, "bodies", list, draw_body_list, fixed);
  Aabb strip;
  if (editor.overlays.intervals)
    strip = split("##strip", area, Edge::bottom, layout.intervals, .7F);
  panel(editor, "viewport", area, draw_viewport, fixed, palette::canvas);
  panel(editor, "intervals", strip, draw_intervals, fixed);
  panel(editor, "timeline", timeline, draw_timeline, fixed);
  panel(editor, "debug", right, draw_debug_tabs, fixed);
  panel(editor, "status", status, draw_status_bar, fixed);
}

}  // namespace

void Editor::draw() {
  // What waits for the first frame may move the bodies, so they are framed again after it.
  const bool frames_again = !std::exchange(drawn_, true) && !deferred_.empty();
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
  draw_menu_bar(*this);
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
  draw_panels(*this, {{0, ImGui::GetFrameHeight()}, vec(ImGui::GetIO().DisplaySize)});
  ImGui::PopClipRect();
  draw_dialog(*this);
  ImGui::End();
  if (frames_again) framing = Framing::all;
}

}  // namespace shove::editor
