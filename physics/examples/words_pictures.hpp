#pragma once

// Paints the images that fly among the words.

#include <algorithm>
#include <array>
#include <vector>

#include <glm/geometric.hpp>

#include <shove/shove.hpp>

#include "window.hpp"

namespace words {

using namespace shove;

inline constexpr int picture_side = 96;

/// A grey texture to tint, and the shape that it fills.
struct Picture {
  Shape shape;
  ImTextureID texture;
};

/// A smiling face on the shape, lit from the top left.
inline Picture paint(const Shape& shape) {
  const auto cover = [](float distance) { return std::clamp(0.5F - distance, 0.F, 1.F); };
  std::vector<ImU32> pixels;
  for (int y = 0; y < picture_side; ++y) {
    for (int x = 0; x < picture_side; ++x) {
      const Vec2 p = Vec2(x, y) - (picture_side - 1) / 2.F;
      const float eyes = glm::distance(Vec2{std::abs(p.x), p.y}, Vec2{10, -7}) - 4;
      const float smile = std::max(std::abs(glm::length(p) - 14) - 2, 6 - p.y);
      const float light = 1 - glm::distance(p, Vec2{-16, -20}) / 170;
      const auto grey = static_cast<unsigned>(255 * light * (1 - cover(std::min(eyes, smile))));
      const float edge = separation(shape, {}, Disk{1}, {p}).distance + 0.5F;
      pixels.push_back(example::rgb(grey * 0x010101, static_cast<unsigned>(255 * cover(edge))));
    }
  }
  return {shape, example::make_texture(pixels, picture_side)};
}

/// A ball, a star and a hexagon.
inline std::array<Picture, 3> paint_pictures() {
  std::vector<Vec2> star(10);
  std::vector<Vec2> hexagon(6);
  for (int i = 0; i < 10; ++i) {
    star[i] = rotated({0, i % 2 ? -26 : -47}, 36 * static_cast<float>(i));
  }
  for (int i = 0; i < 6; ++i) hexagon[i] = rotated({42, 0}, 60 * static_cast<float>(i));
  return {paint(Disk{38}), paint(split_outline(star)), paint(Polygon{hexagon})};
}

}  // namespace words
