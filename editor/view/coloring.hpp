#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "view/theme.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// The colour of a body in every view. A selected body keeps its own, whichever pair is at work.
[[nodiscard]] ImU32 color_of(const Frame& frame, const ShownBody& body);
/// Likewise, and that of a wall for the bounds.
[[nodiscard]] ImU32 color_of(const Frame& frame, BodyId id);

enum class ColorBy { nothing, overlap, load, speed, island, sleep, layer };

/// Colours for the bodies in the view that show a quantity.
class Coloring {
 public:
  struct Swatch {
    ImU32 color = 0;
    std::string meaning;
  };

  explicit Coloring(Viewer& bench) : bench_(bench) {}

  /// In the order of Frame::bodies, with 0 for a body that keeps its own. It may be empty.
  [[nodiscard]] const std::vector<ImU32>& colors();
  /// What the last colors() mean.
  [[nodiscard]] const std::vector<Swatch>& key() const { return key_; }

  ColorBy by = ColorBy::nothing;

 private:
  void shade(const Frame& frame, const std::string& quantity, ImU32 full);
  void classify(const Frame& frame);
  void sort_by_layers(const Frame& frame);

  Viewer& bench_;
  std::vector<ImU32> colors_;
  std::vector<Swatch> key_;
  std::uint64_t revision_ = 0;
  ColorBy made_by_ = ColorBy::nothing;
};

}  // namespace shove::editor
