#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "geometry/vector_math.hpp"
#include "storage/buffer.hpp"

namespace shove::detail {

/// Finds the moves nearest their targets, weighted by mass, that satisfy all rows.
///
/// It works on the impulses (the dual problem, by Lawson and Hanson's active-set method, with
/// bounds) and updates a factorisation as rows come and go. So it is exact at any mass ratio, where
/// passes of pushes need about as many passes as the ratio.
class ActiveSet {
 public:
  static constexpr double unbounded = std::numeric_limits<double>::max();

  struct Unknown {
    DVec2 target{0, 0};
    double target_turn = 0;  ///< Radians.
    double inverse_mass = 0;
    double inverse_inertia = 0;
    double place = 0;  ///< Along the island. Rows are factorised in its order, to keep them short.
    DVec2 move{0, 0};  ///< The result.
    double turn = 0;
  };

  /// residual = gap + normal . (b.move - a.move) + arm_b * b.turn - arm_a * a.turn
  ///            + compliance * impulse
  ///
  /// The residual is 0, or positive with the impulse at `low`, or negative with it at `high`.
  struct Row {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    DVec2 normal{1, 0};
    double arm_a = 0;
    double arm_b = 0;
    double gap = 0;
    double compliance = 0;  ///< Positive, so that redundant or conflicting ones have a solution.
    double tolerance = 0;
    double impulse = 0;  ///< A first guess, and the result.
    double low = 0;
    double high = unbounded;
    bool active = false;  ///< Its impulse is among those that are solved for.
  };

  Buffer<Unknown> unknowns;
  Buffer<Row> rows;
  /// Multiplications that it may still spend, roughly. The caller grants them.
  std::int64_t budget = 0;

  /// False if the budget runs out. Rows between two unknowns that nothing moves are ignored.
  bool solve();
  /// Solves again, sooner, after changes to nothing but gaps and bounds.
  bool resume();
  /// Makes a row's bounds that much either way. One that was at a bound stays at it.
  void set_bounds(std::uint32_t index, double bound);

  /// The residual, less its compliance.
  [[nodiscard]] double separation(const Row& row) const {
    const Unknown& a = unknowns[row.a];
    const Unknown& b = unknowns[row.b];
    return row.gap + dot(row.normal, b.move - a.move) + (row.arm_b * b.turn - row.arm_a * a.turn);
  }

 private:
  struct Pivot {
    std::uint32_t row = 0;
    std::uint32_t a = 0;  ///< `none` for an unknown that nothing moves.
    std::uint32_t b = 0;
    std::uint32_t first = 0;  ///< Its row of L is zero before this column.
    double diagonal = 0;
    double solution = 0;
  };

  /// The targets, pushed by the impulses that stand at a bound.
  struct Base {
    DVec2 move{0, 0};
    double turn = 0;
  };

  /// A row that is about to become active.
  struct Entrant {
    std::uint32_t row = 0;
    double need = 0;  ///< Positive.
  };

  [[nodiscard]] double* lower(std::size_t index) { return &lower_[index * (index + 1) / 2]; }
  [[nodiscard]] double response(const Row& p, const Row& q) const;
  void update_bases();
  /// Of more than `most` entrants, keeps only each unknown's neediest.
  void thin_out_entrants(std::size_t most);
  void activate_entrants();
  void activate(std::uint32_t index);
  void deactivate(std::size_t position, double bound);
  void solve_active();
  /// Moves the impulses towards the solution as far as their bounds allow. True if they got there.
  bool advance_impulses();
  void update_moves();
  /// Lists the entrants, and returns the dual energy, which each round raises.
  double find_entrants();

  Buffer<Base> bases_;
  bool stale_bases_ = true;
  Buffer<Pivot> pivots_;
  Buffer<Entrant> entrants_;
  Buffer<Entrant> neediest_;  ///< By unknown.
  Buffer<double> lower_;      ///< L of L D L^T, packed by rows.
  Buffer<double> scaled_;
  Buffer<double> gains_;
  Buffer<double> guesses_;  ///< By row.
};

}  // namespace shove::detail
