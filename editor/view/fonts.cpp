#include "view/fonts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

#include "assets.hpp"
#include "platform/host.hpp"
#include "view/imgui_compat.hpp"
#include "view/system_fonts.hpp"

namespace shove::editor {
namespace {

/// Latin, Greek, Cyrillic, punctuation, arrows, the minus sign and infinity.
constexpr std::array<ImWchar, 14> common_ranges{0x20,   0x17f,  0x370,  0x3ff,  0x400,
                                                0x45f,  0x2010, 0x2026, 0x2190, 0x2193,
                                                0x2212, 0x2212, 0x221e, 0x221e};
/// Keeps the fonts' texture within what OpenGL must take.
constexpr std::size_t max_wanted = 4000;

struct Glyphs {
  std::set<ImWchar> wanted;
  std::size_t loaded = 0;
  /// As Dear ImGui takes and keeps them. Null stands for the embedded font.
  std::map<const SystemFont*, std::vector<ImWchar>> ranges;
};

Glyphs& glyphs() {
  static Glyphs all;
  return all;
}

bool is_common(unsigned character) {
  for (std::size_t at = 0; at < common_ranges.size(); at += 2) {
    if (character >= common_ranges[at] && character <= common_ranges[at + 1]) return true;
  }
  return false;
}

}  // namespace

void want_glyphs(std::string_view words) {
  if (std::ranges::all_of(words, [](unsigned char byte) { return byte < 0x80; })) return;
  while (!words.empty() && glyphs().wanted.size() < max_wanted) {
    const unsigned character = compat::take_character(words);
    if (character > 0x7f && !is_common(character))
      glyphs().wanted.insert(static_cast<ImWchar>(character));
  }
}

bool lacks_glyphs() { return glyphs().wanted.size() != glyphs().loaded; }

void load_fonts(float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  auto& [wanted, loaded, ranges] = glyphs();
  loaded = wanted.size();
  ranges = {{nullptr, {common_ranges.begin(), common_ranges.end()}}};
  for (const ImWchar character : wanted) {
    for (const SystemFont* font : {ranges.begin()->first, system_font_with(character)})
      ranges[font].insert(ranges[font].end(), 2, character);
  }
  for (auto& entry : ranges) entry.second.push_back(0);
  // Of those that are merged into one font, the first that has a glyph gives it.
  for (const std::string_view embedded : {assets::regular_font(), assets::bold_font()}) {
    for (const auto& [system, characters] : ranges) {
      const std::string_view file = system ? system->bytes : embedded;
      ImFontConfig config;
      config.FontDataOwnedByAtlas = false;
      config.RasterizerMultiply = 1.15F;
      config.MergeMode = system != nullptr;
      config.FontNo = system ? system->face : 0;
      if (system) config.OversampleH = 1;
      atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                 pixels, &config, characters.data());
    }
  }
  if constexpr (platform::in_browser) draw_missing_glyphs(atlas, wanted);
}

}  // namespace shove::editor
