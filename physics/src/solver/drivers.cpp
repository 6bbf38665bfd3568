#include <algorithm>

#include "solver/direct.hpp"

// The direct solver's way with drivers: infinite masses that move, and bodies that spin. No push
// may move a driver on or back, but a jam stops it.

namespace shove::detail {
namespace {

/// Whether all that `move` adds to `aim` cancels part of it, give or take `allowance`.
bool is_only_stopped(DVec2 aim, DVec2 move, double allowance) {
  const DVec2 change = move - aim;
  return dot(change, change) <= std::max(-dot(aim, change), 0.0) + allowance * length(change);
}

double slop_of(const Problem& problem, std::uint32_t body) {
  const Body& stored = problem.stored(problem.bodies[body].slot);
  return slop_of(stored, stored);
}

}  // namespace

bool DirectSolver::drivers_got_through(const Problem& problem) const {
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    if (sources_[i].axis == Coupling::tangent) continue;
    const ActiveSet::Row& row = set_.rows[i];
    const std::uint32_t index = sources_[i].constraint;
    double allowed = 100 * row.tolerance;
    if (index != none) {
      const Constraint& constraint = problem.constraints[index];
      allowed = constraint.has(Constraint::deep)        ? -constraint.gap
                : constraint.has(Constraint::immovable) ? 0
                                                        : constraint.slop;
    }
    if (set_.separation(row) < -allowed) return false;
  }
  const double limit = problem.launch_limit();
  return std::ranges::all_of(set_.unknowns, [&](const ActiveSet::Unknown& unknown) {
    return length(unknown.move - unknown.target) <= limit;
  });
}

/// A free driver aims where it wanted to go. One that is not stays where it has got.
void DirectSolver::free_driver(const Problem& problem, std::uint32_t body, bool free) {
  ActiveSet::Unknown& driver = set_.unknowns[body];
  const ActiveSet::Unknown& aim = aims_[body];

  const double weight = free ? 1 / tolerance::driver_mass : 0;
  if (problem.bodies[body].inverse_mass == 0 && aim.target != DVec2(0, 0)) {
    driver.target = free ? aim.target : driver.move;
    driver.inverse_mass = weight;
  }
  if (aim.target_turn != 0 && problem.rotors[body].inverse_inertia == 0) {
    driver.target_turn = free ? aim.target_turn : driver.turn;
    driver.inverse_inertia = weight / problem.rotors[body].gyration;
  }
}

/// Each driver goes as far as it can while the others stay, so every turn ends in a valid state.
DirectSolver::Result DirectSolver::take_turns(Problem& problem) {
  for (const std::uint32_t i : drivers_) {
    ActiveSet::Unknown& driver = set_.unknowns[i];
    // One that met nothing need not wait for a turn that the budget may not allow.
    if (driver.move != aims_[i].target || driver.turn != aims_[i].target_turn) {
      driver.move = {0, 0};
      driver.turn = 0;
    }

    free_driver(problem, i, false);
  }
  const std::int64_t reserve = set_.budget / 2;
  bool advanced = true;
  for (int round = 0; round < tolerance::refinements && advanced; ++round) {
    advanced = false;
    for (const std::uint32_t i : drivers_) {
      const ActiveSet::Unknown before = set_.unknowns[i];
      const double slop = slop_of(problem, i);
      const bool arrived = length(before.target - aims_[i].target) <= 0.1 * slop &&
                           std::abs(before.target_turn - aims_[i].target_turn) < 1e-5;
      if (arrived || set_.budget < reserve) continue;
      free_driver(problem, i, true);
      if (!set_.solve()) return Result::too_large;
      for (std::uint32_t row = 0; row < set_.rows.size(); ++row)
        stopping_impulses_[row] = std::max(stopping_impulses_[row], set_.rows[row].impulse);
      free_driver(problem, i, false);
      advanced = advanced || length(set_.unknowns[i].target - before.target) > slop;
    }
    std::ranges::reverse(drivers_);
  }
  return settle(problem, false);
}

/// Finds how far the drivers get when all else weighs next to nothing, and then solves the rest by
/// true masses.
DirectSolver::Result DirectSolver::stop_drivers(Problem& problem) {
  // The first solution's impulses are those of a conflict, and its gaps may have been tightened.
  const auto reset_rows = [&](double scale, bool pry) {
    for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
      ActiveSet::Row& row = set_.rows[i];
      const auto [index, axis] = sources_[i];
      row.impulse = 0;
      if (index == none) continue;
      const Constraint& constraint = problem.constraints[index];
      if (axis == Coupling::tangent) {
        row.low = row.high = 0;
        continue;
      }
      const Coupling::Axis terms = constraint.has(Constraint::coupled)
                                       ? problem.couplings[index].axes[axis]
                                       : Coupling::Axis{.impulse = constraint.impulse};
      // Prying a bad start apart must not take more than a driver would give.
      row.gap = (pry ? constraint.gap : std::max(constraint.gap, 0.0F)) + terms.gap;
      row.impulse = terms.impulse * scale;
    }
  };
  set_masses(problem, Masses::stopping);
  reset_rows(heaviest_, false);
  drivers_.clear();
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    const ActiveSet::Unknown before = set_.unknowns[i];
    free_driver(problem, i, true);
    if (set_.unknowns[i].inverse_mass != before.inverse_mass ||
        set_.unknowns[i].inverse_inertia != before.inverse_inertia)
      drivers_.push_back(i);
  }
  if (settle(problem, false) == Result::too_large) return Result::too_large;
  stopping_impulses_.resize(set_.rows.size());
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i)
    stopping_impulses_[i] = sources_[i].axis != Coupling::tangent ? set_.rows[i].impulse : 0;
  // As equals, drivers may have pushed each other on or back.
  const bool fair = std::ranges::all_of(drivers_, [&](std::uint32_t i) {
    return problem.bodies[i].inverse_mass > 0 ||
           is_only_stopped(aims_[i].target, set_.unknowns[i].move, slop_of(problem, i));
  });
  if (!fair && take_turns(problem) == Result::too_large) return Result::too_large;

  // What that solution left violated cannot be helped, and must not be fought over.
  shortfalls_.resize(set_.rows.size());
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i)
    shortfalls_[i] = std::max(set_.rows[i].gap, set_.rows[i].gap - set_.separation(set_.rows[i]));
  for (const std::uint32_t i : drivers_) free_driver(problem, i, false);
  stopped_.assign(set_.unknowns.begin(), set_.unknowns.end());
  set_masses(problem, Masses::real);
  reset_rows(0, true);
  for (const std::uint32_t i : drivers_) {
    ActiveSet::Unknown& driver = set_.unknowns[i];
    if (driver.inverse_mass == 0) driver.target = stopped_[i].target;
    if (driver.inverse_inertia == 0) driver.target_turn = stopped_[i].target_turn;
  }
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const std::uint32_t index = sources_[i].constraint;
    if (sources_[i].axis == Coupling::tangent) continue;
    if (index == none || !problem.constraints[index].has(Constraint::deep))
      set_.rows[i].gap = shortfalls_[i];
    set_.rows[i].impulse = stopping_impulses_[i] / tolerance::driver_mass / heaviest_ * 1e-6;
  }
  const Result result = settle(problem, false);
  return result == Result::solved ? Result::doubtful : result;
}

}  // namespace shove::detail
