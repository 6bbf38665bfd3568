#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include <shove/settings.hpp>

namespace shove::detail {

inline constexpr std::uint32_t chunk_size = 512;

[[nodiscard]] inline std::size_t chunk_count(std::size_t items) {
  return (items + chunk_size - 1) / chunk_size;
}

/// One thread's share of a loop.
struct Chunk {
  std::size_t index = 0;
  std::size_t worker = 0;
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  template <typename T>
  [[nodiscard]] std::span<T> of(std::span<T> items) const {
    return items.subspan(first, end - first);
  }
};

/// Runs numbered tasks on the calling thread and on its own, or on the game's.
class WorkerPool {
 public:
  WorkerPool() = default;
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { end_threads(); }

  void set_workers(std::size_t workers);
  [[nodiscard]] std::size_t workers() const { return workers_; }
  /// An empty one brings the pool's own threads back.
  void set_runner(JobRunner runner);

  /// Calls task(index, worker) for each index below `count`, and returns when all are done.
  template <typename Task>
  void run(std::size_t count, Task task) {
    if (workers_ == 1 || count < 2) {
      for (std::size_t index = 0; index < count; ++index) task(index, 0);
      return;
    }
    run_erased(count, &task, [](void* context, std::size_t index, std::size_t worker) {
      (*static_cast<Task*>(context))(index, worker);
    });
  }

  /// Calls task(chunk) for each chunk of a loop over `items`.
  template <typename Task>
  void run_chunks(std::uint32_t items, Task task) {
    run(chunk_count(items), [&](std::size_t index, std::size_t worker) {
      const auto first = static_cast<std::uint32_t>(index * chunk_size);
      task(Chunk{index, worker, first, std::min(first + chunk_size, items)});
    });
  }

 private:
  using Call = void (*)(void*, std::size_t, std::size_t);

  void start_threads();
  void end_threads();
  void run_erased(std::size_t count, void* context, Call call);
  void serve(std::size_t worker, std::uint32_t seen);
  bool pass_gate();
  void take_tasks(std::size_t worker);

  std::size_t workers_ = 1;
  JobRunner runner_;
  std::vector<std::thread> threads_;
  std::atomic<std::uint32_t> batch_ = 0;
  std::atomic<bool> ending_ = false;
  /// How many threads are taking tasks, and a bit that is set while more may begin to. A thread
  /// that the system holds up stays out, and so holds up no one else.
  std::atomic<std::uint32_t> gate_ = 0;
  alignas(64) std::atomic<std::size_t> next_ = 0;
  alignas(64) std::size_t count_ = 0;
  void* context_ = nullptr;
  Call call_ = nullptr;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace shove::detail
