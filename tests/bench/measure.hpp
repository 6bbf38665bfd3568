#pragma once

#include <memory>
#include <span>
#include <vector>

#include <shove/world.hpp>

#include "bench/workload.hpp"

namespace shove::bench {

struct Result {
  double ms_per_step = 0;
  double p99_ms = 0;
  double slowest_ms = 0;
  // Overlaps are fractions of the smaller movable body's width.
  double max_overlap = 0;
  double mean_overlap = 0;  ///< Over the pairs that overlap.
  double max_wall_overlap = 0;
  /// If the workload settles: the mean change in a body's move from one step to the next, over the
  /// last 120 steps, as a fraction of a walker's move.
  double shake = 0;
  int through = 0;  ///< Bodies past the workload's finish line.
};

/// An engine that holds the workload's bodies.
struct Trial {
  const Workload& workload;
  std::unique_ptr<Engine> engine;
};

/// Runs each trial, and measures overlap from its poses. They take turns of 150
/// steps, so that a busy spell of the machine slows them alike.
[[nodiscard]] std::vector<Result> measure(std::span<const Trial> trials, int steps);

struct RayResult {
  double per_second = 0;
  double share_that_hit = 0;
};

/// First hits of the same rays for every engine, each starting beside a random body.
[[nodiscard]] RayResult measure_rays(const Workload& workload, const Engine& engine, float length);

struct SnapshotResult {
  double save_ms = 0;
  double restore_ms = 0;
  std::size_t bytes_per_body = 0;
};

[[nodiscard]] SnapshotResult measure_snapshot(World& world);

/// What the process holds on the heap, or 0 where the C library does not say.
[[nodiscard]] std::size_t heap_bytes();

}  // namespace shove::bench
