#include <cmath>

#include "debug/text.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct ToolbarPanel {
  Workbench& bench;
  Commands& commands;
};

/// Draws a transport icon from a row of glyphs: < and > are triangles, | is a bar.
void icon_button(ToolbarPanel& panel, const char* id, std::string_view glyphs) {
  panel.commands.button(id, "##icon", px(34));
  const Command& shown = panel.commands.find(id);
  const ImU32 color = faded(palette::text, !panel.commands.enabled(shown) ? 0.3F : 1);
  const auto width_of = [](char glyph) { return px(glyph == '|' || glyph == ' ' ? 3 : 8); };
  Vec2 at = (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) * 0.5F;
  for (const char glyph : glyphs) at.x -= width_of(glyph) / 2;
  at.x = std::floor(at.x);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const char glyph : glyphs) {
    const Vec2 up{0, -px(6)};
    const Vec2 end = at + Vec2{width_of(glyph), 0};
    if (glyph == '|') list->AddRectFilled(im(at + up), im(end - up), color);
    if (glyph == '>') list->AddTriangleFilled(im(at + up), im(end), im(at - up), color);
    if (glyph == '<') list->AddTriangleFilled(im(end - up), im(at), im(end + up), color);
    at = end;
  }
  ImGui::SameLine(0, px(2));
}

void text_button(ToolbarPanel& panel, const char* id, const char* label) {
  panel.commands.button(id, label);
  ImGui::SameLine(0, px(2));
}

void group_gap() { ImGui::SameLine(0, px(18)); }

void draw_speed(ToolbarPanel& panel) {
  text_button(panel, "slower", "−");
  const float speed = panel.bench.speed;
  const std::string label = (speed < 1 ? "1/" + brief(1 / speed) : brief(speed)) + "×###speed";
  if (ImGui::Button(label.c_str(), {px(54), 0})) panel.bench.speed = 1;
  tooltip("Playback speed. Click for real time.");
  ImGui::SameLine(0, px(2));
  text_button(panel, "faster", "+");
}

void draw_toolbar(ToolbarPanel& panel) {
  text_button(panel, "select", "Select");
  text_button(panel, "box", "Box");
  text_button(panel, "disk", "Disk");
  // A narrow window leaves these to the Tools menu, and keeps the transport.
  if (ImGui::GetWindowWidth() >= px(1000)) {
    text_button(panel, "capsule", "Capsule");
    text_button(panel, "polygon", "Polygon");
    text_button(panel, "wall", "Wall");
    text_button(panel, "ruler", "Ruler");
    text_button(panel, "probe", "Probe");
  }
  group_gap();
  text_button(panel, "undo", "Undo");
  text_button(panel, "redo", "Redo");
  group_gap();
  icon_button(panel, "reset", "|<<");
  icon_button(panel, "step-back", "< |");
  icon_button(panel, "reverse", panel.bench.direction() < 0 ? "| |" : "<");
  icon_button(panel, "play", panel.bench.direction() > 0 ? "| |" : ">");
  icon_button(panel, "step", "| >");
  icon_button(panel, "end", ">>|");
  group_gap();
  draw_speed(panel);
  group_gap();
  text_button(panel, "previous-push", "← Push");
  text_button(panel, "next-push", "Push →");
  group_gap();
  text_button(panel, "frame-all", "Frame all");
  group_gap();
  // What does not fit stays in the menus.
  if (ImGui::GetContentRegionAvail().x < px(200)) return;
  ImGui::AlignTextToFramePadding();
  text("Snap", palette::dim);
  ImGui::SameLine();
  text_button(panel, "snap-grid", "Grid");
  text_button(panel, "snap-angle", "Angle");
  text_button(panel, "snap-touch", "Touch");
  group_gap();
  if (ImGui::GetContentRegionAvail().x < px(76)) return;
  if (ImGui::Button("Overlays")) ImGui::OpenPopup("overlays");
  if (!ImGui::BeginPopup("overlays")) return;
  for (const Command& item : panel.commands.all()) {
    if (std::string_view(item.menu) != "View/overlays") continue;
    bool on = panel.commands.checked(item);
    if (ImGui::Checkbox(item.label, &on)) panel.commands.run(item.id);
    tooltip(describe(item));
  }
  ImGui::Separator();
  for (const Command& item : panel.commands.all()) {
    if (std::string_view(item.menu) != "Debug/colors") continue;
    if (ImGui::RadioButton(item.label, panel.commands.checked(item))) panel.commands.run(item.id);
  }
  ImGui::EndPopup();
}

}  // namespace

void add_toolbar_panel(Parts& parts) { parts.add_panel({Pane::toolbar, draw_toolbar}); }

}  // namespace shove::editor
