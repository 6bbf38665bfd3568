#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace shove::detail {

/// Runs numbered tasks on the calling thread and on its own.
class WorkerPool {
 public:
  explicit WorkerPool(std::size_t threads);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  [[nodiscard]] std::size_t size() const { return threads_.size() + 1; }

  /// Calls task(index, worker) for each index below `count`, and returns when all are done.
  template <typename Task>
  void run(std::size_t count, Task& task) {
    run_erased(count, &task, [](void* context, std::size_t index, std::size_t worker) {
      (*static_cast<Task*>(context))(index, worker);
    });
  }

 private:
  using Call = void (*)(void*, std::size_t, std::size_t);

  void run_erased(std::size_t count, void* context, Call call);
  void serve(std::size_t worker);
  void take_tasks(std::size_t worker);

  std::vector<std::thread> threads_;
  std::atomic<std::uint32_t> batch_ = 0;
  std::atomic<std::uint32_t> busy_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::size_t count_ = 0;
  void* context_ = nullptr;
  Call call_ = nullptr;  ///< Null tells the threads to end.
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

}  // namespace shove::detail
