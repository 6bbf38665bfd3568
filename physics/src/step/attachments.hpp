#pragma once

#include "broad/pair_cache.hpp"
#include "solver/push_log.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Where an attached sensor belongs, as its body stands.
[[nodiscard]] Pose seat_of(const State& state, const Attachment& attach);

/// After the solver: sends each attached sensor on its way to where its body will end.
void send_attached(State& state, PairCache& cache, Frame& frame, PushLog* log);

/// Once the poses are committed: takes out what rounding has left between each and its seat.
void seat_attached(State& state);

}  // namespace shove::detail
