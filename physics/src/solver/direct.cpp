#include "solver/direct.hpp"

#include "solver/clearance.hpp"
#include "solver/link.hpp"

namespace shove::detail {

/// Raises each inertia that falls short of tolerance::turn_damping by more than `margin` times.
/// More inertia does not change where a body comes to rest.
bool DirectSolver::damp_turns(double margin) {
  if (!state_.any_turning) return false;
  leverages_.assign(members_.size(), 0);
  for (const Constraint& constraint : constraints_) {
    for (const Row& row : points_of(constraint)) {
      if (constraint.lane.has(trait::link)) {
        const Row& sideways = tangent_of(constraint);
        const double load = length(DVec2(row.impulse, sideways.impulse));
        leverages_[row.a] += load * length(DVec2(row.arm_a, sideways.arm_a));
        leverages_[row.b] += load * length(DVec2(row.arm_b, sideways.arm_b));
      } else {
        for (const std::uint32_t end : {row.a, row.b})
          leverages_[end] += row.impulse * state_.step_bodies[members_[end].slot].rim;
      }
    }
  }
  bool damped = false;
  for (std::uint32_t index = 1; index < members_.size(); ++index) {
    ActiveSet::Unknown& unknown = set_.unknowns[index];
    const double excess = tolerance::turn_damping * leverages_[index] * unknown.inverse_inertia;
    if (excess <= margin || members_[index].inverse_inertia == 0) continue;
    unknown.inverse_inertia /= excess;
    unknown.target_turn /= excess;
    damped = true;
  }
  return damped;
}

bool DirectSolver::update_friction(int round) {
  bool changed = false;
  for (const Constraint& constraint : constraints_) {
    if (constraint.friction == 0 || masses_ != Masses::real) continue;
    const Row& row = tangent_of(constraint);
    double load = 0;
    for (const Row& point : points_of(constraint)) load += point.impulse;
    const double bound = std::min(constraint.friction * load, most_friction_);
    // In the last rounds the bounds stand or go, so that the gaps can settle.
    if (std::abs(bound - row.high) <= tolerance::friction_accuracy * row.high ||
        (round > tolerance::refinements && bound > 0))
      continue;
    changed |= !row.active || std::abs(row.impulse) >= bound;
    // In a wedge more friction means less load, and whole steps would swing about the answer.
    set_.set_bounds(constraint.first_row + constraint.points,
                    round < 2 || bound == 0 ? bound : (bound + row.high) / 2);
  }
  return changed;
}

/// A link is round, so under load it resists sideways moves. Without that, a taut chain of light
/// bodies overshoots its line from side to side. Where that resistance then raises the load, the
/// light bodies cannot ease the link at all, and it is made stiffer until the heavy ones move.
bool DirectSolver::stiffen_links() {
  bool any = false;
  for (const Constraint& link : constraints_) {
    const Row& pull = points_of(link).front();
    if (!link.lane.has(trait::link) ||
        (!is_hitch(link.lane) && (pull.impulse <= 0 || constraints_.size() == 1)))
      continue;
    Row& row = tangent_of(link);
    const bool is_stiff = row.high == ActiveSet::unbounded;
    const double fitting = is_hitch(link.lane) ? 0 : link.lane.radii() / pull.impulse;
    const double compliance = std::max(pull.compliance, is_stiff ? fitting / 8 : fitting);
    if (is_stiff && (row.compliance < 1.25 * fitting || compliance >= row.compliance)) continue;
    row.compliance = compliance;
    row.high = ActiveSet::unbounded;
    row.low = -row.high;
    any = true;
  }
  return any;
}

/// Takes out of each gap what the turns cost beyond their first order, and what a thin wedge that
/// is driven hard has sunk into its compliance.
bool DirectSolver::tighten_gaps() {
  bool tightened = false;
  for (const Constraint& constraint : constraints_) {
    const Lane lane = constraint.lane;
    const float allowed =
        (constraint.deep ? 0 : -tolerance::turn_error * lane.width()) - lane.slop();
    const DVec2 span =
        lane.has(trait::link) ? span_now(state_, lane, Link(state_, lane.id())) : DVec2(0, 0);
    const double left =
        lane.has(trait::link) && !last_ && !is_hitch(lane)
            ? lane.bound() - lane.gap() + lane.radii() + dot(DVec2(lane.normal()), span)
            : room_left(state_, lane, allowed) + (constraint.bound - lane.bound());
    // A bad start that has room to part does so wholly.
    if (left >= allowed || (constraint.deep && left < constraint.bound / 16)) continue;
    const std::span<Row> rows = points_of(constraint);
    const double linear = std::min(set_.separation(rows.front()), set_.separation(rows.back()));
    if (is_hitch(lane)) {
      // Its rows hold both ways, so each must be true for the turns that were found.
      for (Row& row : std::span(rows.data(), 2))
        row.gap += dot(row.normal, span) - set_.separation(row);
    } else if (constraint.deep ||
               left < std::min(std::max<double>(linear, constraint.bound), 0.0) + allowed) {
      for (Row& row : rows) row.gap -= std::max(linear, 0.0) - left;
    } else {
      continue;  // What was there at the start and has no room to go is no error.
    }
    tightened = true;
  }
  set_.budget -= 20 * static_cast<std::int64_t>(set_.rows.size());
  return tightened;
}

DirectSolver::Result DirectSolver::settle(bool drivers_may_jam) {
  damp_turns(1);
  bool solved = set_.solve();
  for (int round = 0; solved && round < tolerance::refinements && stiffen_links(); ++round)
    solved = set_.solve();
  for (int round = 0; solved; ++round) {
    if (drivers_may_jam && !drivers_got_through()) return Result::doubtful;
    if (round <= tolerance::refinements && damp_turns(2)) {
      solved = set_.solve();
      continue;
    }
    write_moves();
    // Before new bounds take back any impulse that has made these moves.
    if (round == 2 * tolerance::refinements) return Result::doubtful;
    if (!update_friction(round) && !tighten_gaps()) return Result::solved;
    solved = set_.resume();
  }
  return Result::too_dear;
}

/// `pushed_by` makes a constraint move only one of its ends, which no least change of moves can
/// express. So a guarded body is first solved without it. It is then held to that move, and drives
/// the rest as an infinite mass does. One that another guarded body may push waits for that one,
/// unless `all` are to be held. False if none was left.
bool DirectSolver::hold_guarded(bool all) {
  waiting_.clear();
  for (const Guard& guard : guards_) waiting_.insert(guard.pushed);
  const auto waits = [&](const Guard& guard) { return waiting_.contains(guard.guarded); };
  all = all || std::ranges::all_of(guards_, waits);
  for (const Guard& guard : guards_) {
    if (!all && waits(guard)) continue;
    Member& member = members_[guard.guarded];
    member.target = state_.moves[member.slot].move;
    member.target_turn = state_.moves[member.slot].turn;
    member.inverse_mass = member.inverse_inertia = 0;
    member.held = true;
  }
  return !guards_.empty();
}

DirectSolver::Result DirectSolver::solve(const Island& island, bool last) {
  island_ = &island;
  last_ = last;
  load_members();
  const auto drives = [&](const Member& member) {
    return member.held || (member.slot != 0 && is_driver(state_, frame_, member.slot));
  };
  Result result = Result::solved;
  for (int stage = 1; stage == 1 || hold_guarded(stage > tolerance::refinements); ++stage) {
    set_.budget = tolerance::exact_work;
    stopping_impulses_.clear();
    load(Masses::real);
    const bool driven = std::ranges::any_of(members_, drives);
    if (driven) launch_limit_ = island.launch_limit(state_, frame_);
    result = settle(driven);
    if (driven && result == Result::doubtful) result = stop_drivers();
    if (result == Result::too_dear) return result;
    write_impulses();
  }
  const auto is_unsure = [&](const Constraint& constraint) {
    return constraint.deep || constraint.lane.has(trait::blocking) ||
           (last && constraint.lane.has(trait::link));
  };
  const auto was_snapped = [](const Member& member) { return !is_zero(member.axis); };
  return std::ranges::any_of(constraints_, is_unsure) || std::ranges::any_of(members_, was_snapped)
             ? Result::doubtful
             : result;
}

}  // namespace shove::detail
