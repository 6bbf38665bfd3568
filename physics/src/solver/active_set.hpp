#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vector_math.hpp"

namespace shove::detail {

/// Finds the moves nearest their targets, weighted by mass, that satisfy all constraints.
///
/// It works on the loads (the dual problem, by Lawson and Hanson's active-set method) with a
/// factorisation that is updated as constraints come and go. So it is exact at any mass ratio,
/// where passes of pushes need about as many passes as the ratio.
class ActiveSet {
 public:
  struct Unknown {
    DVec2 target{0, 0};
    double inverse_mass = 0;
    DVec2 move{0, 0};        ///< The result.
    double target_turn = 0;  ///< Radians.
    double inverse_inertia = 0;
    double turn = 0;
  };

  /// gap + normal . (b.move - a.move) + arm_b * b.turn - arm_a * a.turn + compliance * load >= 0
  struct Constraint {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    DVec2 normal{1, 0};
    double gap = 0;
    double compliance = 0;  ///< Positive, so that redundant or conflicting ones have a solution.
    double tolerance = 0;
    double load = 0;  ///< A first guess, and the result.
    double arm_a = 0;
    double arm_b = 0;
    bool active = false;
  };

  std::vector<Unknown> unknowns;
  std::vector<Constraint> constraints;

  /// False if that takes more active constraints than tolerances.hpp allows, or too long.
  /// Constraints between two unknowns without inverse mass are ignored.
  bool solve();
  /// Negative while the constraint is violated.
  [[nodiscard]] double room(const Constraint& constraint) const {
    const Unknown& a = unknowns[constraint.a];
    const Unknown& b = unknowns[constraint.b];
    return constraint.gap + dot(constraint.normal, b.move - a.move) +
           (constraint.arm_b * b.turn - constraint.arm_a * a.turn);
  }
  /// An approximation for what solve() cannot take: passes of pushes, one constraint at a time.
  void relax(int passes);

 private:
  struct Pivot {
    std::uint32_t constraint = 0;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::size_t first = 0;  ///< Its row of L is zero before this column.
    double diagonal = 0;
    double violation = 0;  ///< At the targets.
    double solution = 0;
  };

  /// A constraint that is about to become active.
  struct Entrant {
    std::uint32_t constraint = 0;
    double need = 0;  ///< Positive.
  };

  [[nodiscard]] double* row(std::size_t index) { return lower_.data() + index * (index + 1) / 2; }
  [[nodiscard]] std::size_t most_active() const;
  [[nodiscard]] bool can_move(const Constraint& constraint) const;
  [[nodiscard]] double coupling(const Constraint& p, const Constraint& q) const;
  /// Of more than `most` entrants, keeps only each unknown's neediest.
  void thin_out_entrants(std::size_t most);
  void activate_loaded();
  bool activate(std::uint32_t index);
  void deactivate(std::size_t position);
  void solve_active();
  /// Moves the loads towards the solution as far as they stay positive. True if they got there.
  bool advance_loads();
  void update_moves();

  std::vector<Pivot> pivots_;
  std::vector<Entrant> entrants_;
  std::vector<Entrant> neediest_;  ///< By unknown.
  std::vector<double> lower_;      ///< L of L D L^T, packed by rows.
  std::vector<double> scaled_;
  std::vector<double> gains_;
};

}  // namespace shove::detail
