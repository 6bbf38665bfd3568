#pragma once

#include <vector>

#include "model/grid.hpp"

namespace shove::scene::maps {

/// A rectangle of cells that are alike.
struct CellBlock {
  Cell first;
  int width = 1;
  int height = 1;
  int kind = 0;
};

/// Merges cells into few rectangles: first along rows, then rows of the same span.
class CellMerger {
 public:
  /// In any order. True if the cell did not just lengthen the row of the one before it.
  bool add(Cell cell, int kind);
  /// They cover exactly the cells that were added; those of one kind do not overlap.
  [[nodiscard]] std::vector<CellBlock> take_blocks();

 private:
  std::vector<CellBlock> blocks_;
};

}  // namespace shove::scene::maps
