#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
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
/// Buttons of which one is lit. True on a click.
bool choice(std::initializer_list<const char*> labels, int& current);
/// A row of tabs across the window. In a narrow one they close up, and then wrap. `after` is called
/// while each is the last item.
void tabs(const std::vector<const char*>& labels, int& current,
          const std::function<void(int)>& after = {});
/// The next item goes beside the last, `gap` points away, if `width` pixels fit there.
void beside(float width, float gap = 6);
/// Likewise for a button with this label.
void beside(const char* label, float gap = 6);
/// Beside the last item if they fit there, and otherwise wrapped below it.
void words_beside(std::string_view words, ImU32 color = palette::dim, float gap = 12);
/// Shares the rest of the line out among buttons, or wraps them. `button` gets an index and a
/// width.
void button_row(const std::vector<const char*>& labels,
                const std::function<void(int, float)>& button);
/// For a checkbox: in the second column of a form, or as near as it fits.
void second_column(const char* label);
/// Draws one line at a place on the screen. What would pass `right` is left out, with an ellipsis.
void text_within(Vec2 at, float right, std::string_view words, ImU32 color);
/// The same as an item, up to the edge of the window or the cell. A tooltip then shows it whole.
void short_text(std::string_view words, ImU32 color = palette::text);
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
/// The width for each of `count` fields that share the rest of the line, 4 points apart.
[[nodiscard]] float field_width(std::size_t count, float keep_free = 0);
/// A line of a form that only reports.
void fact(std::string_view label, std::string_view value, ImU32 color = palette::text);

/// Returns the new text once, when the user leaves the field having changed it. If `value`
/// stands for `several` that may differ, Enter returns it even unchanged.
std::optional<std::string> text_field(const char* id, const std::string& value,
                                      const char* hint = "", bool several = false);
/// With as many digits, up to six, as the next field has room for.
[[nodiscard]] std::string number_to_fit(float value);
/// A field whose text is kept as it is typed. True on Enter.
bool live_field(const char* id, std::string& value, const char* hint);

/// A tick, a cross or a dot, so that colour is not the only sign.
void draw_outcome(Vec2 at, std::optional<bool> passed);
void draw_tally(std::size_t passed, std::size_t failed);

/// For a list that scrolls by itself: the rest of the window, but a few lines in a low one.
[[nodiscard]] ImVec2 list_size();
/// The part of the window that is still free, in screen pixels.
[[nodiscard]] Aabb free_area();

}  // namespace shove::editor
