#pragma once

#include <vector>

#include "solver/constraint_graph.hpp"
#include "solver/direct.hpp"
#include "solver/relaxation.hpp"

namespace shove::detail {

/// The last stage of an island, on which the guarantees rest. Whatever the solvers proposed, it
/// leaves each move within its swept box, and each constraint that it is given no deeper than the
/// start or the tolerance. It always can, since standing still satisfies them all.
///
/// Where a swept box is too small and `requests` is not null, a larger one is asked for.
class Projection {
 public:
  /// After the direct solver: cuts moves short, for all the constraints.
  void after_exact(Problem& problem, DirectSolver::Result result, std::vector<Request>* requests);
  /// After the iterative one. `hard` lists the constraints with an end that yields to no push. Each
  /// body is first moved out of those by the shortest way, whatever that does to its neighbours.
  void after_approximate(Problem& problem, std::span<const std::uint32_t> hard,
                         DirectSolver& direct, std::vector<Request>* requests);
  /// After either: cuts those bodies' moves, and then others' until the constraints hold.
  void slow_down(Problem& problem, std::span<const std::uint32_t> constraints,
                 std::span<const SlowedBody> slowed);
  /// The index of each constraint.
  [[nodiscard]] std::span<const std::uint32_t> all_of(const Problem& problem);

 private:
  struct Retreat {
    float fraction = 1;  ///< Of its proposed move and turn.
    int cuts = 0;
  };

  void begin(const Problem& problem, std::span<const std::uint32_t> constraints);
  void cut(Problem& problem, std::uint32_t body, float fraction);
  void fit_swept_box(Problem& problem, std::uint32_t index);
  /// Cuts moves until the constraints hold. They must be those that `begin` was given.
  void retreat(Problem& problem, std::span<const std::uint32_t> constraints);

  ConstraintGraph graph_;
  Buffer<std::uint32_t> all_;
  std::vector<Retreat> retreats_;     ///< By body.
  std::vector<std::uint32_t> queue_;  ///< Constraints to check.
};

}  // namespace shove::detail
