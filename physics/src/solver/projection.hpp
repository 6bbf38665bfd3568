#pragma once

#include <vector>

#include "solver/constraint_graph.hpp"
#include "solver/direct.hpp"
#include "solver/relaxation.hpp"

namespace shove::detail {

/// The last stage of an island, on which the guarantees rest. Whatever the direct solver proposed,
/// it leaves each move within its swept box, and each constraint no deeper than the start or the
/// tolerance. It always can, since standing still satisfies them all.
///
/// Where a swept box is too small and `requests` is not null, a larger one is asked for.
class Projection {
 public:
  void cut_short(Problem& problem, std::vector<Request>* requests);

  /// Last of all: cuts those bodies' moves, as far as that leaves them out of others' way.
  void slow_down(Problem& problem, std::span<const SlowedBody> slowed);

 private:
  struct Retreat {
    float fraction = 1;  ///< Of its proposed move and turn.
    int cuts = 0;
  };

  void begin(const Problem& problem, std::span<const std::uint32_t> constraints);
  void cut(Problem& problem, std::uint32_t body, float fraction);
  void fit_swept_box(Problem& problem, std::uint32_t index, std::vector<Request>* requests);

  ConstraintGraph graph_;
  Buffer<std::uint32_t> chosen_;      ///< Constraints.
  std::vector<Retreat> retreats_;     ///< By body.
  std::vector<BodyMotion> unslowed_;  ///< By body.
  std::vector<std::uint32_t> queue_;  ///< Constraints to check.
};

}  // namespace shove::detail
