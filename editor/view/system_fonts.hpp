#pragma once

#include <set>
#include <string>

struct ImFontAtlas;

namespace shove::editor {

/// One face of a font file, which Dear ImGui can read.
struct SystemFont {
  std::string bytes;
  int face = 0;
};

/// The system's first choice of those that have the character, or null. It lasts for ever.
[[nodiscard]] const SystemFont* system_font_with(char32_t character);

/// Only in a browser: builds the atlas, and has the browser draw those that its fonts lack.
void draw_missing_glyphs(ImFontAtlas& atlas, const std::set<unsigned short>& characters);

}  // namespace shove::editor
