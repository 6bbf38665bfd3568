#include "app/gif.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <gif_lib.h>

#include <shove/error.hpp>

namespace shove::editor {
namespace {

/// The last of 256 colours leaves a pixel as the frame before had it.
constexpr int unchanged = 255;

void require_gif(int status) {
  if (status == GIF_ERROR) throw Error("not enough memory to encode the animation");
}

int append_gif_bytes(GifFileType* file, const GifByteType* bytes, int size) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + size);
  return size;
}

/// giflib keeps five bits of each channel, which tints the dark greys of the theme.
void take_means(const std::array<std::vector<GifByteType>, 3>& channels,
                const std::vector<GifByteType>& chosen, std::array<GifColorType, 256>& colors) {
  std::array<std::array<std::size_t, 4>, 256> sums{};
  for (std::size_t pixel = 0; pixel < chosen.size(); ++pixel) {
    for (std::size_t channel = 0; channel < 3; ++channel)
      sums[chosen[pixel]][channel] += channels[channel][pixel];
    ++sums[chosen[pixel]][3];
  }
  for (std::size_t index = 0; index < colors.size(); ++index) {
    const auto mean = [&](std::size_t channel) {
      return static_cast<GifByteType>(sums[index][channel] / sums[index][3]);
    };
    if (sums[index][3] > 0) colors[index] = {mean(0), mean(1), mean(2)};
  }
}

}  // namespace

Gif::Gif(int width, int height) : width_(width), height_(height) {
  int ignored = 0;
  file_ = EGifOpen(&bytes_, append_gif_bytes, &ignored);
  require_gif(file_ != nullptr ? GIF_OK : GIF_ERROR);
  EGifSetGifVersion(file_, true);
  require_gif(EGifPutScreenDesc(file_, width, height, 8, 0, nullptr));
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  require_gif(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
  require_gif(EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0"));
  require_gif(EGifPutExtensionBlock(file_, for_ever.size(), for_ever.data()));
  require_gif(EGifPutExtensionTrailer(file_));
}

Gif::~Gif() { (void)finish(); }

void Gif::add(std::vector<unsigned char> pixels, int hundredths) {
  std::vector<std::size_t> changed;
  std::array<std::vector<GifByteType>, 3> channels;
  for (std::size_t pixel = 0; pixel < pixels.size() / 3; ++pixel) {
    const unsigned char* color = &pixels[3 * pixel];
    if (pixel > 0 && !previous_.empty() && std::equal(color, color + 3, &previous_[3 * pixel]))
      continue;
    changed.push_back(pixel);
    for (std::size_t channel = 0; channel < 3; ++channel)
      channels[channel].push_back(color[channel]);
  }
  std::array<GifColorType, 256> colors{};
  std::vector<GifByteType> chosen(changed.size());
  int count = unchanged;
  require_gif(GifQuantizeBuffer(static_cast<unsigned>(changed.size()), 1, &count,
                                channels[0].data(), channels[1].data(), channels[2].data(),
                                chosen.data(), colors.data()));
  take_means(channels, chosen, colors);
  std::vector<GifByteType> indices(pixels.size() / 3, unchanged);
  for (std::size_t index = 0; index < changed.size(); ++index)
    indices[changed[index]] = chosen[index];

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  require_gif(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const ColorMapObject map{static_cast<int>(colors.size()), 8, false, colors.data()};
  require_gif(EGifPutImageDesc(file_, 0, 0, width_, height_, false, &map));
  for (int row = height_; row-- > 0;)
    require_gif(EGifPutLine(file_, &indices[static_cast<std::size_t>(row) * width_], width_));
  previous_ = std::move(pixels);
}

std::string Gif::finish() {
  int ignored = 0;
  if (file_ != nullptr) EGifCloseFile(std::exchange(file_, nullptr), &ignored);
  return std::move(bytes_);
}

}  // namespace shove::editor
