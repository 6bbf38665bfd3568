#pragma once

#include "broad/pair_cache.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Marks the bodies that the pushes of a solved island break, so that later rounds ignore them.
/// True if there were any.
bool find_breakages(const State& state, Frame& frame, std::uint32_t island);

/// At the end of the step: reports and removes them.
void remove_broken(State& state, PairCache& cache, Frame& frame);

}  // namespace shove::detail
