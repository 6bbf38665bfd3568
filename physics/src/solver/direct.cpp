#include "solver/direct.hpp"

#include <algorithm>

#include "solver/couplings.hpp"

namespace shove::detail {
void DirectSolver::add_unknowns(const Problem& problem) {
  aims_.resize(problem.bodies.size());
  aims_[0] = {.place = -ActiveSet::unbounded};
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    aims_[i] = {problem.bodies[i].move};
    if (const Rotor* rotor = problem.rotors.empty() ? nullptr : &problem.rotors[i])
      aims_[i].target_turn = std::clamp(rotor->turn, rotor->low, rotor->high);
  }
  heaviest_ = ActiveSet::unbounded;
  double longest = 0;
  Aabb extent{Vec2(max_magnitude), Vec2(-max_magnitude)};
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    const Body& body = problem.stored(problem.bodies[i].slot);
    if (body.inverse_mass > 0) heaviest_ = std::min<double>(heaviest_, body.inverse_mass);
    longest = std::max(longest, largest(aims_[i].target) + body.width);
    extent = merged(extent, {body.position, body.position});
  }
  if (heaviest_ == ActiveSet::unbounded) heaviest_ = 1;
  most_friction_ = 100 * longest / heaviest_;
  const int axis = extent.max.x - extent.min.x >= extent.max.y - extent.min.y ? 0 : 1;
  for (std::uint32_t i = 1; i < aims_.size(); ++i)
    aims_[i].place = problem.stored(problem.bodies[i].slot).position[axis];
}

inline void DirectSolver::add_rows(const Problem& problem, std::uint32_t index) {
  const Constraint& constraint = problem.constraints[index];
  const auto add = [&](std::uint32_t axis, DVec2 normal, double gap,
                       const Coupling::Axis& terms) -> ActiveSet::Row& {
    sources_.append() = {index, axis};
    return set_.rows.append() = {
               constraint.a, constraint.b,    normal, terms.arm_a,
               terms.arm_b,  gap + terms.gap, 0,      tolerance::at_rest * constraint.slop,
               terms.impulse};
  };
  if (!constraint.has(Constraint::coupled)) {
    add(0, constraint.normal, constraint.gap, {.impulse = constraint.impulse});
    return;
  }
  const Coupling& coupling = problem.couplings[index];
  for (std::uint32_t i = 0; i < coupling.points; ++i)
    add(i, constraint.normal, constraint.gap, coupling.axes[i]);
  if (coupling.friction == 0 && !constraint.has(Constraint::link)) return;
  if (constraint.has(Constraint::hitch)) set_.rows.end()[-1].low = -ActiveSet::unbounded;
  ActiveSet::Row& row =
      add(Coupling::tangent, perpendicular(constraint.normal), 0, coupling.axes[Coupling::tangent]);
  // A contact that slid is likely to slide on, so rounding must not hide that it is at its bound.
  row.high =
      std::min(0.99999 * coupling.friction * (coupling.axes[0].impulse + coupling.axes[1].impulse),
               most_friction_);
  row.low = -row.high;
  any_friction_ |= coupling.friction > 0;
}

void DirectSolver::add_turn_limits(const Problem& problem) {
  for (std::uint32_t i = 1; i < aims_.size() && !problem.rotors.empty(); ++i) {
    const Rotor& rotor = problem.rotors[i];
    if (!rotor.matters) continue;
    // Measured at the rim, so that it is a length as the other rows are.
    for (const auto& [limit, arm] :
         {std::pair(rotor.low, rotor.rim), std::pair(rotor.high, -rotor.rim)}) {
      sources_.append() = {};
      set_.rows.append() = {0, i, {0, 0}, 0, arm, -limit * arm, 0, 1e-6 * rotor.rim};
    }
  }
}

void DirectSolver::set_masses(const Problem& problem, Masses masses) {
  masses_ = masses;
  const bool real = masses == Masses::real;
  set_.unknowns.resize(aims_.size());
  set_.unknowns[0] = aims_[0];
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    ActiveSet::Unknown& unknown = set_.unknowns[i] = aims_[i];
    const SolverBody& body = problem.bodies[i];
    const double inverse_mass = real ? std::min<double>(problem.stored(body.slot).inverse_mass,
                                                        heaviest_ * tolerance::most_mass_ratio)
                                     : 1;
    if (body.inverse_mass > 0) unknown.inverse_mass = inverse_mass;
    if (!problem.rotors.empty() && problem.rotors[i].inverse_inertia > 0)
      unknown.inverse_inertia = inverse_mass / problem.rotors[i].gyration;
  }
  const double stiffest = real ? heaviest_ : 1 / tolerance::driver_mass;
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const std::uint32_t index = sources_[i].constraint;
    const bool deep = index != none && problem.constraints[index].has(Constraint::deep);
    set_.rows[i].compliance = stiffest * (deep ? tolerance::yielding : tolerance::firm);
  }
}

/// Raises each inertia that falls short of tolerance::turn_damping by more than `margin` times.
/// More inertia does not change where a body comes to rest.
bool DirectSolver::damp_turns(const Problem& problem, double margin) {
  if (problem.rotors.empty()) return false;
  leverages_.resize(aims_.size());
  std::ranges::fill(leverages_, 0);
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const ActiveSet::Row& row = set_.rows[i];
    if (sources_[i].constraint == none || sources_[i].axis == Coupling::tangent) continue;
    const bool link = problem.constraints[sources_[i].constraint].has(Constraint::link);
    const ActiveSet::Row& sideways = (&row)[link ? 1 : 0];
    const double load = link ? length(DVec2(row.impulse, sideways.impulse)) : row.impulse;
    const auto arm = [&](std::uint32_t body, double ActiveSet::Row::* field) {
      const Rotor& rotor = problem.rotors[body];
      return link ? length(DVec2(row.*field, sideways.*field)) : rotor.matters ? rotor.rim : 0;
    };
    leverages_[row.a] += load * arm(row.a, &ActiveSet::Row::arm_a);
    leverages_[row.b] += load * arm(row.b, &ActiveSet::Row::arm_b);
  }
  bool damped = false;
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    ActiveSet::Unknown& unknown = set_.unknowns[i];
    const Rotor& rotor = problem.rotors[i];
    const double excess = tolerance::turn_damping * leverages_[i] * unknown.inverse_inertia;
    if (excess <= margin || rotor.inverse_inertia == 0) continue;
    unknown.inverse_inertia /= excess;
    unknown.target_turn /= excess;
    damped = true;
  }
  return damped;
}

bool DirectSolver::update_friction(const Problem& problem, int round) {
  if (!any_friction_ || masses_ != Masses::real) return false;
  bool changed = false;
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const auto [index, axis] = sources_[i];
    if (axis != Coupling::tangent || problem.couplings[index].friction == 0) continue;
    const Coupling& coupling = problem.couplings[index];
    const ActiveSet::Row& row = set_.rows[i];
    const double load =
        set_.rows[i - 1].impulse + (coupling.points == 2 ? set_.rows[i - 2].impulse : 0);
    const double bound = std::min(coupling.friction * load, most_friction_);
    // In the last rounds the bounds stand or go, so that the gaps can settle.
    if (std::abs(bound - row.high) <= tolerance::friction_accuracy * row.high ||
        (round > tolerance::refinements && bound > 0))
      continue;
    changed |= !row.active || std::abs(row.impulse) >= bound;
    // In a wedge more friction means less load, and whole steps would swing about the answer.
    set_.set_bounds(i, round < 2 || bound == 0 ? bound : (bound + row.high) / 2);
  }
  return changed;
}

/// A link is round, so under load it resists sideways moves. Without that, a taut chain of light
/// bodies overshoots its line from side to side. Where that resistance then raises the load, the
/// light bodies cannot ease the link at all, and it is made stiffer until the heavy ones move.
bool DirectSolver::stiffen_links(const Problem& problem) {
  bool any = false;
  for (std::uint32_t i = 0; problem.has(Constraint::link) && i < set_.rows.size(); ++i) {
    if (sources_[i].axis != Coupling::tangent) continue;
    const Constraint& link = problem.constraints[sources_[i].constraint];
    const double load = set_.rows[i - 1].impulse;
    if (!link.has(Constraint::hitch) &&
        (!link.has(Constraint::link) || load <= 0 || problem.constraints.size() == 1))
      continue;
    ActiveSet::Row& row = set_.rows[i];
    const bool is_stiff = row.high == ActiveSet::unbounded;
    const double fitting =
        link.has(Constraint::hitch) ? 0 : problem.state->table.lane(link.id).radii() / load;
    const double compliance =
        std::max(set_.rows[i - 1].compliance, is_stiff ? fitting / 8 : fitting);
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
bool DirectSolver::tighten_gaps(Problem& problem) {
  bool tightened = false;
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const auto [index, axis] = sources_[i];
    if (index == none || axis != 0) continue;
    const Constraint& constraint = problem.constraints[index];
    const bool deep = constraint.has(Constraint::deep);
    const double allowed = (deep ? 0 : -tolerance::turn_error * constraint.width) - constraint.slop;
    const double left = clearance(problem, constraint, allowed);
    // A bad start that has room to part does so wholly.
    if (left >= allowed || (deep && left < constraint.gap / 16)) continue;
    if (constraint.has(Constraint::hitch)) {
      // Its rows hold both ways, so each must be true for the turns that were found.
      const Link link(*problem.state, constraint.id);
      const DVec2 span =
          link.span_after(problem.move(constraint), problem.rotors[constraint.a].turn,
                          problem.rotors[constraint.b].turn);
      for (ActiveSet::Row& row : std::span(&set_.rows[i], 2))
        row.gap += dot(row.normal, span) - set_.separation(row);
      tightened = true;
      continue;
    }
    const bool coupled = constraint.has(Constraint::coupled);
    const std::span rows(&set_.rows[i], coupled ? problem.couplings[index].points : 1);
    const double linear = std::min(set_.separation(rows.front()), set_.separation(rows.back()));
    // What was there at the start and has no room to go is no error.
    if (!deep && left >= std::min<double>(std::max<double>(linear, constraint.gap), 0) + allowed)
      continue;
    for (ActiveSet::Row& row : rows) row.gap -= std::max(linear, 0.0) - left;
    tightened = true;
  }
  set_.budget -= 20 * static_cast<std::int64_t>(set_.rows.size());
  return tightened;
}

void DirectSolver::write_moves(Problem& problem) const {
  for (std::uint32_t i = 1; i < aims_.size(); ++i) {
    problem.bodies[i].move = set_.unknowns[i].move;
    if (problem.rotors.empty() || problem.rotors[i].rim == 0) continue;
    Rotor& rotor = problem.rotors[i];
    const double turn = std::clamp(set_.unknowns[i].turn, rotor.low, rotor.high);
    const bool noise = turn != rotor.predicted && std::abs(turn) < tolerance::least_turn;
    rotor.turn = noise ? 0 : turn;
  }
}

DirectSolver::Result DirectSolver::settle(Problem& problem, bool drivers_may_jam) {
  damp_turns(problem, 1);
  if (!set_.solve()) return Result::too_large;
  for (int round = 0; round < tolerance::refinements && stiffen_links(problem); ++round) {
    if (!set_.solve()) return Result::too_large;
  }
  for (int round = 0;; ++round) {
    if (drivers_may_jam && !drivers_got_through(problem)) return Result::doubtful;
    const bool last = round == 2 * tolerance::refinements;
    if (round <= tolerance::refinements && damp_turns(problem, 2)) {
      if (!set_.solve()) return Result::too_large;
      continue;
    }
    if (!update_friction(problem, round)) {
      write_moves(problem);
      if (!tighten_gaps(problem)) return Result::solved;
    }
    if (last) {
      write_moves(problem);
      return Result::doubtful;
    }
    if (!set_.resume()) return Result::too_large;
  }
}

void DirectSolver::write_impulses(Problem& problem) const {
  for (std::uint32_t i = 0; i < set_.rows.size(); ++i) {
    const auto [index, axis] = sources_[i];
    if (index == none) continue;
    Constraint& constraint = problem.constraints[index];
    const double stopping = stopping_impulses_.empty() ? 0 : stopping_impulses_[i] / heaviest_;
    const auto impulse =
        static_cast<float>(std::clamp(set_.rows[i].impulse + stopping, -1e30, 1e30));
    if (axis == 0) constraint.impulse = 0;
    if (axis != Coupling::tangent) constraint.impulse += impulse;
    if (impulse != 0) constraint.mark_as_pushing();
    if (constraint.has(Constraint::coupled)) problem.couplings[index].axes[axis].impulse = impulse;
  }
}

DirectSolver::Result DirectSolver::solve(Problem& problem) {
  if (!problem.rotors.empty()) prepare_couplings(problem);
  add_unknowns(problem);
  set_.budget = tolerance::exact_work;
  set_.rows.clear();
  sources_.clear();
  stopping_impulses_.clear();
  any_friction_ = false;
  for (std::uint32_t index = 0; index < problem.constraints.size(); ++index)
    add_rows(problem, index);
  add_turn_limits(problem);
  set_masses(problem, Masses::real);
  Result result = settle(problem, problem.has(Constraint::driven));
  if (problem.has(Constraint::driven) && result == Result::doubtful) result = stop_drivers(problem);
  if (result != Result::too_large) write_impulses(problem);
  return result;
}

}  // namespace shove::detail
