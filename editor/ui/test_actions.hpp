#pragma once

#include "document/make_test.hpp"

// What commands do with the scene's expectations.

namespace shove::editor {

struct Editor;

/// Pauses, and adds what pin() gives for the selection.
void pin_selection(Editor& editor, Pin what);
/// False while the live check is busy.
[[nodiscard]] bool has_failure(Editor& editor);
/// Rewrites the failing expectations with the values that came out.
void accept_actual(Editor& editor);
/// On a thread, under a dialog. The result is one undo step.
void start_shrinking(Editor& editor);

}  // namespace shove::editor
