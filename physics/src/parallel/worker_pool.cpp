#include "parallel/worker_pool.hpp"

#include <chrono>
#include <system_error>
#include <utility>

namespace shove::detail {
namespace {

/// The parallel parts of a step follow each other sooner than a sleeping thread wakes.
constexpr std::chrono::microseconds patience{500};
constexpr std::uint32_t gate_open = 1U << 31U;

std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (value == old && std::chrono::steady_clock::now() < end) std::this_thread::yield();
  value.wait(old);
  return value;
}

}  // namespace

void WorkerPool::set_workers(std::size_t workers) {
  if (workers == workers_) return;
  end_threads();
  workers_ = workers;
}

void WorkerPool::set_runner(JobRunner runner) {
  end_threads();
  runner_ = std::move(runner);
}

void WorkerPool::start_threads() {
  threads_.reserve(workers_);
  for (std::size_t worker = 1; worker < workers_; ++worker) {
    try {
      threads_.emplace_back([this, worker, seen = batch_.load()] { serve(worker, seen); });
    } catch (const std::system_error&) {
      break;  // Fewer threads give the same results.
    }
  }
}

void WorkerPool::end_threads() {
  ending_ = true;
  ++batch_;
  batch_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
  ending_ = false;
}

void WorkerPool::take_tasks(std::size_t worker) {
  try {
    // Neighbouring tasks use neighbouring memory, so they go together, in ever shorter runs.
    for (std::size_t first = next_; first < count_;) {
      const std::size_t end = first + 1 + (count_ - first) / (3 * workers_);
      if (!next_.compare_exchange_weak(first, end)) continue;
      for (; first < end; ++first) call_(context_, first, worker);
    }
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    failure_ = std::current_exception();
  }
}

bool WorkerPool::pass_gate() {
  for (std::uint32_t gate = gate_; (gate & gate_open) != 0;) {
    if (gate_.compare_exchange_weak(gate, gate + 1)) return true;
  }
  return false;
}

void WorkerPool::serve(std::size_t worker, std::uint32_t seen) {
  for (;;) {
    seen = await_change(batch_, seen);
    if (ending_) return;
    if (!pass_gate()) continue;
    take_tasks(worker);
    if (--gate_ == 0) gate_.notify_one();
  }
}

void WorkerPool::run_erased(std::size_t count, void* context, Call call) {
  count_ = count;
  context_ = context;
  call_ = call;
  next_ = 0;
  if (runner_) {
    runner_(static_cast<int>(std::min(workers_, count)), [this](int job) {
      if (job >= 0 && static_cast<std::size_t>(job) < workers_) take_tasks(job);
    });
    take_tasks(0);  // Whatever a runner left undone.
  } else {
    if (threads_.empty()) start_threads();
    gate_ = gate_open;
    ++batch_;
    batch_.notify_all();
    take_tasks(0);
    for (std::uint32_t busy = gate_ -= gate_open; busy != 0;) busy = await_change(gate_, busy);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace shove::detail
