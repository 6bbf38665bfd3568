#include "reach/throats.hpp"

#include <numbers>

#include "system/parallel.hpp"

namespace shove::scene::reach {
namespace {

/// A third obstacle that is no nearer than this does not count, as one that goes on from a wall's
/// end.
constexpr double clearance_slack = 8;
constexpr double angle_between_looks = std::numbers::pi / 4;
/// Each try takes a disk most of the way to the size at which it only touches.
constexpr int shrinking_tries = 3;
constexpr std::size_t obstacles_in_job = 256;

class ThroatFinder {
 public:
  ThroatFinder(const std::vector<Obstacle>& obstacles, double width)
      : obstacles_(obstacles), tree_(obstacles), width_(width) {
    Rect all;
    for (const Obstacle& obstacle : obstacles) all = all.with(obstacle.box);
    largest_ = glm::distance(all.min, all.max);
  }

  /// Adds the obstacles that come within `margin`, and with `facing` those across any open floor.
  void add_neighbours(std::uint32_t own, double margin, bool facing,
                      std::vector<std::uint32_t>& found) const {
    const Obstacle& obstacle = obstacles_[own];
    tree_.within(obstacle.box.grown(margin), [&](std::uint32_t other) { found.push_back(other); });
    for (std::size_t corner = 0; facing && corner < obstacle.core.size(); ++corner) {
      for (const Point way : normals_at(obstacle, corner, angle_between_looks))
        found.push_back(facing_from(
            own, obstacle.core[corner] + way * (obstacle.radius + clearance_slack), way));
    }
  }

  void add_throats(std::uint32_t a, std::uint32_t b, double least, double most,
                   std::vector<Throat>& found) const {
    const std::optional<Narrows> narrows = narrows_between(obstacles_[a], obstacles_[b]);
    if (!narrows || narrows->gap < least || narrows->gap > most) return;
    const auto offer = [&](Point point) {
      if (!is_clear(point, narrows->gap / 2, a, b)) return;
      found.push_back({point, *narrows,
                       point - narrows->normal * (narrows->gap / 2 + obstacles_[a].radius),
                       point + narrows->normal * (narrows->gap / 2 + obstacles_[b].radius)});
    };
    const Point stretch = narrows->last - narrows->first;
    const double length = glm::length(stretch);
    if (length <= 3 * width_) return offer(narrows->first + stretch / 2.0);
    offer(narrows->first + stretch * (width_ / length));
    offer(narrows->last - stretch * (width_ / length));
  }

 private:
  /// What a disk meets first as it grows from `start` along `way`: a neighbour in the Voronoi
  /// diagram. `own` if there is none.
  [[nodiscard]] std::uint32_t facing_from(std::uint32_t own, Point start, Point way) const {
    std::uint32_t met = own;
    double radius = largest_;
    const auto is_in_disk = [&](const Rect& box) {
      return box.distance_squared(start + way * radius) < radius * radius;
    };
    tree_.search(start, is_in_disk, [&](std::uint32_t other) {
      const Obstacle& obstacle = obstacles_[other];
      for (int attempt = 0; other != own && attempt < shrinking_tries && radius > 0; ++attempt) {
        const Point centre = start + way * radius;
        const Point nearest = nearest_in_core(obstacle, centre);
        const double apart = glm::distance(nearest, centre);
        if (apart - obstacle.radius > radius - 1) return;
        met = other;
        // The disk that touches the circle about that point of the core, or about the nearest.
        const Point offset = (apart == 0 ? nearest_in_core(obstacle, start) : nearest) - start;
        const double excess = glm::dot(offset, offset) - obstacle.radius * obstacle.radius;
        const double ahead = glm::dot(offset, way) + obstacle.radius;
        radius = excess <= 0 ? 0 : ahead > 0 ? std::min(excess / (2 * ahead), radius) : radius / 2;
      }
    });
    return met;
  }

  [[nodiscard]] bool is_clear(Point point, double radius, std::uint32_t a, std::uint32_t b) const {
    bool clear = true;
    const double reach = std::max(radius - clearance_slack, 0.0);
    tree_.search(
        point,
        [&](const Rect& box) { return clear && box.distance_squared(point) <= reach * reach; },
        [&](std::uint32_t other) {
          if (other == a || other == b) return;
          const double apart = glm::distance(nearest_in_core(obstacles_[other], point), point);
          clear = apart > 0 && apart - obstacles_[other].radius >= radius - clearance_slack;
        });
    return clear;
  }

  const std::vector<Obstacle>& obstacles_;
  BoxTree tree_;
  double width_;
  double largest_ = 0;
};

}  // namespace

std::vector<Throat> find_throats(const std::vector<Obstacle>& obstacles, double width, double least,
                                 double most, const Progress& progress) {
  const ThroatFinder finder(obstacles, width);
  const std::size_t jobs = (obstacles.size() + obstacles_in_job - 1) / obstacles_in_job;
  const auto for_each_obstacle = [&](const auto& visit) {
    return run_on_all_cores(
        jobs,
        [&](std::size_t job, const std::function<bool()>& /*go_on*/) {
          const std::size_t end = std::min(obstacles.size(), (job + 1) * obstacles_in_job);
          for (std::size_t own = job * obstacles_in_job; own < end; ++own)
            visit(static_cast<std::uint32_t>(own), job);
        },
        progress);
  };
  std::vector<std::vector<std::uint32_t>> neighbours(obstacles.size());
  for_each_obstacle([&](std::uint32_t own, std::size_t /*job*/) {
    std::vector<std::uint32_t>& found = neighbours[own];
    finder.add_neighbours(own, most == endless ? width / 2 : most, most == endless, found);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
  });
  std::vector<std::vector<Throat>> of_job(jobs);
  for_each_obstacle([&](std::uint32_t own, std::size_t job) {
    for (const std::uint32_t other : neighbours[own]) {
      if (other > own || !std::ranges::binary_search(neighbours[other], own))
        finder.add_throats(own, other, least, most, of_job[job]);
    }
  });
  std::vector<Throat> throats;
  for (const std::vector<Throat>& some : of_job)
    throats.insert(throats.end(), some.begin(), some.end());
  return throats;
}

}  // namespace shove::scene::reach
