#pragma once

#include <span>
#include <vector>

#include "step/frame.hpp"

namespace shove::detail {

/// Measures the pairs of a run of islands, disks and boxes in vector lanes.
class NarrowPhase {
 public:
  /// Fills in each pair up to `start` and `moved`.
  void measure_before(const State& state, Frame& frame, std::span<const Island> islands);
  /// Fills in `end`, for the same islands.
  void measure_after(const State& state, Frame& frame, std::span<const Island> islands);

 private:
  void run(const State& state, GapLanes PairBlock::* moment);

  std::vector<PairBlock> blocks_;  ///< Round pairs fill the first half, and boxes the second.
  std::uint32_t round_count_ = 0;
  std::uint32_t box_count_ = 0;
};

}  // namespace shove::detail
