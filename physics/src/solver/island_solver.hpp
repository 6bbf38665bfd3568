#pragma once

#include <optional>

#include <vector>

#include "solver/crush.hpp"
#include "solver/curbs.hpp"
#include "solver/iterative.hpp"
#include "solver/lines.hpp"
#include "solver/precedence.hpp"
#include "solver/projection.hpp"
#include "solver/seams.hpp"

namespace shove::detail {

/// The robust solver, for one island at a time: prepare, solve, project. It writes only to the
/// island's part of the frame. docs/collision.md explains each stage.
///
/// Sleeping bodies count as walls, and no move leaves its swept box, so the result is always safe.
/// Where either restriction bit, the solver asks for it to be lifted, and the island is solved
/// again in the next round.
class IslandSolver {
 public:
  struct Context {
    int round = 0;
    PushLog* log = nullptr;
    WorkerPool* pool = nullptr;  ///< Not null if an island may use all the threads.
  };

  /// The kernels must have prepared the batch's constraints.
  void solve(const State& state, Frame& frame, const Batch& batch, const Context& context);

  std::vector<Request> requests;
  std::vector<Pin> pins;
  std::vector<Relaxation> relaxed;

 private:
  void solve_island(Frame& frame, std::uint32_t island);
  /// False if there is nothing to solve, or nothing yet.
  bool prepare();
  bool ask_to_depenetrate();
  /// What the direct solver may spend on the island; 0 if it is plainly too large.
  [[nodiscard]] std::int64_t direct_budget() const;
  /// False, with the moves as predicted, if the island is too large for that.
  bool solve_exactly(std::uint32_t island);
  void solve_crowd(std::uint32_t island);
  void slow_flipping_bodies(std::uint32_t island);
  /// The problem's present constraints. `island` is `none` for a stage that is not the last.
  void solve_constraints(std::uint32_t island);
  void solve_guarded_bodies();
  void ask_to_wake(const Constraint& constraint, float widths);
  void store_turns(Frame& frame) const;

  Problem problem_;
  Context context_;
  bool any_nudged_ = false;  ///< Among the island's bodies.
  Buffer<std::uint32_t> order_;
  Buffer<std::uint32_t> hard_;
  Buffer<std::uint32_t> immovable_;
  Buffer<SlowedBody> slowed_;
  /// For the CrushFinder, as the last solution left it; none if nothing can be crushed.
  std::optional<float> least_crushing_share_;
  LineFinder lines_;
  Rails rails_;
  Precedence precedence_;
  Seams seams_;
  DirectSolver direct_;
  Curbs curbs_;
  IterativeSolver iterative_;
  Projection projection_;
  CrushFinder crush_;
};

}  // namespace shove::detail
