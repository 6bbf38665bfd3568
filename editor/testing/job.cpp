#include "testing/job.hpp"

#include <atomic>
#include <exception>
#include <utility>

#include "platform/host.hpp"

namespace shove::editor {

struct Job::Run {
  std::atomic<float> progress = 0;
  std::atomic<bool> wanted = true;
  std::atomic<bool> dropped = false;
  std::atomic<bool> over = false;
  Delivery delivery;
};

Job::Job() = default;
Job::~Job() { cancel(); }

void Job::start(Work work) {
  cancel();
  auto next = std::make_shared<Run>();
  background_ = platform::start_in_background([run = next, work = std::move(work)] {
    if (run->dropped) return;
    try {
      run->delivery = work([&](float done) {
        run->progress = done;
        platform::share_thread();
        return run->wanted.load();
      });
    } catch (...) {
      run->delivery = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    run->over = true;
  });
  run_ = std::move(next);
}

void Job::cancel() {
  if (!run_) return;
  hurry();
  run_->dropped = true;
  background_.reset();
  run_.reset();
}

void Job::hurry() {
  if (run_) run_->wanted = false;
}

void Job::poll() {
  if (!run_ || !run_->over) return;
  const Delivery delivery = std::move(run_->delivery);
  cancel();
  delivery();
}

float Job::progress() const { return run_ ? run_->progress.load() : 1; }

}  // namespace shove::editor
