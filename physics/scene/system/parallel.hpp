#pragma once

#include <cstddef>
#include <functional>

namespace shove::scene {

/// One of many jobs. A long one calls its second argument now and then, and ends if that is false.
using IndexedJob = std::function<void(std::size_t, const std::function<bool()>&)>;

/// Runs the job for each index below `count`, on all cores. `progress`, which may be empty, is
/// called only on this thread. Returns false if it stopped them, and throws what a job throws.
bool run_on_all_cores(std::size_t count, const IndexedJob& job,
                      const std::function<bool(float)>& progress);

}  // namespace shove::scene
