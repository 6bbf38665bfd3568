#pragma once

#include <vector>

#include "model/affine.hpp"
#include "model/extent.hpp"

// "The screen" is the map editor's view of the map: pixels, y down.

namespace shove::scene::maps {

enum class Orientation { orthogonal, isometric, oblique, staggered, hexagonal };

struct Cell {
  int x = 0;
  int y = 0;
};

struct Grid {
  Orientation orientation = Orientation::orthogonal;
  DVec2 cell{1, 1};  ///< Its size on the screen.
  DVec2 skew{0, 0};
  double hexagon_side = 0;
  bool stagger_x = false;
  bool stagger_even = false;
  double unit = 1;      ///< Pixels to one tile's height.
  bool pixels = false;  ///< The world is the screen.

  /// Whether the cells are parallelograms in straight rows and columns.
  [[nodiscard]] bool is_lattice() const { return orientation < Orientation::staggered; }
  /// From columns and rows to the screen, on a lattice.
  [[nodiscard]] Affine lattice() const;
  /// From the coordinates of objects to the screen.
  [[nodiscard]] Affine projection() const;
  /// From the screen to the world.
  [[nodiscard]] Affine to_world() const {
    return pixels ? Affine{} : Affine::scale({1 / unit, -1 / unit});
  }
  /// In the world.
  [[nodiscard]] double tile_height() const { return pixels ? unit : 1; }
  /// Where on the screen the bottom-left corner of the cell's tile goes.
  [[nodiscard]] DVec2 anchor(Cell at) const;
  /// A staggered or hexagonal cell, from its anchor. Corners may repeat.
  [[nodiscard]] std::vector<DVec2> staggered_outline() const;
  /// The four corners round a rectangle of cells: their own on a lattice, or else an upright box's.
  [[nodiscard]] std::vector<DVec2> outline_of(Cell first, Cell last) const;
};

}  // namespace shove::scene::maps
