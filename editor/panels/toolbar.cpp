#include <cmath>

#include "debug/text.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

constexpr float icon_width = 28;
constexpr float speed_width = 50;
constexpr float group_gap = 10;

struct ToolbarPanel {
  Viewer& bench;
  Commands& commands;
};

using Buttons = std::initializer_list<std::pair<const char*, const char*>>;

/// Draws a transport icon from a row of glyphs: < and > are triangles, | is a bar.
void draw_icon(std::string_view glyphs, ImU32 color) {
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
}

void icon_buttons(Commands& commands, Buttons buttons) {
  beside(px(icon_width + 2) * static_cast<float>(buttons.size()), group_gap);
  for (const auto& [id, glyphs] : buttons) {
    if (id != buttons.begin()->first) ImGui::SameLine(0, px(2));
    commands.button(id, "##icon", px(icon_width));
    draw_icon(glyphs, faded(palette::text, commands.enabled(commands.find(id)) ? 1 : 0.3F));
  }
}

void text_buttons(Commands& commands, Buttons buttons, float gap = group_gap) {
  for (const auto& [id, label] : buttons) {
    if (gap > 0) beside(label, gap);
    commands.button(id, label);
    gap = 2;
  }
}

void draw_speed(ToolbarPanel& panel) {
  beside(px(speed_width + 52), group_gap);
  text_buttons(panel.commands, {{"slower", "−"}}, 0);
  const float speed = panel.bench.speed;
  const std::string label = (speed < 1 ? "1/" + brief(1 / speed) : brief(speed)) + "×###speed";
  ImGui::SameLine(0, px(2));
  if (ImGui::Button(label.c_str(), {px(speed_width), 0})) panel.bench.speed = 1;
  tooltip("Playback speed. Click for real time.");
  text_buttons(panel.commands, {{"faster", "+"}}, 2);
}

void draw_switches(Commands& commands) {
  if (!ImGui::BeginPopup("overlays")) return;
  for (const Command& item : commands.all()) {
    if (std::string_view(item.menu) != "View/overlays") continue;
    bool on = commands.checked(item);
    if (ImGui::Checkbox(item.label, &on)) commands.run(item.id);
    tooltip(describe(item));
  }
  ImGui::Separator();
  for (const Command& item : commands.all()) {
    if (std::string_view(item.menu) != "Debug/colors") continue;
    if (ImGui::RadioButton(item.label, commands.checked(item))) commands.run(item.id);
  }
  ImGui::EndPopup();
}

/// In a narrow window it wraps.
void draw_toolbar(ToolbarPanel& panel) {
  Commands& commands = panel.commands;
  draw_switches(commands);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6), ImGui::GetStyle().FramePadding.y});
  text_buttons(commands,
               {{"select", "Select"},
                {"box", "Box"},
                {"disk", "Disk"},
                {"capsule", "Capsule"},
                {"polygon", "Polygon"},
                {"wall", "Wall"},
                {"room", "Room"},
                {"door", "Door"},
                {"brush", "Brush"},
                {"ruler", "Ruler"},
                {"probe", "Probe"}},
               0);
  text_buttons(commands, {{"undo", "Undo"}, {"redo", "Redo"}});
  const int direction = panel.bench.direction();
  icon_buttons(commands, {{"reset", "|<<"},
                          {"step-back", "< |"},
                          {"reverse", direction < 0 ? "| |" : "<"},
                          {"play", direction > 0 ? "| |" : ">"},
                          {"step", "| >"},
                          {"end", ">>|"}});
  draw_speed(panel);
  text_buttons(commands, {{"previous-push", "← Push"}, {"next-push", "Push →"}});
  text_buttons(commands, {{"frame-all", "Frame all"}});
  beside(px(184), group_gap);
  ImGui::AlignTextToFramePadding();
  text("Snap", palette::dim);
  text_buttons(commands, {{"snap-grid", "Grid"}, {"snap-angle", "Angle"}, {"snap-touch", "Touch"}},
               6);
  beside("Overlays", group_gap);
  if (ImGui::Button("Overlays")) ImGui::OpenPopup("overlays");
  ImGui::PopStyleVar();
}

}  // namespace

void add_toolbar_panel(Parts& parts) { parts.add_panel({Pane::toolbar, draw_toolbar}); }

}  // namespace shove::editor
