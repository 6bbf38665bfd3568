#pragma once

#include <string>
#include <vector>

#include <shove/math.hpp>

namespace shove::editor {

/// A run of words on one line of the screen.
struct ShownText {
  std::string words;
  Aabb box;          ///< Round its ink, in pixels.
  Aabb clip;         ///< Only what is inside can be seen.
  bool cut = false;  ///< Its widget has taken the side off a letter.
};

/// Reads the last frame back from its triangles, from back to front.
[[nodiscard]] std::vector<ShownText> shown_texts();

}  // namespace shove::editor
