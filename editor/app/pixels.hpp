#pragma once

#include <string>
#include <vector>

namespace shove::editor {

/// Red, green and blue of a rectangle of the bound framebuffer, from its lower left corner.
[[nodiscard]] std::vector<unsigned char> read_pixels(int x, int y, int width, int height);
[[nodiscard]] std::string read_png(int x, int y, int width, int height);

}  // namespace shove::editor
