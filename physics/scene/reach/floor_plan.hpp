#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <clipper.hpp>
#include <shove/scene/check.hpp>

#include "reach/level.hpp"

namespace shove::scene::reach {

/// A connected piece of free floor within one cell.
struct Patch {
  ClipperLib::Paths loops;  ///< Its outline, and then its holes. It is on the left of each.
  Rect box;
  Rect cell;
  double area = 0;
  double wall_length = 0;  ///< Of the edges that obstacles give it.
  bool outside = false;    ///< It touches the frame.
};

/// Where two patches meet.
struct Link {
  static constexpr std::uint32_t seam = UINT32_MAX;

  std::uint32_t left = 0;
  std::uint32_t right = 0;
  std::uint32_t cut =
      seam;  ///< The index of the cut between them, unless it is only a cell's side.
  double length = 0;
};

/// What the obstacles leave of a frame, as a graph. Clipper's time grows faster than its input, so
/// each cell of a k-d tree is clipped by itself.
class FloorPlan {
 public:
  /// The first `one_way_count` cuts are crossed only from left to right. If stopped, it is empty.
  FloorPlan(const Level& level, std::span<const Obstacle> obstacles, std::span<const Cut> cuts,
            std::size_t one_way_count, const Rect& frame, const Progress& progress);

  /// The patch that holds the point, or else the nearest. None if there is no floor.
  [[nodiscard]] std::optional<std::uint32_t> patch_near(Point point) const;
  /// The patches that can be reached from these, or `backwards` those from which these can be,
  /// without entering one that is not `allowed`. With no such function, all are.
  [[nodiscard]] std::vector<bool> flood(
      std::vector<std::uint32_t> from, bool backwards = false,
      const std::function<bool(std::uint32_t)>& allowed = {}) const;
  /// The indices of a patch's links.
  [[nodiscard]] const std::vector<std::uint32_t>& links_of(std::uint32_t patch) const {
    return links_of_[patch];
  }
  /// Its edges, but for those on the sides between cells.
  void for_each_edge(const Patch& patch, const std::function<void(Point, Point)>& visit) const;

  std::vector<Patch> patches;
  std::vector<Link> links;

 private:
  std::vector<std::vector<std::uint32_t>> links_of_;
  std::size_t one_way_count_;
  Rect frame_;
};

/// 0 inside.
[[nodiscard]] double distance_to(const Patch& patch, Point point);
/// `corners` are those of a convex polygon.
[[nodiscard]] bool overlaps(const Patch& patch, const std::vector<Point>& corners);

}  // namespace shove::scene::reach
