#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <stb_truetype.h>
#include <windows.h>

#include "view/system_fonts.hpp"

namespace shove::editor {
namespace {

/// The families of Windows's own interface, and then all the others.
std::vector<HFONT> ranked_fonts(HDC context) {
  using Families = std::vector<std::wstring>;
  Families families;
  const auto add = [](const LOGFONTW* font, const TEXTMETRICW*, DWORD kind, LPARAM to) {
    // A name with an @ is of the same font, turned for vertical writing.
    if (kind != RASTER_FONTTYPE && font->lfFaceName[0] != L'@')
      reinterpret_cast<Families*>(to)->emplace_back(font->lfFaceName);
    return TRUE;
  };
  for (const std::wstring_view family : {L"Segoe UI", L"Segoe UI Symbol", L"Microsoft YaHei UI",
                                         L"Yu Gothic UI", L"Malgun Gothic", L""}) {
    LOGFONTW wanted{.lfCharSet = DEFAULT_CHARSET};
    family.copy(wanted.lfFaceName, LF_FACESIZE - 1);
    EnumFontFamiliesExW(context, &wanted, add, reinterpret_cast<LPARAM>(&families), 0);
  }
  // Each comes once for every style and script that it has.
  families.erase(std::unique(families.begin(), families.end()), families.end());
  std::vector<HFONT> fonts;
  for (const std::wstring& family : families) {
    LOGFONTW wanted{.lfCharSet = DEFAULT_CHARSET};
    family.copy(wanted.lfFaceName, LF_FACESIZE - 1);
    fonts.push_back(CreateFontIndirectW(&wanted));
  }
  return fonts;
}

std::string font_table(HDC context, DWORD tag) {
  const DWORD size = GetFontData(context, tag, 0, nullptr, 0);
  if (size == GDI_ERROR) return {};
  std::string bytes(size, 0);
  return GetFontData(context, tag, 0, bytes.data(), size) == size ? bytes : "";
}

/// The selected font. With no bytes if it has no outlines that Dear ImGui's rasteriser knows.
SystemFont read_font(HDC context) {
  constexpr DWORD whole_collection = 0x66637474;  // "ttcf"
  constexpr DWORD from_own_face = 0;
  SystemFont font{font_table(context, whole_collection)};
  if (font.bytes.empty()) font.bytes = font_table(context, from_own_face);
  // GDI does not say which face of a collection it is, but each starts with its own list of tables.
  std::string head(512, 0);
  const auto size = static_cast<DWORD>(head.size());
  if (font.bytes.empty() || GetFontData(context, from_own_face, 0, head.data(), size) != size)
    return {};
  const auto* data = reinterpret_cast<const unsigned char*>(font.bytes.data());
  for (; font.face < stbtt_GetNumberOfFonts(data); ++font.face) {
    const int offset = stbtt_GetFontOffsetForIndex(data, font.face);
    stbtt_fontinfo info;
    if (font.bytes.compare(offset, size, head) == 0 && stbtt_InitFont(&info, data, offset) != 0)
      return font;
  }
  return {};
}

}  // namespace

const SystemFont* system_font_with(char32_t character) {
  static const HDC context = CreateCompatibleDC(nullptr);
  static const std::vector<HFONT> fonts = ranked_fonts(context);
  static std::map<HFONT, SystemFont> read;
  constexpr WORD no_glyph = 0xffff;
  const auto unit = static_cast<wchar_t>(character);
  if (unit != character) return nullptr;
  for (const HFONT font : fonts) {
    SelectObject(context, font);
    WORD glyph = no_glyph;
    GetGlyphIndicesW(context, &unit, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    if (glyph == no_glyph) continue;
    if (!read.contains(font)) read[font] = read_font(context);
    if (!read[font].bytes.empty()) return &read[font];
  }
  return nullptr;
}

}  // namespace shove::editor
