#include "model/grid.hpp"

#include <algorithm>
#include <cmath>

namespace shove::scene::maps {
namespace {

/// A hexagon is a rectangle with four corners cut off; a staggered cell has nothing between them.
struct HexagonMeasures {
  DVec2 side;    ///< What is left of the rectangle's edges.
  DVec2 corner;  ///< Whole pixels, as Tiled draws it.
  DVec2 size;
};

HexagonMeasures measure_hexagon(const Grid& grid) {
  const DVec2 side = grid.stagger_x ? DVec2{grid.hexagon_side, 0} : DVec2{0, grid.hexagon_side};
  const DVec2 corner{std::floor((grid.cell.x - side.x) / 2),
                     std::floor((grid.cell.y - side.y) / 2)};
  return {side, corner, side + 2.0 * corner};
}

}  // namespace

Affine Grid::lattice() const {
  if (orientation == Orientation::isometric) return {cell / 2.0, {-cell.x / 2, cell.y / 2}};
  return {{cell.x, skew.y}, {skew.x, cell.y}};
}

Affine Grid::projection() const {
  if (orientation == Orientation::isometric) {
    return {{cell.x / cell.y / 2, 0.5}, {-cell.x / cell.y / 2, 0.5}};
  }
  return {{1, skew.y / cell.x}, {skew.x / cell.y, 1}};
}

DVec2 Grid::anchor(Cell at) const {
  const DVec2 index(at.x, at.y);
  if (orientation == Orientation::isometric) return lattice()(index) + DVec2{-cell.x / 2, cell.y};
  if (is_lattice()) return lattice()(index + DVec2{0, 1});
  const auto [side, corner, size] = measure_hexagon(*this);
  const DVec2 pitch = corner + side;
  const double shifted = ((stagger_x ? at.x : at.y) % 2 != 0) != stagger_even ? 1 : 0;
  if (stagger_x) return {index.x * pitch.x, (index.y + 1) * size.y + shifted * corner.y};
  return {index.x * size.x + shifted * corner.x, index.y * pitch.y + size.y};
}

std::vector<DVec2> Grid::staggered_outline() const {
  const auto [side, corner, size] = measure_hexagon(*this);
  const DVec2 inner = corner + side;
  return {{corner.x, 0},      {inner.x, 0},        {size.x, -corner.y}, {size.x, -inner.y},
          {inner.x, -size.y}, {corner.x, -size.y}, {0, -inner.y},       {0, -corner.y}};
}

std::vector<DVec2> Grid::outline_of(Cell first, Cell last) const {
  if (is_lattice()) {
    const Affine at = lattice();
    const DVec2 low(first.x, first.y);
    const DVec2 high = DVec2(last.x, last.y) + 1.0;
    return {at(low), at({high.x, low.y}), at(high), at({low.x, high.y})};
  }
  const DVec2 size = measure_hexagon(*this).size;
  Extent extent;
  // Every other row or column is shifted.
  for (const int x :
       {first.x, std::min(first.x + 1, last.x), std::max(first.x, last.x - 1), last.x}) {
    for (const int y :
         {first.y, std::min(first.y + 1, last.y), std::max(first.y, last.y - 1), last.y}) {
      extent.add(anchor({x, y}));
      extent.add(anchor({x, y}) + DVec2{size.x, -size.y});
    }
  }
  return extent.corners();
}

}  // namespace shove::scene::maps
