#include "solver/projection.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/couplings.hpp"

namespace shove::detail {
namespace {

/// How a bad start may deepen while others ease: to twice its depth, or by a little.
enum class Deepening : bool { slight, twofold };

bool holds(const Problem& problem, const Constraint& constraint, Deepening deepening) {
  const double sink = tolerance::sink * constraint.width + constraint.slop;
  // Not so one that a jam has only just pressed past the limit, or that a driver presses: it would
  // deepen in each step.
  const bool may_deepen = constraint.has(Constraint::deep) &&
                          !constraint.has(Constraint::driven | Constraint::link) &&
                          -constraint.gap > 4 * sink;
  const double start = !may_deepen                       ? constraint.start_gap
                       : deepening == Deepening::twofold ? 2 * constraint.gap
                                                         : constraint.gap - sink;
  // What a crowd has left it with may not deepen past the core.
  const double core = -tolerance::core * constraint.width;
  const double least =
      constraint.start_gap > core - sink ? std::min<double>(core, constraint.start_gap) : start;
  const double allowed =
      std::min(std::max(start, least) - tolerance::at_rest * constraint.slop, -sink);
  return clearance(problem, constraint, allowed) >= allowed;
}

}  // namespace

void Projection::begin(const Problem& problem, std::span<const std::uint32_t> constraints) {
  graph_.build(problem, constraints);
  retreats_.assign(problem.bodies.size(), {});
}

void Projection::cut(Problem& problem, std::uint32_t body, float fraction) {
  Retreat& retreat = retreats_[body];
  if (body == 0 || fraction >= retreat.fraction) return;
  if (++retreat.cuts > 2 * tolerance::refinements) fraction = 0;  // This bounds the work.
  const float factor = fraction / retreat.fraction;
  retreat.fraction = fraction;
  problem.bodies[body].move = fraction > 0 ? problem.bodies[body].move * factor : Vec2(0, 0);
  if (!problem.rotors.empty())
    problem.rotors[body].turn = fraction > 0 ? problem.rotors[body].turn * factor : 0;
  queue_.insert(queue_.end(), graph_.at(body).begin(), graph_.at(body).end());
}

/// What lies just beyond its swept box may stop it, so the box does not leap to where it would go.
void Projection::fit_swept_box(Problem& problem, std::uint32_t index,
                               std::vector<Request>* requests) {
  const SolverBody& body = problem.bodies[index];
  const float overshoot = problem.overshoot(index);
  if (overshoot <= 0) return;
  const float leap =
      std::max(2 * body.sweep_radius, tolerance::far_sweep * problem.stored(body.slot).width);
  if (requests != nullptr)
    requests->push_back({body.slot, std::min(2 * (body.slack() + overshoot), leap)});
  float fraction = 0;
  for (int halvings = 1; halvings <= 12; ++halvings) {
    if (const float more = fraction + std::ldexp(1.0F, -halvings);
        problem.overshoot(index, more) <= 0)
      fraction = more;
  }
  cut(problem, index, retreats_[index].fraction * fraction);
}

/// A line allows the start and the proposal, and so all between: two bodies that are cut alike keep
/// to it. What a turn adds to that shrinks with the square of the cut.
void Projection::cut_short(Problem& problem, std::vector<Request>* requests) {
  chosen_.resize(problem.constraints.size());
  std::iota(chosen_.begin(), chosen_.end(), 0);
  begin(problem, chosen_);
  const float limit = problem.launch_limit();
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    if (const float distance = length(problem.bodies[i].move); distance > limit)
      cut(problem, i, limit / distance);
    fit_swept_box(problem, i, requests);
  }
  queue_.assign(chosen_.begin(), chosen_.end());
  for (std::size_t next = 0; next < queue_.size();) {  // Each cut adds to it.
    Constraint& constraint = problem.constraints[queue_[next++]];
    if (holds(problem, constraint, Deepening::twofold)) continue;
    constraint.mark_as_pushing();
    const float of_a = retreats_[constraint.a == 0 ? constraint.b : constraint.a].fraction;
    const float of_b = retreats_[constraint.b].fraction;
    const float fraction = of_a == of_b ? of_a / 2 : std::min(of_a, of_b);
    cut(problem, constraint.a, fraction);
    cut(problem, constraint.b, fraction);
  }
}

/// A body gets back only as much of its move as it needs, or one stir would undo a whole group's
/// slowing. With all of both ends' moves, a constraint is as the solver left it.
void Projection::slow_down(Problem& problem, std::span<const SlowedBody> slowed) {
  unslowed_.assign(problem.bodies.size(), {});
  for (const auto [body, fraction] : slowed) {
    unslowed_[body] = {body, problem.bodies[body].move,
                       problem.rotors.empty() ? 0 : problem.rotors[body].turn};
  }
  chosen_.clear();
  for (std::uint32_t i = 0; i < problem.constraints.size(); ++i) {
    if (unslowed_[problem.constraints[i].a].body + unslowed_[problem.constraints[i].b].body != 0)
      chosen_.append() = i;
  }
  begin(problem, chosen_);
  queue_.clear();
  for (const auto [body, fraction] : slowed) cut(problem, body, fraction);
  for (std::size_t next = 0; next < queue_.size();) {  // Each body that gets more adds to it.
    const Constraint& constraint = problem.constraints[queue_[next++]];
    const float least =
        std::min(retreats_[constraint.a].fraction, retreats_[constraint.b].fraction);
    if (least == 1 || holds(problem, constraint, Deepening::slight)) continue;
    for (const std::uint32_t body : {constraint.a, constraint.b}) {
      if (retreats_[body].fraction > least) continue;
      const float fraction = retreats_[body].fraction = std::min(2 * least, 1.0F);
      problem.set_motion({body, unslowed_[body].move * fraction, unslowed_[body].turn * fraction});
      queue_.insert(queue_.end(), graph_.at(body).begin(), graph_.at(body).end());
    }
  }
}

}  // namespace shove::detail
