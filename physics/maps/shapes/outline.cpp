#include "shapes/outline.hpp"

#include <algorithm>
#include <cmath>

#include <shove/geometry.hpp>

namespace shove::scene::maps {
namespace {

using shove::detail::cross;

/// Beyond this split_outline is slow, and mostly needs more parts than a compound may have.
constexpr std::size_t most_points_to_split = 128;

double area_of(const std::vector<Outline>& pieces) {
  double total = 0;
  for (const Outline& piece : pieces) {
    double twice = 0;
    for (std::size_t i = 2; i < piece.size(); ++i) {
      twice += cross(piece[i - 1] - piece[0], piece[i] - piece[0]);
    }
    total += std::abs(twice) / 2;
  }
  return total;
}

/// Not level; `top` has the smaller y.
struct SlopedEdge {
  DVec2 top;
  DVec2 bottom;

  [[nodiscard]] DVec2 at(double y) const {
    if (y == bottom.y) return bottom;
    return {top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y)), y};
  }
};

/// The heights of all corners and crossings. Between two of them, the edges keep their order.
std::vector<double> levels_of(const std::vector<SlopedEdge>& edges, Effort& effort,
                              const json::Value& source) {
  constexpr std::size_t crossing_cost = 100;
  effort.spend(edges.size() * edges.size() / 4, source);
  std::vector<double> levels;
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    levels.insert(levels.end(), {a->top.y, a->bottom.y});
    for (auto b = edges.begin(); b != a; ++b) {
      const double from = std::max(a->top.y, b->top.y);
      const double to = std::min(a->bottom.y, b->bottom.y);
      if (from >= to) continue;
      const double before = a->at(from).x - b->at(from).x;
      const double after = a->at(to).x - b->at(to).x;
      if (before * after >= 0) continue;
      effort.spend(crossing_cost, source);
      levels.push_back(from + (to - from) * (before / (before - after)));
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  return levels;
}

/// Cuts along level lines. A trapezoid goes on for as long as the same two edges bound it.
std::vector<Outline> trapezoids_of(const Outline& polygon, Effort& effort,
                                   const json::Value& source) {
  constexpr std::size_t span_cost = 20;
  constexpr std::size_t trapezoid_cost = 200;
  std::vector<SlopedEdge> edges;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const DVec2 a = polygon[i];
    const DVec2 b = polygon[(i + 1) % polygon.size()];
    if (a.y != b.y) edges.push_back(a.y < b.y ? SlopedEdge{a, b} : SlopedEdge{b, a});
  }
  const std::vector<double> levels = levels_of(edges, effort, source);
  std::vector<Outline> trapezoids;
  struct Open {
    std::size_t right_edge = 0;
    std::size_t next_level = 0;
    std::size_t trapezoid = 0;
  };
  std::vector<Open> by_left_edge(edges.size());
  std::vector<std::pair<double, std::size_t>> met;
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const double top = levels[level - 1];
    const double bottom = levels[level];
    met.clear();
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i].top.y > top || edges[i].bottom.y < bottom) continue;
      met.emplace_back(edges[i].at(top).x + edges[i].at(bottom).x, i);
    }
    effort.spend(edges.size() / 4 + span_cost * met.size(), source);
    std::ranges::sort(met);
    for (std::size_t i = 1; i < met.size(); i += 2) {
      const SlopedEdge& left = edges[met[i - 1].second];
      const SlopedEdge& right = edges[met[i].second];
      Open& open = by_left_edge[met[i - 1].second];
      if (open.next_level != level || open.right_edge != met[i].second) {
        effort.spend(trapezoid_cost, source);
        open = {met[i].second, level, trapezoids.size()};
        trapezoids.push_back({left.at(top), right.at(top), {}, {}});
      }
      trapezoids[open.trapezoid][2] = right.at(bottom);
      trapezoids[open.trapezoid][3] = left.at(bottom);
      ++open.next_level;
    }
  }
  return trapezoids;
}

/// Empty if the engine does not take the outline.
std::vector<Outline> split_by_engine(const Outline& polygon) {
  std::vector<Vec2> points;
  for (const DVec2 point : polygon) {
    if (points.empty() || Vec2(point) != points.back()) points.emplace_back(point);
  }
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  std::vector<Outline> pieces;
  try {
    for (const RoundedPolygon& piece : outline(split_outline(points), {})) {
      pieces.emplace_back(piece.points.begin(), piece.points.end());
    }
  } catch (const Error&) {
    return {};
  }
  return pieces;
}

}  // namespace

std::vector<Outline> convex_cover(const Outline& polygon, Effort& effort,
                                  const json::Value& source) {
  std::vector<Outline> trapezoids = trapezoids_of(polygon, effort, source);
  const std::size_t count = polygon.size();
  if (count > most_points_to_split || trapezoids.empty()) return trapezoids;
  effort.spend(500 + count * count * (8 + count / 8), source);
  // The engine's pieces are fewer and fatter, but wrong for an outline that crosses at a corner.
  std::vector<Outline> pieces = split_by_engine(polygon);
  const double area = area_of(trapezoids);
  return std::abs(area_of(pieces) - area) <= 1e-5 * area ? std::move(pieces)
                                                         : std::move(trapezoids);
}

}  // namespace shove::scene::maps
