#include "view/system_fonts.hpp"

#include <map>
#include <memory>
#include <span>

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <shove/error.hpp>
#include <shove/scene/file.hpp>

namespace shove::editor {
namespace {

std::span<FcPattern* const> ranked_fonts() {
  static const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts = [] {
    FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif"));
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultMatch;
    FcFontSet* sorted = FcFontSort(nullptr, wanted, FcFalse, nullptr, &result);
    FcPatternDestroy(wanted);
    return std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>(sorted, FcFontSetDestroy);
  }();
  if (!fonts) return {};
  return {fonts->fonts, static_cast<std::size_t>(fonts->nfont)};
}

/// With no bytes if it cannot be read, or has no outlines that Dear ImGui's rasteriser knows.
SystemFont read_font(const FcPattern* pattern) {
  SystemFont font;
  FcChar8* path = nullptr;
  if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return {};
  FcPatternGetInteger(pattern, FC_INDEX, 0, &font.face);
  font.face %= 1 << 16;  // The upper half names an instance of a variable font.
  try {
    font.bytes = scene::read_file(reinterpret_cast<const char*>(path));
  } catch (const Error&) {
    return {};
  }
  const auto* data = reinterpret_cast<const unsigned char*>(font.bytes.data());
  const int offset = stbtt_GetFontOffsetForIndex(data, font.face);
  stbtt_fontinfo info;
  return offset >= 0 && stbtt_InitFont(&info, data, offset) != 0 ? font : SystemFont{};
}

}  // namespace

const SystemFont* system_font_with(char32_t character) {
  static std::map<const FcPattern*, SystemFont> read;
  for (const FcPattern* pattern : ranked_fonts()) {
    FcCharSet* has = nullptr;
    if (FcPatternGetCharSet(pattern, FC_CHARSET, 0, &has) != FcResultMatch ||
        FcCharSetHasChar(has, character) == FcFalse)
      continue;
    if (!read.contains(pattern)) read[pattern] = read_font(pattern);
    if (!read[pattern].bytes.empty()) return &read[pattern];
  }
  return nullptr;
}

}  // namespace shove::editor
