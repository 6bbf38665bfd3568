#pragma once

#include <vector>

#include "solver/active_set.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// True if any body of the island turns, any pair of it rubs, or a link shares it with other rows.
[[nodiscard]] bool is_coupled(const Problem& problem);

/// Solves an island's moves, turns and friction together, to first order. Its result is a proposal:
/// the usual stages then start from it with the turns made, so walls hold as they do elsewhere.
class CoupledSolver {
 public:
  void solve(const Problem& problem, const Frame& frame);
  /// Sets each stride's turn to `share` of the proposal, redraws the rows for that, and lets the
  /// proposed moves stand in for the movers' own. Bodies that cannot be moved join the walls.
  void make_turns(Problem& problem, Frame& frame, float share);
  void restore_own_moves(Problem& problem) const;
  /// True if the turns and moves leave nothing deeper than it started, or than a touch.
  [[nodiscard]] bool fits(const Problem& problem, bool walls_only) const;
  /// Adds the proposal's loads to the rows, and gives hinged bodies their swings as moves.
  void finish(Problem& problem, const Frame& frame) const;

 private:
  /// Friction at one contact point: it sticks, or slips under a fixed force.
  struct Rub {
    std::uint32_t contact = 0;  ///< Its constraint along the normal.
    double coefficient = 0;
    ActiveSet::Constraint tangent;
    double slip = 0;  ///< The sign of the force while it slips, or 0 while it sticks.
    double bound = 0;
  };

  /// A mover before this stage.
  struct Original {
    Vec2 own{0, 0};
    float own_turn = 0;
    bool anchored = false;  ///< Hinged, or an infinite mass that only spins.
    Vec2 centre{0, 0};      ///< Of its turns, relative to its position.
  };

  void add_unknowns(const Problem& problem, const Frame& frame);
  void add_contacts(const Problem& problem, std::uint32_t index);
  void add_turn_limits(const Problem& problem);
  void stiffen_links(const Problem& problem);
  void solve_friction();
  void apply_friction(std::size_t contacts);
  [[nodiscard]] float proposed_turn(const Problem& problem, std::uint32_t mover) const;
  void redraw(const Problem& problem, const Frame& frame, Row& row) const;
  void log_proposal(const Problem& problem, const Frame& frame) const;

  ActiveSet set_;
  double stiffest_ = 1;
  std::vector<ActiveSet::Unknown> unforced_;
  std::vector<Original> originals_;
  std::vector<Row> rows_;  ///< As drawn before any turn, with the proposal's loads.
  std::vector<std::uint32_t> row_of_constraint_;
  std::vector<Rub> rubs_;
};

}  // namespace shove::detail
