#pragma once

#include "simd/kernels.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// Projected Gauss-Seidel with true masses. Rows are taken in blocks that share no body, so the
/// result is that of taking them one by one, at any vector width.
class Passes {
 public:
  /// Starts from the bodies' own moves. True if the pushes settled.
  bool solve(Problem& problem);

 private:
  void arrange(const Problem& problem);
  /// With that share of the last step's loads. Returns what Kernels::start_passes does.
  float start(const Problem& problem, float share);
  /// Copies the blocks' loads to the rows.
  void read_loads();
  void log_pushes(Problem& problem, int iteration);

  Buffer<std::uint32_t> last_blocks_;  ///< By mover.
  Buffer<Row*> lanes_;
  Row idle_row_;  ///< Stands in the lanes that have nothing to do.
  Buffer<RowBlock> blocks_;
  Buffer<PassMover> movers_;
};

}  // namespace shove::detail
