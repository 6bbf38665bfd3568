#include <doctest/doctest.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include "bench/shove_engine.hpp"

namespace shove::test {
namespace {

/// Stops the program's one other thread while it lives, as a busy system might. It lets go after a
/// minute, so that a test fails instead of hanging.
class OtherThreadHeld {
 public:
  OtherThreadHeld() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    std::signal(SIGUSR1, hold);
    kill(getpid(), SIGUSR1);
    while (!holds) std::this_thread::yield();
  }
  OtherThreadHeld(const OtherThreadHeld&) = delete;
  OtherThreadHeld& operator=(const OtherThreadHeld&) = delete;
  ~OtherThreadHeld() {
    holds = false;
    pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
  }

  static inline std::atomic<bool> holds = false;

 private:
  static void hold(int /*signal*/) {
    holds = true;
    for (int i = 0; i < 6000 && holds; ++i) poll(nullptr, 0, 10);
    holds = false;
  }

  sigset_t signals_{};
};

TEST_CASE("the game's own threads give the same bits as the built-in ones") {
  const bench::Workload workload = bench::make_workload("dungeon", 4000);
  bench::ShoveEngine alone(workload, {});
  bench::ShoveEngine lent(workload, {.threads = 3});
  int most_jobs = 0;
  lent.world.set_job_runner([&](int count, const std::function<void(int)>& job) {
    most_jobs = std::max(most_jobs, count);
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int i = count - 1; i >= 0; --i) threads.emplace_back(job, i);
  });
  for (int step = 0; step < 60; ++step) {
    if (step == 40) lent.world.set_job_runner({});
    alone.step();
    lent.step();
    REQUIRE_EQ(lent.world.hash(), alone.world.hash());
    REQUIRE(std::ranges::equal(lent.world.events(), alone.world.events()));
  }
  CHECK_EQ(most_jobs, 3);
}

TEST_CASE("a step does not wait for a thread that the system holds up") {
  const bench::Workload workload = bench::make_workload("horde", 2000);
  bench::ShoveEngine alone(workload, {});
  bench::ShoveEngine shared(workload, {.threads = 2});
  const auto step_both = [&] {
    alone.step();
    shared.step();
    REQUIRE_EQ(shared.world.hash(), alone.world.hash());
  };
  step_both();
  {
    const OtherThreadHeld other;
    step_both();
    CHECK(OtherThreadHeld::holds);
  }
  step_both();
}

}  // namespace
}  // namespace shove::test
