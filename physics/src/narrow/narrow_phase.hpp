#pragma once

#include <span>

#include "simd/kernels.hpp"
#include "storage/frame.hpp"
#include "storage/row.hpp"

namespace shove::detail {

/// Measures the pairs of a batch, disks and boxes in vector lanes.
class NarrowPhase {
 public:
  /// Fills in each pair up to `moved`, and returns a row for each.
  std::span<Row> measure_before(State& state, Frame& frame, const Batch& batch);
  /// Fills in the rest from those rows, refreshes the contacts, and lists the notable pairs.
  void measure_after(State& state, Frame& frame, Batch& batch);

 private:
  PairRun run_of(State& state, Frame& frame, const Batch& batch);

  Buffer<Row> rows_;
  ContactRecord spare_;
};

}  // namespace shove::detail
