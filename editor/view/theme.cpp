#include "view/theme.hpp"

#include <cmath>
#include <initializer_list>

#include "view/fonts.hpp"

namespace shove::editor {
namespace {

constexpr float font_points = 16;

void set_colors(ImGuiStyle& style) {
  const auto set = [&](ImU32 color, std::initializer_list<int> slots) {
    for (const int slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
  };
  using namespace palette;
  set(palette::text, {ImGuiCol_Text});
  set(dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  set(rgb(0x232830), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
                ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
             ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  set(accent,
      {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
  set(faded(accent, 0.55F), {ImGuiCol_Header});
  set(a, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
  set(faded(palette::text, 0.025F), {ImGuiCol_TableRowBgAlt});
  set(faded(backdrop, 0.65F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale) {
  load_fonts(std::round(font_points * scale));

  ImGuiStyle style;
  style.WindowPadding = {10, 8};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.CellPadding = {5, 2};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.WindowRounding = 4;
  style.ScrollbarSize = 11;
  style.DisabledAlpha = 0.4F;
  style.ScaleAllSizes(scale);
  set_colors(style);
  ImGui::GetStyle() = style;
}

float px(float points) { return points * ImGui::GetFontSize() / font_points; }

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

}  // namespace shove::editor
