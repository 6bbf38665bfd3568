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

}  // namespace

bool DirectSolver::drivers_got_through() {
  std::uint32_t first_limit = 0;
  for (const Constraint& constraint : constraints_) {
    const float allowed = constraint.deep        ? -constraint.bound
                          : constraint.immovable ? 0
                                                 : constraint.lane.slop();
    for (const Row& row : points_of(constraint)) {
      if (set_.separation(row) < -allowed) return false;
    }
    first_limit = constraint.first_row + constraint.points + (constraint.has_tangent ? 1 : 0);
  }
  const auto holds = [&](const Row& row) { return set_.separation(row) >= -100 * row.tolerance; };
  return std::ranges::all_of(std::span(set_.rows).subspan(first_limit), holds) &&
         std::ranges::all_of(set_.unknowns, [&](const ActiveSet::Unknown& unknown) {
           return length(unknown.move - unknown.target) <= launch_limit_;
         });
}

/// A free driver aims where it wanted to go. One that is not stays where it has got.
bool DirectSolver::free_driver(std::uint32_t index, bool free) {
  ActiveSet::Unknown& driver = set_.unknowns[index];
  const Member& member = members_[index];
  const double weight = free ? 1 / tolerance::driver_mass : 0;
  const bool moves = member.inverse_mass == 0 && member.target != DVec2(0, 0);
  const bool spins = member.inverse_inertia == 0 && member.target_turn != 0;
  if (moves) {
    driver.target = free ? member.target : driver.move;
    driver.inverse_mass = weight;
  }
  if (spins) {
    driver.target_turn = free ? member.target_turn : driver.turn;
    driver.inverse_inertia = weight / state_.details[member.slot].gyration;
  }
  return moves || spins;
}

/// Each driver goes as far as it can while the others stay, so every turn ends in a valid state.
DirectSolver::Result DirectSolver::take_turns() {
  for (const std::uint32_t index : drivers_) {
    ActiveSet::Unknown& driver = set_.unknowns[index];
    // One that met nothing need not wait for a turn that the budget may not allow.
    if (driver.move != members_[index].target || driver.turn != members_[index].target_turn) {
      driver.move = {0, 0};
      driver.turn = 0;
    }
    free_driver(index, false);
  }
  const std::int64_t reserve = set_.budget / 2;
  bool advanced = true;
  for (int round = 0; round < tolerance::refinements && std::exchange(advanced, false); ++round) {
    for (const std::uint32_t index : drivers_) {
      const ActiveSet::Unknown before = set_.unknowns[index];
      const Member& member = members_[index];
      const double slop = slop_of(state_.bodies[member.slot], state_.bodies[member.slot]);
      const bool arrived =
          length(before.target - member.target) <= tolerance::at_rest * slop &&
          std::abs(before.target_turn - member.target_turn) < 10 * tolerance::least_turn;
      if (arrived || set_.budget < reserve) continue;
      free_driver(index, true);
      if (!set_.solve()) return Result::too_dear;
      for (std::uint32_t row = 0; row < set_.rows.size(); ++row)
        stopping_impulses_[row] = std::max(stopping_impulses_[row], set_.rows[row].impulse);
      free_driver(index, false);
      advanced = advanced || length(set_.unknowns[index].target - before.target) > slop;
    }
    std::ranges::reverse(drivers_);
  }
  return settle(false);
}

/// Finds how far the drivers get when all else weighs next to nothing, and then solves the rest by
/// true masses.
DirectSolver::Result DirectSolver::stop_drivers() {
  const auto load_without_friction = [&](Masses masses) {
    load(masses);
    for (const Constraint& constraint : constraints_) {
      if (constraint.has_tangent) tangent_of(constraint).low = tangent_of(constraint).high = 0;
    }
  };
  load_without_friction(Masses::stopping);
  for (Row& row : set_.rows) row.impulse *= heaviest_;
  // Prying a bad start apart must not take more than a driver would give.
  for (const Constraint& constraint : constraints_) {
    for (Row& row : points_of(constraint)) row.gap -= std::min(constraint.bound, 0.0F);
  }
  drivers_.clear();
  for (std::uint32_t index = 1; index < members_.size(); ++index) {
    if (free_driver(index, true)) drivers_.push_back(index);
  }
  if (settle(false) == Result::too_dear) return Result::too_dear;
  stopping_impulses_.clear();
  for (const Row& row : set_.rows) stopping_impulses_.push_back(row.impulse);

  // As equals, drivers may have pushed each other on or back.
  const bool fair = std::ranges::all_of(drivers_, [&](std::uint32_t index) {
    const Body& body = state_.bodies[members_[index].slot];
    return members_[index].inverse_mass > 0 ||
           is_only_stopped(members_[index].target, set_.unknowns[index].move, slop_of(body, body));
  });
  if (!fair && take_turns() == Result::too_dear) return Result::too_dear;

  // What that solution left violated cannot be helped, and must not be fought over.
  shortfalls_.clear();
  for (const Row& row : set_.rows)
    shortfalls_.push_back(row.gap - std::min(set_.separation(row), 0.0));
  for (const std::uint32_t index : drivers_) free_driver(index, false);
  stopped_.assign(set_.unknowns.begin(), set_.unknowns.end());
  load_without_friction(Masses::real);
  for (const std::uint32_t index : drivers_) {
    ActiveSet::Unknown& driver = set_.unknowns[index];
    if (driver.inverse_mass == 0) driver.target = stopped_[index].target;
    if (driver.inverse_inertia == 0) driver.target_turn = stopped_[index].target_turn;
  }
  for (std::uint32_t index = 0; index < set_.rows.size(); ++index) {
    Row& row = set_.rows[index];
    // Only the rows that push one way, and are no bad starts.
    if (row.low == 0 && row.high > 0 && row.compliance <= heaviest_ * tolerance::firm)
      row.gap = shortfalls_[index];
    row.impulse = stopping_impulses_[index] / tolerance::driver_mass / heaviest_ * 1e-6;
  }
  return settle(false) == Result::too_dear ? Result::too_dear : Result::doubtful;
}

}  // namespace shove::detail
