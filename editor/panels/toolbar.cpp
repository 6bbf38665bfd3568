#include "debug/text.hpp"
#include "panels/panels.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

/// Draws a transport icon from a row of glyphs: < and > are triangles, | is a bar.
void icon_button(Editor& editor, const char* id, std::string_view glyphs) {
  command_button(editor, id, "##icon", px(34));
  const Command& shown = command(id);
  const ImU32 color = faded(palette::text, shown.enabled && !shown.enabled(editor) ? 0.3F : 1);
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

void text_button(Editor& editor, const char* id, const char* label) {
  command_button(editor, id, label);
  ImGui::SameLine(0, px(2));
}

void group_gap() { ImGui::SameLine(0, px(18)); }

void draw_speed(Editor& editor) {
  text_button(editor, "slower", "−");
  const float speed = editor.bench.speed;
  const std::string label = (speed < 1 ? "1/" + brief(1 / speed) : brief(speed)) + "×###speed";
  if (ImGui::Button(label.c_str(), {px(54), 0})) editor.bench.speed = 1;
  tooltip("Playback speed. Click for real time.");
  ImGui::SameLine(0, px(2));
  text_button(editor, "faster", "+");
}

}  // namespace

void draw_toolbar(Editor& editor) {
  text_button(editor, "select", "Select");
  text_button(editor, "box", "Box");
  text_button(editor, "disk", "Disk");
  // A narrow window leaves these to the Tools menu, and keeps the transport.
  if (ImGui::GetWindowWidth() >= px(1000)) {
    text_button(editor, "capsule", "Capsule");
    text_button(editor, "polygon", "Polygon");
    text_button(editor, "wall", "Wall");
    text_button(editor, "ruler", "Ruler");
    text_button(editor, "probe", "Probe");
  }
  group_gap();
  text_button(editor, "undo", "Undo");
  text_button(editor, "redo", "Redo");
  group_gap();
  icon_button(editor, "reset", "|<<");
  icon_button(editor, "step-back", "< |");
  icon_button(editor, "reverse", editor.bench.direction() < 0 ? "| |" : "<");
  icon_button(editor, "play", editor.bench.direction() > 0 ? "| |" : ">");
  icon_button(editor, "step", "| >");
  icon_button(editor, "end", ">>|");
  group_gap();
  draw_speed(editor);
  group_gap();
  text_button(editor, "previous-push", "← Push");
  text_button(editor, "next-push", "Push →");
  group_gap();
  text_button(editor, "frame-all", "Frame all");
  group_gap();
  // What does not fit stays in the menus.
  if (ImGui::GetContentRegionAvail().x < px(200)) return;
  ImGui::AlignTextToFramePadding();
  text("Snap", palette::dim);
  ImGui::SameLine();
  text_button(editor, "snap-grid", "Grid");
  text_button(editor, "snap-angle", "Angle");
  text_button(editor, "snap-touch", "Touch");
  group_gap();
  if (ImGui::GetContentRegionAvail().x < px(76)) return;
  if (ImGui::Button("Overlays")) ImGui::OpenPopup("overlays");
  if (!ImGui::BeginPopup("overlays")) return;
  for (const Command& item : commands()) {
    if (std::string_view(item.menu) != "View/overlays") continue;
    bool on = item.checked(editor);
    if (ImGui::Checkbox(item.label, &on)) run(editor, item);
    tooltip(describe(item));
  }
  ImGui::EndPopup();
}

}  // namespace shove::editor
