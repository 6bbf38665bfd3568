#pragma once

#include <string>
#include <vector>

struct GifFileType;

namespace shove::editor {

/// An animation that loops, made in memory. Its calls throw Error if memory runs out.
class Gif {
 public:
  Gif(int width, int height);
  Gif(const Gif&) = delete;
  Gif& operator=(const Gif&) = delete;
  ~Gif();

  /// Red, green and blue for each pixel, from the bottom row up, shown for so many hundredths of a
  /// second.
  void add(std::vector<unsigned char> pixels, int hundredths);
  /// The file's bytes. Nothing may be added after it.
  [[nodiscard]] std::string finish();

 private:
  std::string bytes_;
  GifFileType* file_ = nullptr;
  std::vector<unsigned char> previous_;
  int width_;
  int height_;
};

}  // namespace shove::editor
