#pragma once

#include <vector>

#include "solver/row_graph.hpp"

namespace shove::detail {

/// For jams too large to solve exactly: lets resistance pass from the walls back to a heavy pusher,
/// by giving equal weight to the bodies that a wall backs. Other chains keep their true masses.
class CrowdSolver {
 public:
  void solve(Problem& problem);

 private:
  void find_backed(const Problem& problem);

  RowGraph graph_;
  std::vector<Vec2> backing_;  ///< The direction from the wall to each mover; zero if not backed.
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> rows_;  ///< Between backed bodies, outward from the walls.
};

}  // namespace shove::detail
