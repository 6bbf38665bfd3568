#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <shove/geometry.hpp>

#include "support/random.hpp"
#include "support/width.hpp"

namespace shove::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int shake_steps = 120;

float movable_width(const BodyDef& body) {
  return body.mass == infinite_mass ? max_magnitude : test::width_of(body.shape);
}

bool is_frame(const BodyDef& wall, const BodyDef& door) {
  return door.hinge && wall.mass == infinite_mass &&
         separation(wall.shape, wall.pose(), Disk{movable_width(door)}, {door.hinge->pivot})
                 .distance <= 0;
}

/// Uses a plain grid, so that it owes nothing to any engine's broad phase.
template <typename Visit>
void for_each_overlap(const Workload& workload, const std::vector<Pose>& poses, Visit visit) {
  using Cell = std::pair<int, int>;
  const auto cell_of = [](Vec2 point) {
    return Cell(static_cast<int>(std::floor(point.x / 4)),
                static_cast<int>(std::floor(point.y / 4)));
  };
  std::vector<Aabb> boxes;
  std::vector<std::pair<Cell, std::size_t>> entries;
  for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
    boxes.push_back(bounding_box(workload.bodies[i].shape, poses[i]));
    if (workload.bodies[i].sensor) continue;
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
      if (is_frame(workload.bodies[a], workload.bodies[b]) ||
          is_frame(workload.bodies[b], workload.bodies[a]))
        continue;
      const float depth =
          separation(workload.bodies[a].shape, poses[a], workload.bodies[b].shape, poses[b])
              .depth();
      if (depth <= 0) continue;
      visit(depth / std::min(movable_width(workload.bodies[a]), movable_width(workload.bodies[b])),
            walls == 1);
    }
  }
}

/// One engine's way through a workload.
class Run {
 public:
  Run(const Workload& workload, Engine& engine)
      : workload_(workload), engine_(engine), drive_(workload.drive) {}

  void step(int step, int steps_left) {
    const Clock::time_point start = Clock::now();
    drive_(engine_, step);
    engine_.step();
    const Milliseconds time = Clock::now() - start;
    if (step >= workload_.warm_up) times_.push_back(time.count());
    if (workload_.measured_every > 0 && (step + 1) % workload_.measured_every == 0) note_overlaps();
    if (workload_.settles && steps_left <= shake_steps + 2) note_shake();
  }

  void note_overlaps() {
    std::vector<Pose>& poses = noted_.emplace_back(workload_.bodies.size());
    for (std::size_t i = 0; i < poses.size(); ++i)
      poses[i] = {engine_.position(i), engine_.angle(i)};
  }

  void note_shake() {
    trails_.resize(workload_.bodies.size());
    for (std::size_t i = 0; i < trails_.size(); ++i) {
      if (workload_.bodies[i].mass == infinite_mass || workload_.bodies[i].sensor) continue;
      Trail& trail = trails_[i];
      const Vec2 move = engine_.position(i) - std::exchange(trail.position, engine_.position(i));
      const Vec2 change = (move - std::exchange(trail.move, move)) * steps_per_second;
      if (++trail.length > 2) {
        result_.shake +=
            (std::hypot(change.x, change.y) / walking_speed - result_.shake) / ++shake_count_;
      }
    }
  }

  Result finish() {
    for (std::size_t i = 0; workload_.finish_line && i < workload_.bodies.size(); ++i)
      result_.through += engine_.position(i).x > *workload_.finish_line ? 1 : 0;
    for (const std::vector<Pose>& poses : noted_) {
      for_each_overlap(workload_, poses, [&](double depth, bool with_wall) {
        result_.max_overlap = std::max(result_.max_overlap, depth);
        if (with_wall) result_.max_wall_overlap = std::max(result_.max_wall_overlap, depth);
        result_.mean_overlap += (depth - result_.mean_overlap) / ++overlap_count_;
      });
    }
    std::sort(times_.begin(), times_.end());
    result_.ms_per_step =
        std::reduce(times_.begin(), times_.end()) / static_cast<double>(times_.size());
    result_.p99_ms = times_[times_.size() * 99 / 100];
    result_.slowest_ms = times_.back();
    return result_;
  }

 private:
  struct Trail {
    Vec2 position{0, 0};
    Vec2 move{0, 0};
    int length = 0;
  };

  const Workload& workload_;
  Engine& engine_;
  std::function<void(Engine&, int)> drive_;
  std::vector<double> times_;
  std::vector<std::vector<Pose>> noted_;
  std::vector<Trail> trails_;
  Result result_;
  double overlap_count_ = 0;
  double shake_count_ = 0;
};

}  // namespace

std::vector<Result> measure(std::span<const Trial> trials, int steps) {
  constexpr int turn = 150;
  std::vector<Run> runs;
  for (const Trial& trial : trials) runs.emplace_back(trial.workload, *trial.engine);
  for (int first = 0; first < steps; first += turn) {
    for (Run& run : runs) {
      for (int step = first; step < std::min(first + turn, steps); ++step) {
        run.step(step, steps - step);
      }
    }
  }
  std::vector<Result> results(runs.size());
  std::ranges::transform(runs, results.begin(), &Run::finish);
  return results;
}

RayResult measure_rays(const Workload& workload, const Engine& engine, float length) {
  constexpr int count = 100000;
  test::Random random(2);
  std::vector<std::pair<Vec2, Vec2>> rays;
  while (rays.size() < count) {
    const BodyDef& body = workload.bodies[random.below(workload.bodies.size())];
    if (body.mass != infinite_mass)
      rays.emplace_back(body.position + Vec2(0.9F), random.heading(length));
  }
  double hits = 0;
  const Clock::time_point start = Clock::now();
  for (const auto& [from, move] : rays) hits += engine.casts_into_something(from, move) ? 1 : 0;
  return {count / std::chrono::duration<double>(Clock::now() - start).count(), hits / count};
}

SnapshotResult measure_snapshot(World& world) {
  constexpr int repeats = 100;
  Milliseconds saving{};
  Milliseconds restoring{};
  Snapshot snapshot;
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
  return {saving.count() / repeats, restoring.count() / repeats,
          snapshot.bytes() / world.body_count()};
}

std::size_t heap_bytes() {
#ifdef __GLIBC__
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

}  // namespace shove::bench
