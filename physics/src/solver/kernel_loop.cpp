#include "solver/kernel_loop.hpp"

#include <algorithm>

namespace shove::detail {

void KernelLoop::add_tasks(LaneRun run) {
  const std::uint32_t end = run.end;
  for (; run.first < end; run.first = run.end) {
    run.end = std::min(run.first + chunk_size, end);
    tasks_.push_back({run, task_items_});
    task_items_ += run.end - run.first;
  }
}

void KernelLoop::run_tasks(Buffer<Listed>& listed, auto run) {
  listed.resize(std::exchange(task_items_, 0));
  const auto run_task = [&](std::size_t index, std::size_t /*worker*/) {
    Task& task = tasks_[index];
    task.listed = run(task.lanes, &listed[task.first_listed]);
  };
  if (listed.size() > 2 * chunk_size) {
    pool_.run(tasks_.size(), run_task);
  } else {
    for (std::size_t index = 0; index < tasks_.size(); ++index) run_task(index, 0);
  }
  std::uint32_t total = 0;
  for (const Task& task : tasks_) {
    for (std::uint32_t i = 0; i < task.listed; ++i) listed[total++] = listed[task.first_listed + i];
  }
  listed.resize(total);
  tasks_.clear();
}

void KernelLoop::run(BodyKernel* Kernels::* kernel, std::uint32_t count, Buffer<Listed>& listed) {
  const KernelView view(state_, frame_);
  add_tasks({.end = count});
  run_tasks(listed,
            [&, run = kernels_for(state_.settings).*kernel](const LaneRun& range, Listed* list) {
              return run(view, range.first, range.end, list);
            });
}

void KernelLoop::run(LaneKernel* Kernels::* kernel, Buffer<Listed>& listed) {
  const KernelView view(state_, frame_);
  state_.table.for_each_run([&](const LaneRun& run) { add_tasks(run); });
  run_tasks(listed, [&](const LaneRun& lanes, Listed* list) {
    return (kernels_for(state_.settings, lanes).*kernel)(view, lanes, list);
  });
}

void KernelLoop::solve(SolveStage stage, Buffer<Listed>& listed) {
  const KernelView view(state_, frame_);

  listed.resize(2 * state_.table.size());
  std::uint32_t total = 0;
  state_.table.for_each_run([&](const LaneRun& run) {
    total += kernels_for(state_.settings, run).solve(view, run, stage, &listed[total]);
  });
  listed.resize(total);
}

std::uint32_t KernelLoop::run(BodyKernel* Kernels::* kernel, std::uint32_t index) {
  Listed listed;
  (scalar_kernels().*kernel)({state_, frame_}, index, index + 1, &listed);
  return listed.reasons;
}

std::uint32_t KernelLoop::run(LaneKernel* Kernels::* kernel, std::uint32_t id) {
  Listed listed;
  if (!state_.table[id].link)
    (scalar_kernels().*kernel)({state_, frame_}, state_.table.lane(id).run(), &listed);
  return listed.reasons;
}

void KernelLoop::solve(SolveStage stage, std::span<const std::uint32_t> ids) {
  const KernelView view(state_, frame_);
  std::array<Listed, 2> sleepers;
  for (const std::uint32_t id : ids) {
    if (!state_.table[id].link)
      scalar_kernels().solve(view, state_.table.lane(id).run(), stage, sleepers.data());
  }
}

}  // namespace shove::detail
