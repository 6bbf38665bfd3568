#pragma once

#include <unordered_map>
#include <vector>

#include <shove/shape.hpp>

#include "files/effort.hpp"
#include "model/map.hpp"
#include "shapes/outline.hpp"

// Tiled's shapes, under any transform into the world, as shapes that the engine takes. What is
// too thin for the engine gives no piece.

namespace shove::scene::maps {

struct Piece {
  ConvexShape shape;
  DVec2 position{0, 0};
  float angle = 0;
};

using Pieces = std::vector<Piece>;

/// The rectangle from (0, 0) to `size`.
void add_rectangle(DVec2 size, const Affine& to_world, Pieces& pieces);
/// In either winding. Corners may repeat.
void add_convex(const Outline& corners, const Affine& to_world, Pieces& pieces);

/// Splits each polygon once, however many tiles and templates share it.
class PieceCutter {
 public:
  PieceCutter(Effort& effort, double tile_height) : effort_(effort), tile_height_(tile_height) {}

  /// Points, text and unknown forms have none.
  [[nodiscard]] Pieces cut(const Object& object, const Affine& to_world);

 private:
  Effort& effort_;
  double tile_height_;
  std::unordered_map<const Outline*, std::vector<Outline>> covers_;
};

}  // namespace shove::scene::maps
