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

Grid read_grid(const Value& map) {
  Grid grid;
  grid.orientation = static_cast<Orientation>(choice_member(
      map, "orientation", {"orthogonal", "isometric", "oblique", "staggered", "hexagonal"}));
  grid.cell = DVec2{whole_number(required_member(map, "tilewidth"), 1),
                    whole_number(required_member(map, "tileheight"), 1)};
  if (grid.orientation == Orientation::oblique) grid.skew = vector_member(map, "skewx", "skewy");
  if (grid.is_lattice()) return grid;
  grid.stagger_x = choice_member(map, "staggeraxis", {"y", "x"}) == 1;
  grid.stagger_even = choice_member(map, "staggerindex", {"odd", "even"}) == 1;
  if (grid.orientation == Orientation::hexagonal) {
    grid.hexagon_side = json::as_double(required_member(map, "hexsidelength"));
    if (grid.hexagon_side < 0 || grid.hexagon_side > (grid.stagger_x ? grid.cell.x : grid.cell.y)) {
      json::refuse(*member(map, "hexsidelength"), "a side no longer than the tile");
    }
  }
  return grid;
}

}  // namespace shove::scene::maps
