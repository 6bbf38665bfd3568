#pragma once

#include <shove/math.hpp>

// What commands do with the selected bodies. The first of them decides which way a switch goes.

namespace shove::editor {

struct Editor;

[[nodiscard]] bool has_selection(Editor& editor);
[[nodiscard]] bool is_infinite(Editor& editor);
[[nodiscard]] bool is_locked(Editor& editor);
[[nodiscard]] bool is_hidden(Editor& editor);

/// But for locked and hidden bodies.
void select_all(Editor& editor);
void toggle_infinite(Editor& editor);
void toggle_locked(Editor& editor);
void toggle_hidden(Editor& editor);
void duplicate_selection(Editor& editor);
/// By a tenth of the grid.
void nudge_selection(Editor& editor, Vec2 direction);
/// About the middle of their positions.
void turn_selection(Editor& editor, float degrees);

/// As the text of a scene.
void copy_selection(Editor& editor);
/// Throws Error unless the clipboard holds a scene with bodies.
void paste_bodies(Editor& editor);

}  // namespace shove::editor
