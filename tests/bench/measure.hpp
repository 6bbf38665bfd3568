#pragma once

#include <utility>

#include <shove/world.hpp>

#include "bench/workload.hpp"

namespace shove::bench {

struct Result {
  double ms_per_step = 0;
  double p99_ms = 0;
  double max_overlap = 0;
  double mean_overlap = 0;  ///< Over the pairs that overlap.
  double max_wall_overlap = 0;
};

inline constexpr int untimed_steps = 60;

/// Runs the workload, and measures overlap from the engine's positions every 60th step.
[[nodiscard]] Result measure(const Workload& workload, Engine& engine, int steps);

/// The milliseconds that it takes to save a world, and to restore it.
[[nodiscard]] std::pair<double, double> measure_snapshot(World& world, Snapshot& snapshot);

}  // namespace shove::bench
