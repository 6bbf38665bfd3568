#pragma once

#include <string_view>

// The fonts hold the common letters, and whichever others have been on the screen.

namespace shove::editor {

/// For a user's text that is about to be drawn.
void want_glyphs(std::string_view words);
/// True if load_fonts would add a glyph.
[[nodiscard]] bool lacks_glyphs();
/// Between frames: a regular and a bold font of this height, filled up from the system's fonts.
void load_fonts(float pixels);

}  // namespace shove::editor
