#include "shapes/cell_blocks.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace shove::scene::maps {
namespace {

/// Sorts by `key`, then lets each block `absorb` those that follow it for as long as it can.
template <class Key, class Absorb>
void merge_neighbours(std::vector<CellBlock>& blocks, Key key, Absorb absorb) {
  std::ranges::sort(blocks, {}, key);
  std::size_t kept = 0;
  for (const CellBlock& block : blocks) {
    if (kept == 0 || blocks[kept - 1].kind != block.kind || !absorb(blocks[kept - 1], block)) {
      blocks[kept++] = block;
    }
  }
  blocks.resize(kept);
}

bool absorb_along_row(CellBlock& row, const CellBlock& next) {
  if (next.first.y != row.first.y || next.first.x < row.first.x ||
      next.first.x > row.first.x + row.width) {
    return false;
  }
  row.width = std::max(row.width, next.first.x - row.first.x + next.width);
  if (next.gid != row.gid) row.gid = 0;
  return true;
}

bool absorb_row_below(CellBlock& block, const CellBlock& row) {
  if (row.first.x != block.first.x || row.width != block.width ||
      row.first.y != block.first.y + block.height) {
    return false;
  }
  ++block.height;
  if (row.gid != block.gid) block.gid = 0;
  return true;
}

}  // namespace

bool CellMerger::add(const CellBlock& row) {
  if (!blocks_.empty() && blocks_.back().kind == row.kind &&
      absorb_along_row(blocks_.back(), row)) {
    return false;
  }
  blocks_.push_back(row);
  return true;
}

std::vector<CellBlock> CellMerger::take_blocks() {
  merge_neighbours(
      blocks_, [](const CellBlock& b) { return std::tuple(b.kind, b.first.y, b.first.x); },
      absorb_along_row);
  merge_neighbours(
      blocks_, [](const CellBlock& b) { return std::tuple(b.kind, b.first.x, b.width, b.first.y); },
      absorb_row_below);
  return std::exchange(blocks_, {});
}

}  // namespace shove::scene::maps
