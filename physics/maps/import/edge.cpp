#include "import/edge.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <shove/geometry.hpp>

#include "shapes/cell_blocks.hpp"

namespace shove::scene::maps {
namespace {

using Span = std::pair<double, double>;

/// In tiles. A narrower gap in the edge is taken for a seam.
constexpr double least_gap = 0.25;

bool has_edge(const Level& level) { return level.taken && !level.edge.empty(); }

Extent extent_of(const Level& level) {
  Extent extent;
  extent.add(level.edge);
  return extent;
}

Aabb world_box(const Extent& extent, const Map& map) {
  Extent box;
  for (const DVec2 corner : {extent.low, extent.high}) box.add(map.grid.to_world()(corner));
  return {to_floats(box.low), to_floats(box.high)};
}

/// What `covered` leaves of `whole`.
std::vector<Span> gaps_in(Span whole, std::vector<Span> covered) {
  std::ranges::sort(covered);
  covered.emplace_back(whole.second, whole.second);
  std::vector<Span> gaps;
  for (const auto& [from, to] : covered) {
    if (whole.first < std::min(from, whole.second))
      gaps.emplace_back(whole.first, std::min(from, whole.second));
    whole.first = std::max(whole.first, to);
  }
  return gaps;
}

/// Few boxes that cover what `boxes` leave of the box round them all.
std::vector<Extent> spaces_between(std::span<const Extent> boxes) {
  // The boxes' sides cut the plane into cells, each of which is all inside a box or all outside.
  std::array<std::vector<double>, 2> cuts;
  for (const int axis : {0, 1}) {
    for (const Extent& box : boxes)
      cuts[axis].insert(cuts[axis].end(), {box.low[axis], box.high[axis]});
    std::ranges::sort(cuts[axis]);
    cuts[axis].erase(std::ranges::unique(cuts[axis]).begin(), cuts[axis].end());
  }
  const auto& [xs, ys] = cuts;
  const auto column_at = [&](double x) {
    return static_cast<int>(std::ranges::lower_bound(cuts[0], x) - cuts[0].begin());
  };
  CellMerger merger;
  for (int row = 0; row + 1 < std::ssize(ys); ++row) {
    std::vector<Span> covered;
    for (const Extent& box : boxes) {
      if (box.low.y <= ys[row] && ys[row] < box.high.y) covered.emplace_back(box.low.x, box.high.x);
    }
    for (const auto& [from, to] : gaps_in({xs.front(), xs.back()}, std::move(covered)))
      merger.add({{column_at(from), row}, column_at(to) - column_at(from)});
  }
  std::vector<Extent> spaces;
  for (const CellBlock& block : merger.take_blocks()) {
    spaces.push_back({{xs[block.first.x], ys[block.first.y]},
                      {xs[block.first.x + block.width], ys[block.first.y + block.height]}});
  }
  return spaces;
}

/// One side of a level, in the world.
class Side {
 public:
  Side(DVec2 from, DVec2 to, DVec2 inside)
      : from_(from), length_(detail::length(to - from)), along_((to - from) / length_) {
    outward_ = detail::perpendicular(along_);
    if (detail::dot(outward_, inside - from) > 0) outward_ = -outward_;
  }

  /// Covers as much of the side as the convex shape has between `near` and `far` outside it.
  template <class Point>
  void cover(const std::vector<Point>& points, double radius, double near, double far) {
    Span span{HUGE_VAL, -HUGE_VAL};
    const auto include = [&](double at) {
      span = {std::min(span.first, at - radius), std::max(span.second, at + radius)};
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
      const DVec2 a = local(points[i]);
      const DVec2 b = local(points[(i + 1) % points.size()]);
      if (near - radius <= a.y && a.y <= far + radius) include(a.x);
      for (const double line : {near - radius, far + radius}) {
        if ((a.y < line) != (b.y < line)) include(a.x + (b.x - a.x) * (line - a.y) / (b.y - a.y));
      }
    }
    if (span.first < span.second) covered_.push_back(span);
  }

  /// The middle of each gap of `least` or more, but for those within `margin` of a corner.
  void find_gaps(double least, double margin, std::vector<DVec2>& middles) const {
    for (const auto& [from, to] : gaps_in({margin, length_ - margin}, covered_)) {
      if (to - from >= least) middles.push_back(from_ + along_ * ((from + to) / 2));
    }
  }

 private:
  [[nodiscard]] DVec2 local(DVec2 point) const {
    return {detail::dot(point - from_, along_), detail::dot(point - from_, outward_)};
  }

  DVec2 from_;
  double length_;
  DVec2 along_;
  DVec2 outward_{0, 0};
  std::vector<Span> covered_;
};

/// Those of each level, with what other levels border on covered.
std::vector<std::vector<Side>> sides_of_levels(const Map& map) {
  const double tile = map.grid.tile_height();
  const double just_outside = 1e-3 * tile;
  std::vector<Outline> outlines(map.levels.size());
  std::vector<Extent> extents(map.levels.size());
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    if (!has_edge(map.levels[i])) continue;
    for (const DVec2 corner : map.levels[i].edge)
      outlines[i].push_back(map.grid.to_world()(corner));
    extents[i].add(outlines[i]);
  }
  std::vector<std::vector<Side>> sides(outlines.size());
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const Outline& corners = outlines[i];
    for (std::size_t n = 0; n < corners.size(); ++n) {
      const DVec2 next = corners[(n + 1) % corners.size()];
      if (detail::length(next - corners[n]) >= least_gap * tile)
        sides[i].emplace_back(corners[n], next, (corners[0] + corners[2]) / 2.0);
    }
    const Extent around{extents[i].low - tile, extents[i].high + tile};
    for (std::size_t other = 0; other < outlines.size(); ++other) {
      if (other == i || !around.within(extents[other]).has_area()) continue;
      for (Side& side : sides[i]) side.cover(outlines[other], 0, just_outside, just_outside);
    }
  }
  return sides;
}

}  // namespace

Aabb box_of(const Level& level, const Map& map) {
  return level.edge.empty() ? Aabb{} : world_box(extent_of(level), map);
}

Aabb close_edge(const Map& map, BodyList& bodies) {
  const Affine to_world = map.grid.to_world();
  Extent all;
  std::vector<Extent> boxes;
  Pieces pieces;
  for (const Level& level : map.levels) {
    if (!has_edge(level)) continue;
    all.add(level.edge);
    boxes.push_back(extent_of(level));
    // A slanted side has a triangle between it and the box.
    const Outline& corners = level.edge;
    for (std::size_t n = 0; n < corners.size(); ++n) {
      const DVec2 a = corners[n];
      const DVec2 b = corners[(n + 1) % corners.size()];
      const DVec2 opposite = corners[(n + 2) % corners.size()];
      const bool inside = (detail::cross(b - a, DVec2(a.x, b.y) - a) > 0) ==
                          (detail::cross(b - a, opposite - a) > 0);
      add_convex({a, b, inside ? DVec2(b.x, a.y) : DVec2(a.x, b.y)}, to_world, pieces);
    }
  }
  if (!all.has_area())
    throw Misread(*map.source, "the map has no size, so it has no edge to close");
  for (const Extent& space : spaces_between(boxes))
    add_rectangle(space.size(), to_world * Affine::shift(space.low), pieces);
  Body wall;
  wall.def.mass = infinite_mass;
  bodies.add(wall, pieces, {0, 0}, "edge", *map.source, {});
  const Aabb bounds = world_box(all, map);
  try {
    shove::validate(Settings{.bounds = bounds});
  } catch (const Error& error) {
    throw Misread(*map.source, fmt::format("in the scene, its {}", error.what()));
  }
  return bounds;
}

void warn_of_open_edge(const Map& map, const ImportedMap& result, Report& warnings) {
  // A wall closes the edge from either side, and a tile's shape need not reach its cell's border.
  const Grid& grid = map.grid;
  const double reach =
      grid.tile_height() / 2 * (grid.is_lattice() ? 1 : detail::largest(grid.cell) / grid.unit);
  std::vector<std::vector<Side>> sides = sides_of_levels(map);
  for (std::size_t i = 0; i < result.origins.size(); ++i) {
    const BodyDef& body = result.scene.bodies[i].def;
    if (body.mass != infinite_mass || body.sensor) continue;
    for (const RoundedPolygon& piece : outline(body.shape, body.pose())) {
      for (Side& side : sides[result.origins[i].level])
        side.cover(piece.points, piece.radius, -reach, reach);
    }
  }
  std::vector<DVec2> gaps;
  for (const std::vector<Side>& of_level : sides) {
    for (const Side& side : of_level) side.find_gaps(least_gap * grid.tile_height(), reach, gaps);
  }
  if (gaps.empty()) return;
  const Vec2 first = to_floats(gaps[0]);
  warnings.note(fmt::format(
      "the map's edge is open {}at ({:g}, {:g}); --bounds closes it",
      gaps.size() > 1 ? fmt::format("in {} places, such as ", gaps.size()) : "", first.x, first.y));
}

}  // namespace shove::scene::maps
