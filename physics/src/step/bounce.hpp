#pragma once

#include "broad/pair_cache.hpp"
#include "solver/push_log.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Changes velocities for the step's pushes, once the bodies have their new positions.
void bounce_pairs(State& state, const Frame& frame);

/// Folds a fast bouncing body's path at each wall that it meets within the step, so that it loses
/// no distance. The solver takes the last leg, and any leg on which another body is in the way.
void ricochet(State& state, PairCache& cache, Frame& frame, AwakeBody& awake, Nearby& near,
              PushLog* log);

}  // namespace shove::detail
