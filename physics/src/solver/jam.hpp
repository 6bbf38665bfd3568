#pragma once

#include <vector>

#include "solver/active_set.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// The stages that solve rows together and exactly.
class JamSolver {
 public:
  /// Solves the whole island, starting from the rows' loads. False, with nothing changed, if too
  /// many rows push. `launch_limit` is the longest push that counts as giving way.
  bool solve(Problem& problem, float launch_limit);
  /// Moves each body that is still in a wall the shortest way out, and stops infinite masses at
  /// each other, whatever that does to other overlaps.
  void hold_walls(Problem& problem);

 private:
  using WallRow = std::pair<std::uint32_t, std::uint32_t>;  ///< A mover, and one of its rows.

  void add_constraint(const Row& row);
  void set_true_masses(const Problem& problem);
  void set_compliances(const Problem& problem, double stiffest);
  [[nodiscard]] bool gave_way(const Problem& problem, float launch_limit) const;
  bool stop_unstoppables(const Problem& problem);
  bool advance_unstoppables(const Problem& problem, Vec2 Mover::* aim, double inverse_mass);
  bool solve_and_note_loads();
  void polish(Problem& problem);
  void hold_one(Problem& problem, std::span<const WallRow> rows);
  void hold_unstoppables(Problem& problem);

  ActiveSet set_;
  std::vector<WallRow> wall_rows_;
  std::vector<std::uint32_t> unstoppables_;
  std::vector<double> stopping_loads_;
};

}  // namespace shove::detail
