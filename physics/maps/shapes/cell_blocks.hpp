#pragma once

#include <cstdint>
#include <vector>

#include "model/grid.hpp"

namespace shove::scene::maps {

/// A rectangle of cells that are alike.
struct CellBlock {
  Cell first;
  int width = 1;
  int height = 1;
  int kind = 0;
  std::uint32_t gid = 0;  ///< That all its cells hold, or else 0.
};

/// Merges cells into few rectangles: first along rows, then rows of the same span.
class CellMerger {
 public:
  /// Some cells of one row, in any order. True if they did not just lengthen the row before them.
  bool add(const CellBlock& row);
  /// They cover exactly the cells that were added; those of one kind do not overlap.
  [[nodiscard]] std::vector<CellBlock> take_blocks();

 private:
  std::vector<CellBlock> blocks_;
};

}  // namespace shove::scene::maps
