#include "solver/rails.hpp"

#include <algorithm>

#include "narrow/axes.hpp"

namespace shove::detail {

bool Rails::find(const Problem& problem) {
  rails_.clear();
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    if (problem.state->is(problem.bodies[i].slot, Manner::railed)) rails_.push_back({i});
  }
  return !rails_.empty();
}

void Rails::add(const Problem& problem, Buffer<Constraint>& constraints) {
  pushes_.assign(problem.bodies.size(), {});
  // Loads would not do as the first choice: a blocked pusher's is always the larger, so two that
  // push at right angles would take turns. Nor do those count that only stand in its way.
  for (const Constraint& pair : constraints) {
    const float give = problem.bodies[pair.a].inverse_mass + problem.bodies[pair.b].inverse_mass;
    for (const auto& [body, other, way] :
         {std::tuple(pair.a, pair.b, -pair.normal), std::tuple(pair.b, pair.a, pair.normal)}) {
      if (other == 0 || give == 0) continue;
      Pushes& pushes = pushes_[body];
      pushes.driven +=
          way * (std::max(dot(problem.bodies[other].predicted, way) - pair.gap, 0.0F) / give);
      pushes.carried += way * pair.impulse;
      if (pair.gap < pushes.nearest_gap) pushes = {pushes.driven, pushes.carried, way, pair.gap};
    }
  }
  for (Rail& rail : rails_) {
    const SolverBody& body = problem.bodies[rail.body];
    const Pushes& pushes = pushes_[rail.body];
    const bool infinite = body.inverse_mass == 0;
    const Vec2 driven =
        infinite ? body.predicted : pushes.driven + body.predicted / body.inverse_mass;
    rail.axis = axis_of(*problem.state, body.slot,
                        !is_zero(driven)           ? driven
                        : !is_zero(pushes.carried) ? pushes.carried
                                                   : pushes.nearest);
    const Body& stored = problem.stored(body.slot);
    for (const Vec2 normal : {perpendicular(rail.axis), -perpendicular(rail.axis)}) {
      Constraint& line = constraints.append() = {.key = {body.slot, body.slot},
                                                 .b = rail.body,
                                                 .normal = normal,
                                                 .slop = slop_of(stored, stored),
                                                 .width = stored.width};
      line.set(Constraint::immovable | Constraint::driven, infinite);
      line.set(Constraint::violated, problem.separation(line) < -line.slop);
    }
  }
}

bool Rails::snap(Problem& problem) const {
  if (!problem.state->uses(Manner::railed)) return false;
  bool shifted = false;
  for (const auto& [body, axis] : rails_) {
    Vec2& move = problem.bodies[body].move;
    const Body& stored = problem.stored(problem.bodies[body].slot);
    shifted |= std::abs(cross(axis, move)) > tolerance::at_rest * slop_of(stored, stored);
    move = axis * dot(axis, move);
  }
  return shifted;
}

}  // namespace shove::detail
