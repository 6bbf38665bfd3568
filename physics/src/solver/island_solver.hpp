#pragma once

#include <vector>

#include "solver/census.hpp"
#include "solver/coupled.hpp"
#include "solver/crowd.hpp"
#include "solver/crush.hpp"
#include "solver/curbs.hpp"
#include "solver/jam.hpp"
#include "solver/passes.hpp"
#include "solver/rows.hpp"
#include "solver/seams.hpp"

namespace shove::detail {

/// The robust solver, for one island at a time. docs/collision.md explains its stages.
///
/// Sleeping bodies count as walls, and no move leaves its reach, so the result is always safe.
/// Where either restriction bit, the solver asks for it to be lifted, and the island is solved
/// again.
class IslandSolver {
 public:
  /// `drawn` has a row for each of the batch's pairs, and is left with the pair's push.
  void solve(const State& state, Frame& frame, const Batch& batch, std::span<Row> drawn, int round,
             PushLog* log);
  /// For the batch just solved, once its notable pairs are listed.
  void ask_to_wake(const Frame& frame, const Batch& batch, std::span<const Row> drawn);

  std::vector<Request> requests;
  std::vector<Pin> pins;

 private:
  enum class Outcome : std::uint8_t { untouched, pair, together, crowd };

  void solve_island(Frame& frame, std::uint32_t island, std::span<Row> drawn);
  /// The way of most islands: few rows push, nothing is fast, and no limit bites.
  bool solve_calm(const RowCensus& census, std::uint32_t island);
  [[nodiscard]] bool ask_about_burials(const Frame& frame);
  bool push_lone_pair(Row& row);
  Outcome solve_rows(bool may_redraw);
  Outcome solve_together(bool may_redraw);
  Outcome solve_plain();
  Outcome solve_coupled(Frame& frame);
  void finish_moves(Outcome outcome);
  /// Null from this round on.
  [[nodiscard]] std::vector<Request>* requests_until(int round);

  Problem problem_;
  int round_ = 0;
  bool general_ = false;  ///< The kernels could not draw all of the island's rows.
  std::vector<Row> general_rows_;
  Buffer<std::uint32_t> order_;
  Seams seams_;
  Passes passes_;
  JamSolver jam_;
  CoupledSolver coupled_;
  CrowdSolver crowd_;
  Curbs curbs_;
  CrushFinder crush_;
};

}  // namespace shove::detail
