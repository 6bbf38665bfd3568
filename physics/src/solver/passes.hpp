#pragma once

#include "simd/kernels.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// Projected Gauss-Seidel with true masses. Rows are taken in blocks that share no body, and each
/// body meets its rows in order, so the result is that of taking them one by one.
class Passes {
 public:
  /// Starts from the bodies' own moves. True if the pushes settled.
  bool solve(Problem& problem);

 private:
  void arrange(const Problem& problem);
  /// Copies the blocks' loads to the rows.
  void read_loads();
  void log_pushes(Problem& problem, int iteration);

  Buffer<std::uint32_t> mover_levels_;
  Buffer<std::uint32_t> row_levels_;
  Buffer<std::uint32_t> row_ranks_;
  Buffer<std::uint32_t> level_starts_;
  Buffer<Row*> lanes_;
  Row idle_row_;  ///< Fills up each level's last block.
  Buffer<RowBlock> blocks_;
  Buffer<PassMover> movers_;
};

}  // namespace shove::detail
