#include "solver/coupled_block.hpp"

#include <algorithm>
#include <array>

#include "solver/block_solve.hpp"
#include "solver/couplings.hpp"

namespace shove::detail {
namespace {

class CoupledBlock {
 public:
  static constexpr std::size_t most_bodies = 24;
  static constexpr std::size_t most_constraints = 48;

  explicit CoupledBlock(Problem& problem) : problem_(problem) {}
  bool solve();

 private:
  static constexpr std::size_t most_rows = 24;
  static constexpr int most_guesses = 10;

  /// A move with a turn, or an impulse with a torque.
  struct Twist {
    DVec2 linear;
    double angular;
  };

  struct Member {
    double inverse_mass;
    double inverse_inertia;
    Twist motion;
  };

  struct Guess {
    std::array<bool, 2> pushes;  ///< At each point.
    int slide;                   ///< The sign of the friction while it slides; 0 while it sticks.
    float shift;                 ///< What the turns cost its gap beyond their first order.
    std::array<double, 3> impulses;

    [[nodiscard]] bool any() const { return pushes[0] || pushes[1]; }
  };

  /// One equation. Its impulse acts along `force`, which leans away from `along` where it slides.
  struct Row {
    std::uint32_t constraint;
    std::uint32_t axis;
    std::uint32_t a;
    std::uint32_t b;
    DVec2 along;
    double arm_a;
    double arm_b;
    DVec2 force;
    double torque_a;
    double torque_b;
  };

  [[nodiscard]] double opening(std::size_t index, std::size_t axis) const;
  [[nodiscard]] double separation(std::size_t index, std::size_t point) const {
    return problem_.constraints[index].gap + problem_.couplings[index].axes[point].gap -
           guesses_[index].shift + opening(index, point);
  }
  void begin();
  bool add_violated_points(std::size_t index);
  bool add_rows();
  bool find_impulses();
  bool find_impulses(auto count);
  bool correct_pushing();
  bool add_violated();
  bool damp_turns(double margin);
  bool take_turn_errors();
  void store_impulses() const;

  Problem& problem_;
  // All are written before they are read.
  std::array<Member, most_bodies> members_;
  std::array<Guess, most_constraints> guesses_;
  std::array<Row, most_rows> rows_;
  std::size_t row_count_ = 0;
  std::uint64_t pushing_ = 0;  ///< A bit for each constraint whose guess has any push.
  double compliance_ = 0;
  bool turns_ = false;
};

inline double CoupledBlock::opening(std::size_t index, std::size_t axis) const {
  const Constraint& constraint = problem_.constraints[index];
  const Coupling::Axis& terms = problem_.couplings[index].axes[axis];
  const Twist& a = members_[constraint.a].motion;
  const Twist& b = members_[constraint.b].motion;
  const DVec2 normal = constraint.normal;
  return dot(axis == Coupling::tangent ? perpendicular(normal) : normal, b.linear - a.linear) +
         (terms.arm_b * b.angular - terms.arm_a * a.angular);
}

inline bool CoupledBlock::add_violated_points(std::size_t index) {
  const Coupling& coupling = problem_.couplings[index];
  Guess& guess = guesses_[index];
  const bool fresh = !guess.any();
  double depth = 0;
  for (std::size_t point = 0; point < coupling.points; ++point) {
    const double left = guess.pushes[point] ? 0 : separation(index, point);
    if (left >= -tolerance::at_rest * problem_.constraints[index].slop) continue;
    guess.pushes[point] = true;
    depth = std::max(depth, -left);
  }
  if (fresh && depth > 0) {
    pushing_ |= std::uint64_t{1} << index;
    const double slip = opening(index, Coupling::tangent);
    guess.slide = std::abs(slip) < coupling.friction * depth ? 0 : slip > 0 ? -1 : 1;
  }
  return depth > 0;
}

inline void CoupledBlock::begin() {
  double heaviest = std::numeric_limits<double>::max();
  members_[0] = {};
  for (std::size_t i = 1; i < problem_.bodies.size(); ++i) {
    const SolverBody& body = problem_.bodies[i];
    members_[i] = {body.inverse_mass, problem_.rotors[i].inverse_inertia, {body.predicted, 0}};
    heaviest = std::min<double>(heaviest, problem_.stored(body.slot).inverse_mass);
    turns_ |= problem_.rotors[i].matters;
  }
  compliance_ = heaviest * tolerance::firm;
  for (std::size_t i = 0; i < problem_.constraints.size(); ++i) {
    const Constraint& constraint = problem_.constraints[i];
    Coupling& coupling = problem_.couplings[i];
    Guess& guess = guesses_[i] = {};
    coupling.points = 0;
    if (!constraint.has(Constraint::warm | Constraint::violated)) continue;
    prepare_coupling(problem_, i);
    if (constraint.impulse <= 0) {
      add_violated_points(i);
      continue;
    }
    const auto& [first, second, tangent] = coupling.axes;
    guess.pushes = {first.impulse > 0, second.impulse > 0};
    pushing_ |= static_cast<std::uint64_t>(guess.any()) << i;
    guess.impulses = {first.impulse, second.impulse, 0};
    if (std::abs(tangent.impulse) >= 0.999F * coupling.friction * (first.impulse + second.impulse))
      guess.slide = tangent.impulse > 0 ? 1 : -1;
  }
}

inline bool CoupledBlock::add_rows() {
  row_count_ = 0;
  for (std::uint64_t left = pushing_; left != 0; left &= left - 1) {
    const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
    const Guess& guess = guesses_[i];
    if (row_count_ + 3 > most_rows) return false;
    const Constraint& constraint = problem_.constraints[i];
    const Coupling& coupling = problem_.couplings[i];
    const Coupling::Axis& rub = coupling.axes[Coupling::tangent];
    const DVec2 normal = constraint.normal;
    const DVec2 tangent = perpendicular(normal);
    const double lean = guess.slide * double{coupling.friction};
    for (std::uint32_t point = 0; point < 2; ++point) {
      if (!guess.pushes[point]) continue;
      const Coupling::Axis& terms = coupling.axes[point];
      rows_[row_count_++] = {i,
                             point,
                             constraint.a,
                             constraint.b,
                             normal,
                             terms.arm_a,
                             terms.arm_b,
                             normal + tangent * lean,
                             terms.arm_a + rub.arm_a * lean,
                             terms.arm_b + rub.arm_b * lean};
    }
    if (guess.slide != 0 || coupling.friction == 0) continue;
    rows_[row_count_++] = {i,         Coupling::tangent, constraint.a, constraint.b, tangent,
                           rub.arm_a, rub.arm_b,         tangent,      rub.arm_a,    rub.arm_b};
  }
  return true;
}

/// By Gaussian elimination. False where friction makes a push close its own gap.
inline bool CoupledBlock::find_impulses(auto count) {
  std::array<Twist, most_bodies> responses;  // NOLINT: written, then read
  for (std::size_t i = 0; i < problem_.bodies.size(); ++i) {
    members_[i].motion = {problem_.bodies[i].predicted, 0};
    responses[i] = {};
  }
  std::array<std::array<double, most_rows>, most_rows> upper;  // NOLINT: likewise
  std::array<double, most_rows> values;                        // NOLINT: likewise
  for (std::size_t i = 0; i < count; ++i) {
    const Row& row = rows_[i];
    const Member& a = members_[row.a];
    const Member& b = members_[row.b];
    std::array<double, most_rows>& entries = upper[i];
    // Row i's response to a unit impulse on each body, so that the entries need no branches.
    responses[row.a] = {-row.along * a.inverse_mass, -row.arm_a * a.inverse_inertia};
    responses[row.b] = {row.along * b.inverse_mass, row.arm_b * b.inverse_inertia};
    for (std::size_t j = 0; j < count; ++j) {
      const Row& other = rows_[j];
      const Twist& at_a = responses[other.a];
      const Twist& at_b = responses[other.b];
      entries[j] = dot(other.force, at_b.linear - at_a.linear) +
                   (other.torque_b * at_b.angular - other.torque_a * at_a.angular);
    }
    responses[row.a] = responses[row.b] = {};
    const double rounding = 1e-11 * entries[i];
    entries[i] += compliance_;
    double value = row.axis == Coupling::tangent ? -opening(row.constraint, row.axis)
                                                 : -separation(row.constraint, row.axis);
    for (std::size_t k = 0; k < i; ++k) {
      const double factor = entries[k];
      if (count > 6 && factor == 0) continue;
      for (std::size_t j = k + 1; j < count; ++j) entries[j] -= factor * upper[k][j];
      value -= factor * values[k];
    }
    if (!(entries[i] > std::max(rounding, 0.0))) return false;
    const double scale = 1 / entries[i];
    for (std::size_t j = i + 1; j < count; ++j) entries[j] *= scale;
    values[i] = value * scale;
  }
  for (std::size_t i = count; i-- > 0;) {
    double impulse = values[i];
    for (std::size_t j = i + 1; j < count; ++j) impulse -= upper[i][j] * values[j];
    const Row& row = rows_[i];
    guesses_[row.constraint].impulses[row.axis] = values[i] = impulse;
    Member& a = members_[row.a];
    Member& b = members_[row.b];
    a.motion.linear -= row.force * (impulse * a.inverse_mass);
    a.motion.angular -= row.torque_a * impulse * a.inverse_inertia;
    b.motion.linear += row.force * (impulse * b.inverse_mass);
    b.motion.angular += row.torque_b * impulse * b.inverse_inertia;
  }
  return true;
}

inline bool CoupledBlock::find_impulses() {
  return with_small_constant(row_count_, [&](auto count) { return find_impulses(count); });
}

/// Drops the points that pull, lets go where friction cannot hold, and sticks where it would drive
/// the slip instead of braking it. True if anything changed.
inline bool CoupledBlock::correct_pushing() {
  bool changed = false;
  for (std::uint64_t left = pushing_; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    Guess& guess = guesses_[i];
    bool pulls = false;
    for (std::size_t point = 0; point < 2; ++point) {
      pulls |= guess.impulses[point] < 0;
      if (guess.impulses[point] >= 0) continue;
      guess.pushes[point] = false;
      guess.impulses[point] = 0;
    }
    changed |= pulls;
    pushing_ ^= static_cast<std::uint64_t>(!guess.any()) << i;
    const double friction = problem_.couplings[i].friction;
    if (friction == 0 || (pulls && guess.any())) continue;
    const double bound = friction * (guess.impulses[0] + guess.impulses[1]);
    double& rub = guess.impulses[Coupling::tangent];
    if (guess.slide == 0) {
      if (std::abs(rub) <= bound * 1.0001) continue;
      guess.slide = rub > 0 ? 1 : -1;
      changed = true;
    } else if (guess.slide * opening(i, Coupling::tangent) >
               tolerance::at_rest * problem_.constraints[i].slop) {
      guess.slide = 0;
      changed = true;
    } else {
      rub = guess.slide * bound;
    }
  }
  return changed;
}

inline bool CoupledBlock::add_violated() {
  bool added = false;
  for (std::size_t i = 0; i < problem_.constraints.size(); ++i) {
    if (problem_.couplings[i].points == 0) {
      const Constraint& constraint = problem_.constraints[i];
      const Twist& a = members_[constraint.a].motion;
      const Twist& b = members_[constraint.b].motion;
      const double sweep = std::abs(a.angular) * problem_.rotors[constraint.a].rim +
                           std::abs(b.angular) * problem_.rotors[constraint.b].rim;
      if (constraint.gap + dot(DVec2(constraint.normal), b.linear - a.linear) >= sweep) continue;
      prepare_coupling(problem_, i);
    }
    added |= add_violated_points(i);
  }
  return added;
}

/// As DirectSolver::damp_turns.
inline bool CoupledBlock::damp_turns(double margin) {
  if (!turns_) return false;
  std::array<double, most_bodies> loads;  // NOLINT: written, then read
  std::fill_n(loads.begin(), problem_.bodies.size(), 0);
  for_each_bit(pushing_, 0, [&](std::uint32_t i) {
    const double load = guesses_[i].impulses[0] + guesses_[i].impulses[1];
    loads[problem_.constraints[i].a] += load;
    loads[problem_.constraints[i].b] += load;
  });
  bool damped = false;
  for (std::size_t i = 1; i < problem_.bodies.size(); ++i) {
    const double excess = problem_.rotors[i].least_inertia(loads[i]) * members_[i].inverse_inertia;
    if (excess <= margin) continue;
    members_[i].inverse_inertia /= excess;
    damped = true;
  }
  return damped;
}

/// As DirectSolver::tighten_gaps, once the problem has the moves.
inline bool CoupledBlock::take_turn_errors() {
  bool tightened = false;
  for (std::size_t i = 0; i < problem_.constraints.size(); ++i) {
    const Coupling& coupling = problem_.couplings[i];
    if (coupling.points == 0) continue;
    const Constraint& constraint = problem_.constraints[i];
    const double allowed = -tolerance::turn_error * problem_.width(constraint) - constraint.slop;
    const double left = clearance(problem_, constraint, allowed);
    if (left >= allowed) continue;
    const double linear = std::min(separation(i, 0), separation(i, coupling.points - 1));
    guesses_[i].shift += static_cast<float>(std::max(linear, 0.0) - left);
    tightened = true;
  }
  return tightened;
}

inline void CoupledBlock::store_impulses() const {
  for (std::size_t i = 0; i < problem_.constraints.size(); ++i) {
    const std::array<double, 3>& impulses = guesses_[i].impulses;
    for (std::size_t axis = 0; axis < impulses.size(); ++axis)
      problem_.couplings[i].axes[axis].impulse = static_cast<float>(impulses[axis]);
    problem_.constraints[i].impulse = static_cast<float>(impulses[0] + impulses[1]);
    problem_.constraints[i].correction = 0;
  }
}

bool CoupledBlock::solve() {
  begin();
  damp_turns(1);
  for (int guesses = 0; guesses < most_guesses; ++guesses) {
    if (!add_rows() || !find_impulses()) return false;
    if (correct_pushing() || add_violated() || damp_turns(2)) continue;
    for (std::size_t i = 0; i < row_count_; ++i) {
      // Rows that conflict bear a load that only their compliance limits.
      const double sink = compliance_ * guesses_[rows_[i].constraint].impulses[rows_[i].axis];
      if (std::abs(sink) > tolerance::at_rest * problem_.constraints[rows_[i].constraint].slop)
        return false;
    }
    for (std::size_t i = 1; i < problem_.bodies.size(); ++i) {
      const auto [move, turn] = members_[i].motion;
      Rotor& rotor = problem_.rotors[i];
      if (turn < rotor.low || turn > rotor.high) return false;
      problem_.bodies[i].move = move;
      if (rotor.rim > 0) rotor.set_turn(std::abs(turn) < tolerance::least_turn ? 0 : turn);
    }
    if (turns_ && take_turn_errors()) continue;
    store_impulses();
    return true;
  }
  return false;
}

}  // namespace

bool solve_coupled_block(Problem& problem) {
  if (problem.bodies.size() > CoupledBlock::most_bodies ||
      problem.constraints.size() > CoupledBlock::most_constraints)
    return false;
  if (CoupledBlock(problem).solve()) return true;
  problem.restart();
  return false;
}

}  // namespace shove::detail
