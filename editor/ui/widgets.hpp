#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "view/theme.hpp"

// Small controls. Each shows text as it is, with no meaning for % or ##.

namespace shove::editor {

void text(std::string_view words, ImU32 color = palette::text);
void paragraph(std::string_view words, ImU32 color = palette::dim);
void heading(std::string_view words);
/// For the last item.
void tooltip(std::string_view words);

/// A button that stays lit while `on`.
bool toggle_button(const char* label, bool on, float width = 0);
/// A row of tabs across the window. In a narrow one they close up, and then wrap.
void tabs(const std::vector<const char*>& labels, int& current);
/// A selectable line, across all columns of a table.
bool list_row(int id, std::string_view words, bool selected, ImU32 color = palette::text);

/// A selectable as high as a field, with `words` after `indent` and a dim `note` at its right.
bool wide_row(std::string_view words, std::string_view note, float indent, float width,
              bool selected);
/// A small cross at the end of the line.
bool remove_button();
/// Calls `row` for those of `count` lines that are in view.
void clipped_lines(std::size_t count, const std::function<void(int)>& row);
/// Unless the line at `y` of the content is in view, scrolls it to the middle of the window.
void scroll_to_show(float y, float height);
/// A line of a form that opens a grid of the 32 layers. True on a change.
bool layer_picker(const char* label, std::uint32_t& layers);

/// Starts a line of a form; the control that follows fills the rest of it.
void form_label(std::string_view words);
/// A line of a form that only reports.
void fact(std::string_view label, std::string_view value, ImU32 color = palette::text);

/// Returns the new text once, when the user leaves the field having changed it. If `value`
/// stands for `several` that may differ, Enter returns it even unchanged.
std::optional<std::string> text_field(const char* id, const std::string& value,
                                      const char* hint = "", bool several = false);
/// A field whose text is kept as it is typed. True on Enter.
bool live_field(const char* id, std::string& value, const char* hint);

/// A tick, a cross or a dot, so that colour is not the only sign.
void draw_outcome(Vec2 at, std::optional<bool> passed);
void draw_tally(std::size_t passed, std::size_t failed);

/// The part of the window that is still free, in screen pixels.
[[nodiscard]] Aabb free_area();

}  // namespace shove::editor
