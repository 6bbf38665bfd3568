#include "step/worker_pool.hpp"

#include <system_error>
#include <utility>

namespace shove::detail {

WorkerPool::WorkerPool(std::size_t threads) {
  threads_.reserve(threads);
  for (std::size_t worker = 1; worker < threads; ++worker) {
    try {
      threads_.emplace_back([this, worker] { serve(worker); });
    } catch (const std::system_error&) {
      break;  // Fewer threads give the same results.
    }
  }
}

WorkerPool::~WorkerPool() {
  call_ = nullptr;
  ++batch_;
  batch_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::take_tasks(std::size_t worker) {
  try {
    for (std::size_t index = next_++; index < count_; index = next_++)
      call_(context_, index, worker);
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    failure_ = std::current_exception();
  }
}

void WorkerPool::serve(std::size_t worker) {
  for (std::uint32_t seen = 0;; ++seen) {
    batch_.wait(seen);
    if (call_ == nullptr) return;
    take_tasks(worker);
    if (--busy_ == 0) busy_.notify_one();
  }
}

void WorkerPool::run_erased(std::size_t count, void* context, Call call) {
  if (threads_.empty() || count < 2) {
    for (std::size_t index = 0; index < count; ++index) call(context, index, 0);
    return;
  }
  count_ = count;
  context_ = context;
  call_ = call;
  next_ = 0;
  busy_ = static_cast<std::uint32_t>(threads_.size());
  ++batch_;
  batch_.notify_all();
  take_tasks(0);
  for (std::uint32_t busy = busy_; busy != 0; busy = busy_) busy_.wait(busy);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace shove::detail
