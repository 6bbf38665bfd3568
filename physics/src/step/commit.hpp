#pragma once

#include "step/predict.hpp"

namespace shove::detail {

/// Moves and turns the awake bodies as solved, and gives them the velocities that the floor and
/// their ricochets left. `listed` gets those that may come to rest.
void commit_poses(State& state, Frame& frame, KernelLoop& loop, Buffer<Listed>& listed);

/// Last in a step, because it drops pairs that the step relies on. A body sleeps if it stands still
/// and nothing presses on it.
void put_resting_to_sleep(State& state, PairCache& cache, const Frame& frame,
                          std::span<const Listed> listed);

}  // namespace shove::detail
