#pragma once

#include "broad/pair_cache.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Marks the bodies that the frame's presses break, so that the rest of the step ignores them.
void find_breakages(const State& state, Frame& frame);

/// At the end of the step: reports and removes them.
void remove_broken(State& state, PairCache& cache, Frame& frame);

}  // namespace shove::detail
