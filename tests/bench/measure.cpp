#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

#include <shove/geometry.hpp>

namespace shove::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// Uses a plain grid, so that it owes nothing to any engine's broad phase.
template <typename Visit>
void for_each_overlap(const Workload& workload, const Engine& engine, Visit visit) {
  using Cell = std::pair<int, int>;
  const auto cell_of = [](Vec2 point) {
    return Cell(static_cast<int>(std::floor(point.x / 4)),
                static_cast<int>(std::floor(point.y / 4)));
  };
  std::vector<Pose> poses;
  std::vector<Aabb> boxes;
  std::vector<std::pair<Cell, std::size_t>> entries;
  for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
    poses.push_back({engine.position(i), workload.bodies[i].angle});
    boxes.push_back(bounding_box(workload.bodies[i].shape, poses[i]));
    const Cell low = cell_of(boxes[i].min);
    const Cell high = cell_of(boxes[i].max);
    for (int x = low.first; x <= high.first; ++x) {
      for (int y = low.second; y <= high.second; ++y) entries.push_back({{x, y}, i});
    }
  }
  std::sort(entries.begin(), entries.end());
  for (auto first = entries.begin(); first != entries.end(); ++first) {
    for (auto next = first + 1; next != entries.end() && next->first == first->first; ++next) {
      const std::size_t a = first->second;
      const std::size_t b = next->second;
      const Vec2 corner{std::max(boxes[a].min.x, boxes[b].min.x),
                        std::max(boxes[a].min.y, boxes[b].min.y)};
      const int walls = static_cast<int>(workload.bodies[a].mass == infinite_mass) +
                        static_cast<int>(workload.bodies[b].mass == infinite_mass);
      if (walls == 2 || !overlaps(boxes[a], boxes[b]) || cell_of(corner) != first->first) continue;
      const float depth =
          separation(workload.bodies[a].shape, poses[a], workload.bodies[b].shape, poses[b])
              .depth();
      if (depth > 0) visit(depth, walls == 1);
    }
  }
}

}  // namespace

Result measure(const Workload& workload, Engine& engine, int steps) {
  auto drive = workload.drive;
  std::vector<double> times;
  Result result;
  double overlap_count = 0;
  for (int step = 0; step < steps; ++step) {
    const Clock::time_point start = Clock::now();
    drive(engine, step);
    engine.step();
    const std::chrono::duration<double, std::milli> time = Clock::now() - start;
    if (step >= untimed_steps) times.push_back(time.count());
    if ((step + 1) % 60 != 0) continue;
    for_each_overlap(workload, engine, [&](double depth, bool with_wall) {
      result.max_overlap = std::max(result.max_overlap, depth);
      if (with_wall) result.max_wall_overlap = std::max(result.max_wall_overlap, depth);
      result.mean_overlap += (depth - result.mean_overlap) / ++overlap_count;
    });
  }
  std::sort(times.begin(), times.end());
  result.ms_per_step = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  result.p99_ms = times[times.size() * 99 / 100];
  return result;
}

std::pair<double, double> measure_snapshot(World& world, Snapshot& snapshot) {
  constexpr int repeats = 100;
  std::chrono::duration<double, std::milli> saving{};
  std::chrono::duration<double, std::milli> restoring{};
  world.save(snapshot);
  for (int i = 0; i < repeats; ++i) {
    const Clock::time_point start = Clock::now();
    world.save(snapshot);
    saving += Clock::now() - start;
    world.step();
    const Clock::time_point stepped = Clock::now();
    world.restore(snapshot);
    restoring += Clock::now() - stepped;
  }
  return {saving.count() / repeats, restoring.count() / repeats};
}

}  // namespace shove::bench
