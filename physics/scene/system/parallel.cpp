#include "system/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

namespace shove::scene {

bool run_on_all_cores(std::size_t count, const IndexedJob& job,
                      const std::function<bool(float)>& progress) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> wanted = true;
  const std::function<bool()> listen = [&] { return wanted.load(); };
  const std::function<bool()> report = [&] {
    if (wanted && progress && !progress(static_cast<float>(done) / static_cast<float>(count)))
      wanted = false;
    return wanted.load();
  };
  const auto work = [&](const std::function<bool()>& go_on) {
    try {
      for (std::size_t index = next++; index < count && go_on(); index = next++, ++done)
        job(index, go_on);
    } catch (...) {
      wanted = false;
      throw;
    }
  };
  // Helpers could otherwise do all the jobs before anyone is asked.
  if (!report()) return false;
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), count))
    helpers.push_back(std::async(std::launch::async, work, std::cref(listen)));
  work(report);
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) report();
    helper.get();
  }
  return wanted;
}

}  // namespace shove::scene
