#pragma once

#include <cstdint>
#include <vector>

#include "broad/kept_pairs.hpp"
#include "solver/push_log.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Rule 7, for the step's pairs, once the bodies have their new positions.
void bounce_pairs(State& state, Frame& frame);

/// Folds a fast bouncing body's path at each wall that it meets within the step, so that it loses
/// no distance. The solver takes the last leg, and any leg on which another body is in the way.
void ricochet(State& state, KeptPairs& kept, Stride& stride, Nearby& near, PushLog* log);

}  // namespace shove::detail
