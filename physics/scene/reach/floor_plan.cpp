#include "reach/floor_plan.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include <shove/error.hpp>

#include "system/parallel.hpp"

namespace shove::scene::reach {
namespace {

namespace clip = ClipperLib;

/// A cell with more shapes is split, unless its halves together would have many more.
constexpr std::size_t most_shapes_in_cell = 32;
constexpr double most_growth_by_split = 1.6;
/// Not a half, so that cells' sides keep off the lines of a map's grid.
constexpr double split_share = 0.4873;
constexpr double least_cell_side = 256;

/// A cut is clipped out as a strip that reaches this far beyond its line.
constexpr double cut_radius = 3;
constexpr double on_cut = cut_radius + 2;
/// Shorter contacts between patches are made by rounding.
constexpr double least_link = 3 * cut_radius;

Point point_of(clip::IntPoint point) {
  return {static_cast<double>(point.X), static_cast<double>(point.Y)};
}
clip::IntPoint whole_point(Point point) { return {std::llround(point.x), std::llround(point.y)}; }

clip::Path path_through(const std::vector<Point>& corners) {
  clip::Path path;
  path.reserve(corners.size());
  for (const Point corner : corners) path.push_back(whole_point(corner));
  return path;
}

clip::Path strip_round(const Cut& cut) {
  const Point along = glm::normalize(cut.to - cut.from) * cut_radius;
  const Point left = left_of(along);
  return path_through({cut.from - along - left, cut.to + along - left, cut.to + along + left,
                       cut.from - along + left});
}

template <class Visit>
void walk_edges(const Patch& patch, const Visit& visit) {
  for (const clip::Path& loop : patch.loops) {
    Point from = point_of(loop.back());
    for (const clip::IntPoint& corner : loop)
      visit(std::exchange(from, point_of(corner)), point_of(corner));
  }
}

/// The axis across which the edge lies on a side of the box, or -1.
int side_under(const Rect& box, Point from, Point to) {
  for (const int axis : {0, 1}) {
    if (from[axis] == to[axis] && (from[axis] == box.min[axis] || from[axis] == box.max[axis]))
      return axis;
  }
  return -1;
}

/// An edge of a patch that lies on a cell's side or on a cut.
struct Opening {
  static constexpr int of_cut = 2;

  int kind = 0;     ///< The axis across the side, or of_cut.
  double line = 0;  ///< The side's coordinate, or the cut's index.
  double low = 0;   ///< Along the line.
  double high = 0;
  bool on_left = false;
  std::uint32_t patch = 0;
};

Opening opening_along(int kind, double line, double from, double to, std::size_t patch) {
  return {kind,
          line,
          std::min(from, to),
          std::max(from, to),
          from < to,
          static_cast<std::uint32_t>(patch)};
}

struct Cell {
  Rect box;
  std::vector<std::uint32_t> shapes;  ///< Indices of obstacles, and after those of cuts.
  std::vector<Patch> patches{};
  std::vector<Opening> openings{};
};

void split_into_cells(Cell cell, const std::vector<Rect>& boxes, std::vector<Cell>& cells) {
  const int axis = cell.box.longer_axis();
  const double side = cell.box.max[axis] - cell.box.min[axis];
  if (cell.shapes.size() > most_shapes_in_cell && side > least_cell_side) {
    std::array<Cell, 2> halves{{{cell.box, {}}, {cell.box, {}}}};
    halves[0].box.max[axis] = halves[1].box.min[axis] =
        std::round(cell.box.min[axis] + side * split_share);
    for (Cell& half : halves) {
      for (const std::uint32_t shape : cell.shapes) {
        if (boxes[shape].meets(half.box)) half.shapes.push_back(shape);
      }
    }
    if (static_cast<double>(halves[0].shapes.size() + halves[1].shapes.size()) <=
        most_growth_by_split * static_cast<double>(cell.shapes.size())) {
      for (Cell& half : halves) split_into_cells(std::move(half), boxes, cells);
      return;
    }
  }
  cells.push_back(std::move(cell));
}

bool surrounds(const clip::Path& outline, const clip::Path& hole) {
  for (const clip::IntPoint& corner : hole) {
    if (const int inside = clip::PointInPolygon(corner, outline); inside >= 0) return inside == 1;
  }
  return false;
}

void clip_cell(Cell& cell, const clip::Paths& shapes) {
  const Rect& box = cell.box;
  clip::Clipper clipper;
  clipper.AddPath(path_through({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}),
                  clip::ptSubject, true);
  for (const std::uint32_t shape : cell.shapes) clipper.AddPath(shapes[shape], clip::ptClip, true);
  clip::Paths loops;
  if (!clipper.Execute(clip::ctDifference, loops, clip::pftNonZero))
    throw Error("the walls' outlines could not be joined");
  clip::Paths holes;
  for (clip::Path& loop : loops) {
    const double area = clip::Area(loop);
    if (area <= 0) {
      if (area < 0) holes.push_back(std::move(loop));
      continue;
    }
    Patch& patch = cell.patches.emplace_back(Patch{.cell = box, .area = area});
    for (const clip::IntPoint& corner : loop) patch.box = patch.box.with(point_of(corner));
    patch.loops.push_back(std::move(loop));
  }
  std::ranges::sort(cell.patches, {}, &Patch::area);
  for (clip::Path& hole : holes) {
    const auto owner = std::ranges::find_if(cell.patches, [&](const Patch& patch) {
      return patch.box.distance_squared(point_of(hole[0])) == 0 && surrounds(patch.loops[0], hole);
    });
    if (owner == cell.patches.end()) continue;
    owner->area += clip::Area(hole);
    owner->loops.push_back(std::move(hole));
  }
}

/// What the cells are clipped by.
struct Shapes {
  clip::Paths paths;
  std::vector<Rect> boxes;
  std::span<const Cut> cuts;  ///< Theirs are the last paths and boxes.
};

void find_openings(Cell& cell, const Shapes& shapes, const Rect& frame, bool bounded) {
  const std::size_t first_cut = shapes.paths.size() - shapes.cuts.size();
  std::vector<std::uint32_t> cuts;
  for (std::size_t index = 0; index < cell.patches.size(); ++index) {
    Patch& patch = cell.patches[index];
    cuts.clear();
    for (const std::uint32_t shape : cell.shapes) {
      if (shape >= first_cut && shapes.boxes[shape].meets(patch.box)) cuts.push_back(shape);
    }
    walk_edges(patch, [&](Point from, Point to) {
      if (const int axis = side_under(cell.box, from, to); axis >= 0) {
        patch.outside |= !bounded && side_under(frame, from, to) >= 0;
        cell.openings.push_back(
            opening_along(axis, from[axis], from[1 - axis], to[1 - axis], index));
        return;
      }
      const std::size_t before = cell.openings.size();
      for (const std::uint32_t shape : cuts) {
        if (!shapes.boxes[shape].meets({glm::min(from, to), glm::max(from, to)})) continue;
        const Cut& cut = shapes.cuts[shape - first_cut];
        const double length = glm::distance(cut.from, cut.to);
        const Point along = (cut.to - cut.from) / length;
        const auto is_on = [&](Point point) {
          return std::abs(glm::dot(point - cut.from, left_of(along))) <= on_cut;
        };
        const auto place = [&](Point point) {
          return std::clamp(glm::dot(point - cut.from, along), 0.0, length);
        };
        if (is_on(from) && is_on(to))
          cell.openings.push_back(opening_along(Opening::of_cut,
                                                static_cast<double>(shape - first_cut), place(from),
                                                place(to), index));
      }
      if (cell.openings.size() == before) patch.wall_length += glm::distance(from, to);
    });
  }
}

/// Joins those that face each other across one line.
std::vector<Link> links_between(std::vector<Opening> openings) {
  std::ranges::sort(openings, {}, [](const Opening& opening) {
    return std::tuple(opening.kind, opening.line, opening.low);
  });
  std::vector<Link> links;
  std::array<const Opening*, 2> furthest{};  // On each side of the present line.
  for (const Opening& opening : openings) {
    for (const Opening*& known : furthest) {
      if (known != nullptr && (known->kind != opening.kind || known->line != opening.line))
        known = nullptr;
    }
    const Opening*& own = furthest[opening.on_left ? 1 : 0];
    if (own == nullptr || opening.high > own->high) own = &opening;
    const Opening* facing = furthest[opening.on_left ? 0 : 1];
    if (facing == nullptr || facing->patch == opening.patch) continue;
    const double length = std::min(facing->high, opening.high) - opening.low;
    const bool of_cut = opening.kind == Opening::of_cut;
    if (length < (of_cut ? least_link : 2)) continue;
    links.push_back({(opening.on_left ? opening : *facing).patch,
                     (opening.on_left ? *facing : opening).patch,
                     of_cut ? static_cast<std::uint32_t>(opening.line) : Link::seam, length});
  }
  return links;
}

}  // namespace

FloorPlan::FloorPlan(const Level& level, std::span<const Obstacle> obstacles,
                     std::span<const Cut> cuts, std::size_t one_way_count, const Rect& frame,
                     const Progress& progress)
    : one_way_count_(one_way_count), frame_{glm::floor(frame.min), glm::ceil(frame.max)} {
  if (frame_.min.x >= frame_.max.x || frame_.min.y >= frame_.max.y) return;
  Shapes shapes{.cuts = cuts};
  for (const Obstacle& obstacle : obstacles) {
    shapes.paths.push_back(path_through(corners_of(obstacle, level.arc_error())));
    shapes.boxes.push_back(obstacle.box.grown(1));
  }
  for (const Cut& cut : cuts) {
    shapes.paths.push_back(strip_round(cut));
    shapes.boxes.push_back(Rect{}.with(cut.from).with(cut.to).grown(2 * cut_radius));
  }
  Cell whole{frame_, std::vector<std::uint32_t>(shapes.paths.size())};
  std::iota(whole.shapes.begin(), whole.shapes.end(), 0);
  std::vector<Cell> cells;
  split_into_cells(std::move(whole), shapes.boxes, cells);
  const auto work = [&](std::size_t index, const std::function<bool()>& /*go_on*/) {
    clip_cell(cells[index], shapes.paths);
    find_openings(cells[index], shapes, frame_, level.is_bounded());
  };
  if (!run_on_all_cores(cells.size(), work, progress)) return;

  std::vector<Opening> openings;
  for (Cell& cell : cells) {
    for (const Opening& opening : cell.openings)
      openings.emplace_back(opening).patch += static_cast<std::uint32_t>(patches.size());
    std::ranges::move(cell.patches, std::back_inserter(patches));
  }
  links = links_between(std::move(openings));
  links_of_.resize(patches.size());
  for (std::uint32_t index = 0; index < links.size(); ++index) {
    links_of_[links[index].left].push_back(index);
    links_of_[links[index].right].push_back(index);
  }
}

std::optional<std::uint32_t> FloorPlan::patch_near(Point point) const {
  std::vector<std::pair<double, std::uint32_t>> by_box;
  by_box.reserve(patches.size());
  for (const Patch& patch : patches)
    by_box.emplace_back(patch.box.distance_squared(point), by_box.size());
  std::ranges::sort(by_box);
  std::optional<std::uint32_t> nearest;
  double least = endless;
  for (const auto& [squared, index] : by_box) {
    if (squared >= least * least) break;
    if (const double apart = distance_to(patches[index], point); apart < least) {
      least = apart;
      nearest = index;
    }
  }
  return nearest;
}

std::vector<bool> FloorPlan::flood(std::vector<std::uint32_t> from, bool backwards,
                                   const std::function<bool(std::uint32_t)>& allowed) const {
  std::vector<bool> reached(patches.size());
  for (const std::uint32_t patch : from) reached[patch] = true;
  while (!from.empty()) {
    const std::uint32_t patch = from.back();
    from.pop_back();
    for (const std::uint32_t index : links_of_[patch]) {
      const Link& link = links[index];
      const bool from_left = link.left == patch;
      const std::uint32_t next = from_left ? link.right : link.left;
      if (link.cut < one_way_count_ && from_left == backwards) continue;
      if (reached[next] || (allowed && !allowed(next))) continue;
      reached[next] = true;
      from.push_back(next);
    }
  }
  return reached;
}

void FloorPlan::for_each_edge(const Patch& patch,
                              const std::function<void(Point, Point)>& visit) const {
  walk_edges(patch, [&](Point from, Point to) {
    if (side_under(patch.cell, from, to) < 0 || side_under(frame_, from, to) >= 0) visit(from, to);
  });
}

double distance_to(const Patch& patch, Point point) {
  bool inside = false;
  double least = endless;
  walk_edges(patch, [&](Point from, Point to) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (glm::dot(left_of(to - from), point - from) > 0) == (to.y > from.y))
      inside = !inside;
    const Point away = nearest_on_segment(from, to, point) - point;
    least = std::min(least, glm::dot(away, away));
  });
  return inside ? 0 : std::sqrt(least);
}

bool overlaps(const Patch& patch, const std::vector<Point>& corners) {
  if (distance_to(patch, corners.front()) == 0) return true;
  clip::Clipper clipper;
  clipper.AddPaths(patch.loops, clip::ptSubject, true);
  clipper.AddPath(path_through(corners), clip::ptClip, true);
  clip::Paths common;
  clipper.Execute(clip::ctIntersection, common, clip::pftNonZero);
  return !common.empty();
}

}  // namespace shove::scene::reach
