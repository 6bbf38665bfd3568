#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include <shove/world.hpp>

#include "workbench/workbench.hpp"

namespace shove::editor {

/// What the brush lays down. Each range is from x to y, and a wider body is a heavier one.
struct Brush {
  bool boxes = false;
  int count = 200;  ///< The most in one stroke.
  Vec2 width{0.4F, 0.7F};
  Vec2 mass{1, 4};
  float radius = 1.5F;
  float unit = 1;  ///< The usual_size that the lengths are for.
};

/// One stroke of the brush: bodies that overlap neither each other nor anything solid in the world.
class Scatter {
 public:
  Scatter(const World& world, const Brush& brush, std::uint32_t seed);

  /// Grows a crowd from the point, through no wall or door, until the disk or the room is full.
  void dab(Vec2 at, float radius);
  [[nodiscard]] const std::vector<BodyDef>& bodies() const { return bodies_; }
  /// As a new group, in one undo step. Throws Error if there are none.
  void add_to(Workbench& bench) const;

 private:
  [[nodiscard]] float chance();
  /// Tries one body whose edge is about `gap` from `from`.
  bool try_beside(Vec2 from, float gap, Vec2 centre, float radius);

  World world_;
  Brush brush_;
  std::mt19937 random_;
  std::vector<BodyDef> bodies_;
};

}  // namespace shove::editor
