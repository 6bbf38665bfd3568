#include "ui/widgets.hpp"

#include <algorithm>
#include <utility>

#include <imgui_stdlib.h>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {

void text(std::string_view words, ImU32 color) {
  if (words.empty()) words = "";
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::PushFont(bold_font());
  text(words);
  ImGui::PopFont();
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(340));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool toggle_button(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? palette::accent : palette::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? palette::accent : palette::line);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  return pressed;
}

void tabs(const std::vector<const char*>& labels, int& current) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Aabb area = free_area();
  ImGui::PushFont(bold_font());
  float spare = size_of(area).x;
  for (const char* label : labels) spare -= ImGui::CalcTextSize(label).x;
  ImVec2 padding = ImGui::GetStyle().FramePadding;
  padding.x =
      std::clamp(std::floor(spare / 2 / static_cast<float>(labels.size())), px(2), padding.x);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  int index = 0;
  for (const char* label : labels) {
    const float right = ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label).x + 2 * padding.x;
    if (index > 0 && right <= area.max.x + px(1)) ImGui::SameLine(0, 0);
    const float bottom = ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight();
    if (ImGui::GetCursorScreenPos().x == area.min.x)
      list->AddLine({area.min.x, bottom}, {area.max.x, bottom}, palette::line);
    ImGui::PushStyleColor(ImGuiCol_Text, index == current ? palette::text : palette::dim);
    if (ImGui::Button(label)) current = index;
    ImGui::PopStyleColor();
    if (index++ != current) continue;
    list->AddRectFilled({ImGui::GetItemRectMin().x, bottom - px(1)},
                        {ImGui::GetItemRectMax().x, bottom + px(1)}, palette::a);
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::Spacing();
}

bool list_row(int id, std::string_view words, bool selected, ImU32 color) {
  ImGui::PushID(id);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::GetWindowDrawList()->AddText(start, color, words.data(), words.data() + words.size());
  ImGui::PopID();
  return pressed;
}

bool wide_row(std::string_view words, std::string_view note, float indent, float width,
              bool selected) {
  const Vec2 start = vec(ImGui::GetCursorScreenPos());
  ImGui::PushStyleColor(ImGuiCol_Button, selected ? faded(palette::accent, 0.45F) : 0U);
  const bool pressed = ImGui::Button("##row", {std::max(width, 1.0F), 0});
  ImGui::PopStyleColor();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = start.y + ImGui::GetStyle().FramePadding.y;
  const float split =
      start.x + width - ImGui::CalcTextSize(note.data(), note.data() + note.size()).x - px(6);
  const ImVec4 clip{start.x, y, split - px(6), y + ImGui::GetFontSize()};
  list.AddText(nullptr, 0, {start.x + indent, y}, palette::text, words.data(),
               words.data() + words.size(), 0, &clip);
  list.AddText({split, y}, palette::dim, note.data(), note.data() + note.size());
  return pressed;
}

bool remove_button() {
  ImGui::SameLine(0, px(2));
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  const bool pressed = ImGui::Button("×");
  ImGui::PopStyleColor();
  tooltip("Remove");
  return pressed;
}

void clipped_lines(std::size_t count, const std::function<void(int)>& row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) row(index);
  }
}

void scroll_to_show(float y, float height) {
  const float window = ImGui::GetWindowHeight();
  if (y < ImGui::GetScrollY() || y + height > ImGui::GetScrollY() + window) {
    ImGui::SetScrollY(std::max(0.0F, y - window / 2));
  }
}

bool layer_picker(const char* label, std::uint32_t& layers) {
  const std::uint32_t before = layers;
  form_label(label);
  ImGui::PushID(label);
  if (ImGui::BeginCombo("##layers", layer_list(layers).c_str(), ImGuiComboFlags_HeightLarge)) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (unsigned bit = 0; bit < 32; ++bit) {
      if (bit % 8 != 0) ImGui::SameLine(0, px(2));
      if (toggle_button(std::to_string(bit + 1).c_str(), (layers >> bit & 1U) != 0, px(26)))
        layers ^= 1U << bit;
    }
    ImGui::PopStyleVar();
    if (ImGui::Button("All")) layers = all_layers;
    ImGui::SameLine();
    if (ImGui::Button("None")) layers = 0;
    ImGui::EndCombo();
  }
  ImGui::PopID();
  return layers != before;
}

void form_label(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  text(words, palette::dim);
  ImGui::SameLine(px(84));
  ImGui::SetNextItemWidth(-1);
}

void fact(std::string_view label, std::string_view value, ImU32 color) {
  text(label, palette::dim);
  ImGui::SameLine(px(96));
  paragraph(value, color);
}

std::optional<std::string> text_field(const char* id, const std::string& value, const char* hint,
                                      bool several) {
  // ImGui has one keyboard focus, so one draft serves all fields.
  static struct {
    ImGuiID field = 0;
    std::string original;
    std::string typed;
  } draft;
  std::string shown = value;
  const bool edited = ImGui::InputTextWithHint(id, hint, &shown, ImGuiInputTextFlags_AutoSelectAll);
  const ImGuiID field = ImGui::GetID(id);
  if (ImGui::IsItemActivated() && draft.field == field) draft.field = 0;
  if (edited) {
    if (draft.field != field) draft.original = value;
    draft.field = field;
    draft.typed = std::move(shown);
  }
  if (draft.field == field && !ImGui::IsItemActive()) {
    draft.field = 0;
    if (draft.typed != draft.original) return draft.typed;
  }
  const bool entered = ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter);
  return several && entered ? std::optional(value) : std::nullopt;
}

bool live_field(const char* id, std::string& value, const char* hint) {
  return ImGui::InputTextWithHint(
      id, hint, &value, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

void draw_outcome(Vec2 at, std::optional<bool> passed) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto stroke = [&](Vec2 from, Vec2 to, ImU32 color) {
    list.AddLine(im(at + from * px(1)), im(at + to * px(1)), color, px(2));
  };
  if (!passed) {
    list.AddCircleFilled(im(at), px(2.5F), palette::dim);
  } else if (*passed) {
    stroke({-5, 0}, {-1, 4}, palette::contact);
    stroke({-2, 4}, {5, -4}, palette::contact);
  } else {
    stroke({-4, -4}, {4, 4}, palette::alarm);
    stroke({-4, 4}, {4, -4}, palette::alarm);
  }
}

void draw_tally(std::size_t passed, std::size_t failed) {
  text(grouped(passed) + " passed", passed > 0 ? palette::contact : palette::dim);
  ImGui::SameLine(0, px(10));
  text(grouped(failed) + " failed", failed > 0 ? palette::alarm : palette::dim);
}

Aabb free_area() {
  const Vec2 min = vec(ImGui::GetCursorScreenPos());
  const ImVec2 size = ImGui::GetContentRegionAvail();
  return {min, min + Vec2{std::max(size.x, 1.0F), std::max(size.y, 1.0F)}};
}

}  // namespace shove::editor
