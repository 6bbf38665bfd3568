#include "tiled/read_grid.hpp"

#include <algorithm>
#include <climits>

namespace shove::scene::maps {

Grid read_grid(const Value& map) {
  Grid grid;
  grid.orientation = static_cast<Orientation>(choice_member(
      map, "orientation", {"orthogonal", "isometric", "oblique", "staggered", "hexagonal"}));
  grid.cell = DVec2{whole_number(required_member(map, "tilewidth"), 1),
                    whole_number(required_member(map, "tileheight"), 1)};
  grid.unit = grid.cell.y;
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

Cell stated_size(const Value& root) {
  const auto side = [&](std::string_view name) {
    const double cells = number_in(json::find(root, name)).value_or(0);
    return static_cast<int>(std::clamp<double>(cells, 0, max_magnitude));
  };
  return {side("width"), side("height")};
}

std::vector<DVec2> read_edge(const Value& root, const Map& map) {
  const Cell size = stated_size(root);
  if (!flag_member(root, "infinite") && size.x > 0 && size.y > 0) {
    return map.grid.outline_of({0, 0}, {size.x - 1, size.y - 1});
  }
  Cell first{INT_MAX, INT_MAX};
  Cell last{INT_MIN, INT_MIN};
  const auto include = [&](Cell cell, std::uint32_t /*gid*/) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  };
  for (const Layer& layer : map.layers) {
    for (const Chunk& chunk : layer.parts[0].chunks) {
      for (int row = 0; row < chunk.height; ++row) for_each_cell(chunk, row, include);
    }
  }
  return first.x <= last.x ? map.grid.outline_of(first, last) : std::vector<DVec2>();
}

}  // namespace shove::scene::maps
