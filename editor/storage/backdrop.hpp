#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/map.hpp>

namespace shove::editor {

/// A map's pictures, with their images read from disk.
struct Backdrop {
  /// In pixels. Larger textures are beyond some OpenGL 3.3 cards.
  static constexpr int max_side = 8192;
  /// Of all images together: 512 MB.
  static constexpr std::size_t max_pixels = std::size_t{1} << 27U;

  struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< Top row first. Empty if it could not be read.
  };

  /// Consecutive pictures of one image, which are drawn or culled together.
  struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
    Aabb box;
  };

  std::vector<Image> images;
  std::vector<scene::MapPicture> pictures;  ///< Those whose image was read; back to front.
  std::vector<Run> runs;
  std::optional<Aabb> box;            ///< Of all pictures.
  std::vector<std::string> problems;  ///< For each image that is left out, its path and why.
};

/// An image that is missing, broken or too large is no error.
[[nodiscard]] Backdrop load_backdrop(const scene::ImportedMap& map);

}  // namespace shove::editor
