#pragma once

#include <span>
#include <vector>

#include "parallel/worker_pool.hpp"
#include "simd/kernels.hpp"

namespace shove::detail {

/// Runs kernels over the awake bodies, the watch list or the table, on all threads. It skips links.
class KernelLoop {
 public:
  KernelLoop(State& state, Frame& frame, WorkerPool& pool)
      : state_(state), frame_(frame), pool_(pool) {}

  // These three replace `listed`. Bodies and entries come in order; constraints in none that may
  // matter.
  void run(BodyKernel* Kernels::* kernel, std::uint32_t count, Buffer<Listed>& listed);
  void run(LaneKernel* Kernels::* kernel, Buffer<Listed>& listed);
  /// One colour after the other, on one thread: more would mostly hand bodies between their caches.
  void solve(SolveStage stage, Buffer<Listed>& listed);

  // The same for one awake body, or one constraint. They return its reasons.
  std::uint32_t run(BodyKernel* Kernels::* kernel, std::uint32_t index);
  std::uint32_t run(LaneKernel* Kernels::* kernel, std::uint32_t id);
  /// For some constraints, in order of colour.
  void solve(SolveStage stage, std::span<const std::uint32_t> ids);

 private:
  struct Task {
    LaneRun lanes;
    std::uint32_t first_listed = 0;
    std::uint32_t listed = 0;
  };

  /// Cuts a run into tasks, and appends them.
  void add_tasks(LaneRun run);
  /// Calls run(task, list) for each task, and joins what they list.
  void run_tasks(Buffer<Listed>& listed, auto run);

  State& state_;
  Frame& frame_;
  WorkerPool& pool_;
  std::vector<Task> tasks_;
  std::uint32_t task_items_ = 0;
};

}  // namespace shove::detail
