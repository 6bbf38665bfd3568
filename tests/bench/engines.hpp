#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/workload.hpp"

namespace shove::bench {

/// The strongest peer in this build comes first.
[[nodiscard]] std::vector<std::string> engine_names();

/// Chipmunk ignores `threads`. The workload must outlive the engine.
[[nodiscard]] std::unique_ptr<Engine> make_engine(const std::string& name, const Workload& workload,
                                                  int threads = 1);

}  // namespace shove::bench
