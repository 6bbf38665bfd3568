#include "model/image_size.hpp"

#include <array>
#include <fstream>

namespace shove::scene::maps {

DVec2 size_of(const Image& image) {
  if (image.size.x >= 1 && image.size.y >= 1) return image.size;
  constexpr std::string_view start("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16);
  const std::filesystem::path path = image.named_in->resolve(image.source);
  std::array<char, start.size() + 8> header{};
  std::error_code unknown;
  if (const FileReader& reader = image.named_in->reader) {
    reader(path).value_or("").copy(header.data(), header.size());
  } else if (is_regular_file(path, unknown)) {
    std::ifstream(path, std::ios::binary).read(header.data(), header.size());
  }
  DVec2 size{0, 0};
  if (std::string_view(header.data(), start.size()) != start) return size;
  for (int i = 0; i < 8; ++i) {
    size[i / 4] = size[i / 4] * 256 + static_cast<unsigned char>(header[start.size() + i]);
  }
  return size;
}

}  // namespace shove::scene::maps
