#pragma once

#include <vector>

#include "solver/island.hpp"
#include "solver/precedence.hpp"
#include "solver/projection.hpp"
#include "solver/rails.hpp"

namespace shove::detail {

/// Solves one island exactly, from its predicted moves, and writes the result to its moves and
/// lanes.
///
/// No move leaves its swept box, so the result is always safe. Where that restriction bit, it asks
/// for a wider one, and the island is solved again.
class IslandSolver {
 public:
  IslandSolver(State& state, Frame& frame)
      : state_(state), frame_(frame), problem_{&state, &frame} {}

  /// The island must be in order. False, with nothing changed, if it is too dear. `requests` may be
  /// null. Unless it is the `last` solution, a link is only held to its tangent.
  bool solve(const Island& island, std::vector<Request>* requests, bool last);

 private:
  void load(const Island& island);
  /// The problem's present constraints.
  bool solve_constraints(std::vector<Request>* requests);
  bool solve_guarded(std::vector<Request>* requests);
  void store() const;

  State& state_;
  Frame& frame_;
  Problem problem_;
  Buffer<SolverBody> bodies_;
  Buffer<Constraint> constraints_;
  Buffer<std::uint32_t> body_of_;  ///< By slot.
  Buffer<SlowedBody> slowed_;
  Rails rails_;
  Precedence precedence_;
  DirectSolver direct_;
  Projection projection_;
};

}  // namespace shove::detail
