#include <cmath>
#include <vector>

#include "platform/page_calls.hpp"
#include "view/imgui_compat.hpp"
#include "view/system_fonts.hpp"

namespace shove::editor {

// A page can read no font file.
const SystemFont* system_font_with(char32_t /*character*/) { return nullptr; }

void draw_missing_glyphs(ImFontAtlas& atlas, const std::set<unsigned short>& characters) {
  if (characters.empty()) return;
  // Dear ImGui sizes a font by its line, and a browser by its em.
  constexpr float em_per_line = 0.84F;
  atlas.Build();
  std::vector<int> places;
  for (ImFont* font : atlas.Fonts) {
    for (const ImWchar character : characters) {
      if (font->FindGlyphNoFallback(character)) continue;
      const float advance =
          page_draw_glyph(character, em_per_line * font->FontSize, 0, nullptr, 0, 0, 0);
      places.push_back(atlas.AddCustomRectFontGlyph(font, character,
                                                    static_cast<int>(std::ceil(advance)) + 1,
                                                    static_cast<int>(font->FontSize), advance));
    }
  }
  atlas.Build();
  for (const int index : places) {
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
    page_draw_glyph(place.GlyphID, em_per_line * place.Font->FontSize, place.Font->Ascent,
                    atlas.TexPixelsAlpha8 + std::ptrdiff_t{place.Y} * atlas.TexWidth + place.X,
                    place.Width, place.Height, atlas.TexWidth);
  }
}

}  // namespace shove::editor
