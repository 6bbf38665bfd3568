#pragma once

#include <span>
#include <vector>

#include "solver/active_set.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

/// Solves constraints together and exactly: the least mass-weighted change of moves and turns that
/// satisfies them all.
///
/// Friction and turns are not linear, so a few rounds follow the first solution. Each sets the
/// friction's bounds from the impulses, and takes what the turns really cost out of the gaps.
class DirectSolver {
 public:
  enum class Result : std::uint8_t {
    too_large,  ///< Its budget ran out. The moves are not to be used.
    solved,
    doubtful,  ///< Some constraint may still be violated.
  };

  /// From the moves that the bodies have.
  Result solve(Problem& problem);

 private:
  /// What a row stands for.
  struct Source {
    std::uint32_t constraint = none;  ///< `none` for a limit on a turn.
    std::uint32_t axis = 0;
  };

  /// What the weights of the unknowns stand for in one solution.
  enum class Masses : std::uint8_t {
    real,     ///< Drivers cannot be moved at all.
    stopping  ///< All else weighs next to nothing, to find how far the drivers get.
  };

  void add_unknowns(const Problem& problem);
  void add_rows(const Problem& problem, std::uint32_t index);
  void add_turn_limits(const Problem& problem);
  void set_masses(const Problem& problem, Masses masses);
  bool damp_turns(const Problem& problem, double margin);
  bool update_friction(const Problem& problem, int round);
  bool stiffen_links(const Problem& problem);
  bool tighten_gaps(Problem& problem);
  /// Solves, and then refines. Leaves the result in the problem's bodies.
  Result settle(Problem& problem, bool drivers_may_jam);
  void write_moves(Problem& problem) const;
  void write_impulses(Problem& problem) const;

  // In drivers.cpp.
  [[nodiscard]] bool drivers_got_through(const Problem& problem) const;
  void free_driver(const Problem& problem, std::uint32_t body, bool free);
  Result take_turns(Problem& problem);
  Result stop_drivers(Problem& problem);

  ActiveSet set_;
  Buffer<Source> sources_;  ///< By row.

  Buffer<ActiveSet::Unknown> aims_;  ///< Each unknown's targets, before anything changed them.

  std::vector<std::uint32_t> drivers_;  ///< Unknowns.
  Buffer<double> leverages_;            ///< By unknown: its loads times their arms.
  Buffer<double> stopping_impulses_;    ///< By row.
  Buffer<double> shortfalls_;           ///< By row.
  std::vector<ActiveSet::Unknown> stopped_;
  Masses masses_ = Masses::real;
  double heaviest_ = 1;       ///< The least inverse mass that is not 0.
  double most_friction_ = 0;  ///< No bound is larger.
  bool any_friction_ = false;
};

}  // namespace shove::detail
