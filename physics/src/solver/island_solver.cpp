#include "solver/island_solver.hpp"

#include "solver/couplings.hpp"

namespace shove::detail {

void IslandSolver::load(const Island& island) {
  body_of_.resize(state_.bodies.size());
  bodies_.clear();
  bodies_.append() = {};
  for (const std::uint32_t slot : island.bodies) {
    const std::uint32_t index = state_.awake_indices[slot];
    body_of_[slot] = bodies_.size();
    SolverBody& body = bodies_.append() = {
        index != none ? frame_.awake[index]
                      : AwakeBody{.inverse_mass = state_.bodies[slot].inverse_mass, .slot = slot}};
    // Soft bodies part as the passes found.
    const Vec2 parting = state_.is(slot, Manner::soft) && state_.moves[slot].load > 0
                             ? state_.moves[slot].correction
                             : Vec2(0, 0);
    body.aim = body.move =
        body.predicted + (length(parting) < state_.bodies[slot].width ? parting : Vec2(0, 0));
  }
  problem_.bodies = bodies_;

  constraints_.clear();
  for (const std::uint32_t id : island.constraints) {
    Constraint& constraint = constraints_.append() = constraint_of(state_, id);
    constraint.a = state_.table[id].anchor == none ? body_of_[constraint.key.a] : 0;
    constraint.b = body_of_[constraint.key.b];
    for (const std::uint32_t end : {constraint.a, constraint.b}) {
      const bool drives =
          end != 0 && (bodies_[end].inverse_mass == 0 || state_.bodies[bodies_[end].slot].spins ||
                       frame_.turn_of(state_.awake_indices[bodies_[end].slot]).predicted != 0);
      constraint.flags |= drives ? Constraint::driven : 0U;
    }
    if (bodies_[constraint.a].inverse_mass + bodies_[constraint.b].inverse_mass == 0) {
      constraint.set(Constraint::immovable, true);
      if (constraint.has(Constraint::deep)) constraint.gap = 0;
      constraint.set(Constraint::deep, false);
    }
    constraint.set(Constraint::violated,
                   problem_.separation(constraint) < 0 || constraint.has(Constraint::hitch));
  }
  if (state_.uses(Manner::railed) && rails_.find(problem_)) rails_.add(problem_, constraints_);
  problem_.constraints = constraints_;
  problem_.gather_flags();
  problem_.held.clear();
  problem_.rotors.clear();
  if (problem_.has(Constraint::coupled)) prepare_rotors(problem_);
}

bool IslandSolver::solve_constraints(std::vector<Request>* requests) {
  if (!problem_.is_strained()) {
    for (Constraint& constraint : problem_.constraints) constraint.impulse = 0;
    for (Coupling& coupling : problem_.couplings) coupling = {};
  } else if (const DirectSolver::Result result = direct_.solve(problem_);
             result == DirectSolver::Result::too_large) {
    return false;
  } else if (result == DirectSolver::Result::doubtful || problem_.has(Constraint::deep) ||
             problem_.links_are_circles) {
    projection_.cut_short(problem_, requests);
  }
  if (problem_.outruns()) projection_.cut_short(problem_, requests);
  if (rails_.snap(problem_)) projection_.cut_short(problem_, requests);
  return true;
}

bool IslandSolver::solve_guarded(std::vector<Request>* requests) {
  while (precedence_.begin_stage(problem_)) {
    if (!solve_constraints(requests)) return false;
    precedence_.end_stage(problem_);
  }
  if (!solve_constraints(requests)) return false;
  precedence_.finish(problem_);
  return true;
}

void IslandSolver::store() const {
  for (std::uint32_t i = 1; i < bodies_.size(); ++i) {
    StepMove& move = state_.moves[bodies_[i].slot];
    move.move = bodies_[i].move;
    move.load = 0;
    move.turn =
        frame_.turn_of(state_.awake_indices[bodies_[i].slot]).predicted * radians_per_degree;
    if (!problem_.rotors.empty() && problem_.rotors[i].turn != problem_.rotors[i].predicted)
      move.turn = static_cast<float>(problem_.rotors[i].turn);
  }
  for (std::uint32_t i = 0; i < constraints_.size() && constraints_[i].id != none; ++i) {
    const Constraint& constraint = constraints_[i];
    const Lane lane = state_.table.lane(constraint.id);
    // Between infinite masses an impulse has no measure.
    const float total = constraint.has(Constraint::immovable) && lane[&DiskBlock::mass] == 0
                            ? std::min(constraint.impulse, token_load)
                            : constraint.impulse;
    lane.set_impulses(total, 0, 0);
    if (lane.manifold() != nullptr && load_of(total) > 0 && i < problem_.couplings.size()) {
      const auto& [first, second, tangent] = problem_.couplings[i].axes;
      const float part = std::min(second.impulse, total);
      const float most = lane[&ManifoldBlock::friction] * total;
      lane.set_impulses(total - part, part, std::clamp(tangent.impulse, -most, most));
    }
    const float load = std::max(total, lane.correction() > 0 ? token_load : 0);
    if (constraint.a != 0) state_.moves[constraint.key.a].load += load;
    state_.moves[constraint.key.b].load += load;
  }
}

bool IslandSolver::solve(const Island& island, std::vector<Request>* requests, bool last) {
  load(island);
  problem_.links_are_circles = last && problem_.has(Constraint::link);
  problem_.couplings.clear();
  const bool guarded = state_.uses(Manner::guarded) && precedence_.find(problem_);
  if (!(guarded ? solve_guarded(requests) : solve_constraints(requests))) return false;
  slowed_.clear();
  relax(problem_, frame_.relaxed, slowed_);
  if (!slowed_.empty()) projection_.slow_down(problem_, slowed_);
  store();
  return true;
}

}  // namespace shove::detail
