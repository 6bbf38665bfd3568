#pragma once

#include <vector>

#include "solver/coupled.hpp"
#include "solver/crowd.hpp"
#include "solver/crush.hpp"
#include "solver/jam.hpp"
#include "solver/seams.hpp"

namespace shove::detail {

/// What an island needs before it can be solved properly.
struct Request {
  enum class Need : std::uint8_t { wake, slack, unbury };

  Need need = Need::wake;
  std::uint32_t slot = 0;
  float slack = 0;
};

/// The robust solver, for one island at a time. docs/collision.md explains its stages.
///
/// Sleeping bodies count as walls, and no move leaves its reach, so the result is always safe.
/// Where either restriction bit, the solver asks for it to be lifted, and the island is solved
/// again.
class IslandSolver {
 public:
  void solve(const State& state, Frame& frame, std::uint32_t island, int round, PushLog* log);

  std::vector<Request> requests;
  std::vector<Pin> pins;

 private:
  enum class Outcome : std::uint8_t { untouched, pair, together, crowd };

  [[nodiscard]] bool ask_about_burials(const Frame& frame);
  bool push_lone_pair(Row& row);
  Outcome solve_together(bool may_redraw);
  Outcome solve_plain(int round);
  Outcome solve_coupled(Frame& frame, int round);
  void finish_moves(Outcome outcome, int round);

  void push(Row& row, float load, int iteration);
  void log_push(const Row& row, float load, int iteration) const;
  template <bool Logged>
  float run_pass(int iteration);
  bool run_passes();
  [[nodiscard]] float launch_limit() const;
  [[nodiscard]] bool needs_limits() const;
  void ask_to_wake(const Row& row);
  void limit_together(bool may_ask);
  void limit_each(bool may_ask, float limit);

  Problem problem_;
  Seams seams_;
  JamSolver jam_;
  CoupledSolver coupled_;
  CrowdSolver crowd_;
  CrushFinder crush_;
};

}  // namespace shove::detail
