#include "app/pixels.hpp"

#include <cstddef>

#include <stb_image_write.h>

#include <shove/error.hpp>

#include "app/gl.hpp"

namespace shove::editor {

std::vector<unsigned char> read_pixels(int x, int y, int width, int height) {
  const std::size_t count = static_cast<std::size_t>(width) * height;
  // WebGL gives no pixels without their alpha.
  std::vector<unsigned char> pixels(4 * count);
  glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  for (std::size_t byte = 0; byte < 3 * count; ++byte) pixels[byte] = pixels[byte + byte / 3];
  pixels.resize(3 * count);
  return pixels;
}

std::string read_png(int x, int y, int width, int height) {
  const std::vector<unsigned char> pixels = read_pixels(x, y, width, height);
  std::string png;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  stbi_flip_vertically_on_write(1);
  if (!stbi_write_png_to_func(append, &png, width, height, 3, pixels.data(), 3 * width)) {
    throw Error("not enough memory to encode the picture");
  }
  return png;
}

}  // namespace shove::editor
