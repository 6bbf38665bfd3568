#include "ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include <imgui_stdlib.h>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "view/fonts.hpp"
#include "view/stand_ins.hpp"

namespace shove::editor {
namespace {

float width_of(std::string_view words) {
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

/// After a label: `points` from the left, or further if the label is longer.
void after_label(float points) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), px(points)));
}

bool edit_text(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags) {
  want_glyphs(value);
  std::string held = with_stand_ins(value);
  const bool result =
      ImGui::InputTextWithHint(id, hint, &held, flags | ImGuiInputTextFlags_AutoSelectAll);
  value = without_stand_ins(held);
  return result;
}

}  // namespace

void text(std::string_view words, ImU32 color) {
  if (words.empty()) words = "";
  want_glyphs(words);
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
  // A tooltip takes its width from its text.
  (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_Tooltip) != 0
      ? text(words)
      : paragraph(words, palette::text);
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

bool choice(std::initializer_list<const char*> labels, int& current) {
  bool pressed = false;
  int index = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(5), ImGui::GetStyle().FramePadding.y});
  for (const char* label : labels) {
    if (index > 0) beside(label, 2);
    if (toggle_button(label, current == index)) {
      current = index;
      pressed = true;
    }
    ++index;
  }
  ImGui::PopStyleVar();
  return pressed;
}

void beside(float width, float gap) {
  if (ImGui::GetItemRectMax().x + px(gap) + width <= free_area().max.x) ImGui::SameLine(0, px(gap));
}

void beside(const char* label, float gap) {
  beside(ImGui::CalcTextSize(label, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x, gap);
}

void words_beside(std::string_view words, ImU32 color, float gap) {
  beside(width_of(words), gap);
  paragraph(words, color);
}

void button_row(const std::vector<const char*>& labels,
                const std::function<void(int, float)>& button) {
  float spare = size_of(free_area()).x + px(2);
  for (const char* label : labels) spare -= width_of(label) + px(2);
  const float margin = std::max(std::floor(spare / static_cast<float>(labels.size())), px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int index = 0; index < std::ssize(labels); ++index) {
    const float width = width_of(labels[index]) + margin;
    if (index > 0) beside(width - 1, 2);
    button(index, width);
  }
  ImGui::PopStyleVar();
}

void second_column(const char* label) {
  const Aabb line = free_area();
  const float width =
      ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x + width_of(label);
  const float start = std::min(line.min.x + px(120), line.max.x - width - 1);
  beside(width, std::max((start - ImGui::GetItemRectMax().x) / px(1), 6.0F));
}

void text_within(Vec2 at, float right, std::string_view words, ImU32 color) {
  want_glyphs(words);
  std::string shown(words.substr(0, words.find('\n')));
  if (shown.size() < words.size() || at.x + width_of(shown) > right) {
    const char* end = shown.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), right - at.x - width_of("…"), 0,
                                    shown.data(), shown.data() + shown.size(), &end);
    shown.replace(static_cast<std::size_t>(end - shown.data()), std::string::npos, "…");
  }
  if (at.x + width_of(shown) <= right + 1)
    ImGui::GetWindowDrawList()->AddText(im(at), color, shown.data(), shown.data() + shown.size());
}

void short_text(std::string_view words, ImU32 color) {
  const Aabb area = free_area();
  if (width_of(words) <= size_of(area).x) return text(words, color);
  const float below = ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
  text_within(area.min + Vec2{0, below}, area.max.x, words, color);
  ImGui::Dummy({size_of(area).x, ImGui::GetFontSize() + below});
  tooltip(words);
}

void tabs(const std::vector<const char*>& labels, int& current,
          const std::function<void(int)>& after) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Aabb area = free_area();
  ImGui::PushFont(bold_font());
  float spare = size_of(area).x;
  for (const char* label : labels) spare -= ImGui::CalcTextSize(label).x;
  ImVec2 padding = ImGui::GetStyle().FramePadding;
  padding.x =
      std::clamp(std::floor(spare / 2 / static_cast<float>(labels.size())), px(3), padding.x);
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
    if (index == current) {
      list->AddRectFilled({ImGui::GetItemRectMin().x, bottom - px(1)},
                          {ImGui::GetItemRectMax().x, bottom + px(1)}, palette::a);
    }
    if (after) after(index);
    ++index;
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::Spacing();
}

bool list_row(int id, std::string_view words, bool selected, ImU32 color) {
  ImGui::PushID(id);
  const Aabb area = free_area();
  const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns);
  text_within(area.min, area.max.x, words, color);
  if (width_of(words) > size_of(area).x) tooltip(words);
  ImGui::PopID();
  return pressed;
}

bool wide_row(std::string_view words, std::string_view note, float indent, float width,
              bool selected) {
  const Vec2 start = vec(ImGui::GetCursorScreenPos());
  ImGui::PushStyleColor(ImGuiCol_Button, selected ? faded(palette::accent, 0.45F) : 0U);
  const bool pressed = ImGui::Button("##row", {std::max(width, 1.0F), 0});
  ImGui::PopStyleColor();
  const float y = start.y + ImGui::GetStyle().FramePadding.y;
  const float split = start.x + width - width_of(note) - px(6);
  text_within({start.x + indent, y}, split - px(6), words, palette::text);
  text_within({split, y}, start.x + width, note, palette::dim);
  if (indent + width_of(words) > split - start.x - px(6)) tooltip(words);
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
  after_label(84);
  ImGui::SetNextItemWidth(-1);
}

float field_width(std::size_t count, float keep_free) {
  const auto fields = static_cast<float>(count);
  return std::max((size_of(free_area()).x - keep_free - px(4) * (fields - 1)) / fields, 1.0F);
}

void fact(std::string_view label, std::string_view value, ImU32 color) {
  text(label, palette::dim);
  after_label(96);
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
  const bool edited = edit_text(id, hint, shown, 0);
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

std::string number_to_fit(float value) {
  const float room = ImGui::CalcItemWidth() - 1.5F * ImGui::GetStyle().FramePadding.x;
  int digits = 6;
  while (digits > 1 && width_of(brief(value, digits)) > room) --digits;
  if (std::isinf(value) || width_of(brief(value, digits)) <= room) return brief(value, digits);
  // A whole number that is too long for its field.
  std::array<char, 16> power{};
  std::snprintf(power.data(), power.size(), "%.2g", value);
  return power.data();
}

bool live_field(const char* id, std::string& value, const char* hint) {
  return edit_text(id, hint, value, ImGuiInputTextFlags_EnterReturnsTrue);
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

ImVec2 list_size() { return {0, std::max(ImGui::GetContentRegionAvail().y, px(100))}; }

Aabb free_area() {
  const Vec2 min = vec(ImGui::GetCursorScreenPos());
  const ImVec2 size = ImGui::GetContentRegionAvail();
  return {min, min + Vec2{std::max(size.x, 1.0F), std::max(size.y, 1.0F)}};
}

}  // namespace shove::editor
