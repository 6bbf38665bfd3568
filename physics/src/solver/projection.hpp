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
  /// These two cut moves short until the constraints hold.
  void keep_apart(Problem& problem, std::span<const std::uint32_t> constraints);
  void keep_all_apart(Problem& problem);
  /// Last of all: cuts those bodies' moves, as far as that leaves them out of others' way.
  void slow_down(Problem& problem, std::span<const SlowedBody> slowed);

 private:
  struct Retreat {
    float fraction = 1;  ///< Of its proposed move and turn.
    int cuts = 0;
  };

  void begin(const Problem& problem, std::span<const std::uint32_t> constraints);
  void begin_with_all(const Problem& problem);
  void cut(Problem& problem, std::uint32_t body, float fraction);
  void fit_swept_box(Problem& problem, std::uint32_t index);
  /// Cuts moves until the constraints hold. They must be those that `begin` was given.
  void retreat(Problem& problem, std::span<const std::uint32_t> constraints);

  ConstraintGraph graph_;
  Buffer<std::uint32_t> chosen_;      ///< Constraints.
  std::vector<Retreat> retreats_;     ///< By body.
  std::vector<BodyMotion> unslowed_;  ///< By body.
  std::vector<std::uint32_t> queue_;  ///< Constraints to check.
};

}  // namespace shove::detail
