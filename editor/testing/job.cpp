#include "testing/job.hpp"

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

namespace shove::editor {

struct Job::Run {
  std::atomic<float> progress = 0;
  std::atomic<bool> wanted = true;
  std::atomic<bool> over = false;
  Delivery delivery;
  std::thread thread;
};

Job::Job() = default;
Job::~Job() { cancel(); }

void Job::start(Work work) {
  cancel();
  auto next = std::make_unique<Run>();
  next->thread = std::thread([&run = *next, work = std::move(work)] {
    try {
      run.delivery = work([&](float done) {
        run.progress = done;
        return run.wanted.load();
      });
    } catch (...) {
      run.delivery = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    run.over = true;
  });
  run_ = std::move(next);
}

void Job::cancel() {
  if (!run_) return;
  hurry();
  run_->thread.join();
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
