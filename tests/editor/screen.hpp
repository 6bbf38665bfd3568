#pragma once

// Reading the headless interface and working it by its words, as a user would.

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include "headless.hpp"
#include "shown_text.hpp"

namespace shove::editor {

/// Draws a frame, and finds the topmost run of the glyphs that spell `words` in the regular font.
inline std::optional<Aabb> find_words(Headless& ui, const char* words) {
  ImGui::NewFrame();
  ui.editor.draw();
  ImDrawList* sample = ImGui::GetForegroundDrawList();
  sample->AddText({0, 0}, palette::text, words);
  ImGui::Render();
  const auto same_glyph = [](const ImDrawVert& a, const ImDrawVert& b) {
    return vec(a.uv) == vec(b.uv);
  };
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = data.CmdListsCount; index-- > 0;) {
    if (data.CmdLists[index] == sample) continue;
    const auto& drawn = data.CmdLists[index]->VtxBuffer;
    const ImDrawVert* first = std::find_end(drawn.begin(), drawn.end(), sample->VtxBuffer.begin(),
                                            sample->VtxBuffer.end(), same_glyph);
    if (first == drawn.end()) continue;
    Aabb box{vec(first->pos), vec(first->pos)};
    for (int n = 0; n < sample->VtxBuffer.Size; ++n)
      box = merged(box, {vec(first[n].pos), vec(first[n].pos)});
    return box;
  }
  return std::nullopt;
}

/// The printable ASCII of the last frame, in the order drawn. It has no spaces, and a bar wherever
/// the text jumps.
inline std::string screen_text() {
  const auto letters = [] {
    std::map<std::pair<float, float>, char> by_corner;
    for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
      for (char letter = '!'; letter <= '~'; ++letter)
        by_corner[{font->FindGlyph(letter)->U0, font->FindGlyph(letter)->V0}] = letter;
    }
    return by_corner;
  }();
  std::string words;
  Vec2 last{0, 0};
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawVert* previous = nullptr;
    for (const ImDrawVert& corner : data.CmdLists[index]->VtxBuffer) {
      if (previous && vec(std::exchange(previous, &corner)->uv) == vec(corner.uv)) continue;
      previous = &corner;
      const auto letter = letters.find({corner.uv.x, corner.uv.y});
      if (letter == letters.end()) continue;
      if (length(vec(corner.pos) - last) > 22) words += '|';
      words += letter->second;
      last = vec(corner.pos);
    }
  }
  return words + '|';
}

inline std::string squeezed(std::string words) {
  std::erase_if(words, [](char letter) { return letter < '!' || letter > '~'; });
  return words;
}

/// Whether the last frame holds the words, however they wrap.
inline bool says(const std::string& words) {
  std::string all = screen_text();
  std::erase(all, '|');
  return all.find(squeezed(words)) != std::string::npos;
}

inline bool shows(Headless& ui, const char* words) { return find_words(ui, words).has_value(); }

inline Vec2 place_of(Headless& ui, const char* words) {
  // Popups take a few frames to find their size.
  for (int n = 0; n < 3; ++n) ui.frame();
  const std::optional<Aabb> box = find_words(ui, words);
  if (!box) throw std::runtime_error(std::string("the window does not show: ") + words);
  return centre_of(*box);
}

/// Of a whole line, in either font, where the view may show the same words.
inline Vec2 leftmost_place_of(Headless& ui, const char* words) {
  for (int n = 0; n < 3; ++n) ui.frame();
  std::optional<Vec2> place;
  for (const ShownText& text : shown_texts()) {
    if (text.words == words && (!place || centre_of(text.box).x < place->x))
      place = centre_of(text.box);
  }
  if (!place) throw std::runtime_error(std::string("the window does not show: ") + words);
  return *place;
}

inline void drag_pixels(Headless& ui, Vec2 from, Vec2 to) {
  const Camera& camera = ui.camera;
  point_at(ui, camera.to_world(from), true);
  point_at(ui, camera.to_world(to), true);
  point_at(ui, camera.to_world(to), false);
}

inline void click_on(Headless& ui, const char* words, Vec2 offset = {0, 0}) {
  const Vec2 at = place_of(ui, words) + offset;
  drag_pixels(ui, at, at);
}

/// Into the field that has the focus.
inline void type_and_enter(Headless& ui, const char* words) {
  ImGui::GetIO().AddInputCharactersUTF8(words);
  ui.frame();
  for (const bool down : {true, false}) {
    compat::set_key(ImGuiKey_Enter, down);
    ui.frame();
    ui.frame();
  }
}

}  // namespace shove::editor
