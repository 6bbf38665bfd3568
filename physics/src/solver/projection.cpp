#include "solver/projection.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/couplings.hpp"
#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// A body that is cut more often stands still, which bounds the work.
constexpr int most_cuts = 8;

/// How a bad start may deepen while others ease: to twice its depth, or by a little.
enum class Deepening : bool { slight, twofold };

bool holds(const Problem& problem, const Constraint& constraint, Deepening deepening) {
  const double sink = tolerance::sink * problem.width(constraint) + constraint.slop;
  // Not so one that a jam has only just pressed past the limit, or that a driver presses: it would
  // deepen in each step.
  const bool may_deepen = constraint.has(Constraint::deep) && !constraint.has(Constraint::driven) &&
                          -constraint.gap > 4 * sink;
  const double start = !may_deepen                       ? constraint.gap
                       : deepening == Deepening::twofold ? 2 * constraint.gap
                                                         : constraint.gap - sink;
  const double allowed = std::min(start - tolerance::at_rest * constraint.slop, -sink);
  return clearance(problem, constraint, allowed) >= allowed;
}

/// What lies just beyond its swept box may stop it, so the box does not leap to where it would go.
Request more_slack(const Problem& problem, const SolverBody& body, float most) {
  const float leap = std::max(tolerance::sweep_growth * body.sweep_radius,
                              tolerance::far_sweep * problem.stored(body.slot).width);
  return {Request::Need::slack, body.slot,
          std::min({2 * (body.slack() + body.overshoot()), leap, most})};
}

}  // namespace

void Projection::begin(const Problem& problem, std::span<const std::uint32_t> constraints) {
  graph_.build(problem, constraints);
  retreats_.assign(problem.bodies.size(), {});
}

void Projection::begin_with_all(const Problem& problem) {
  chosen_.resize(problem.constraints.size());
  std::iota(chosen_.begin(), chosen_.end(), 0);
  begin(problem, chosen_);
}

void Projection::cut(Problem& problem, std::uint32_t body, float fraction) {
  Retreat& retreat = retreats_[body];
  if (body == 0 || fraction >= retreat.fraction) return;
  if (++retreat.cuts > most_cuts) fraction = 0;
  const float factor = fraction / retreat.fraction;
  retreat.fraction = fraction;
  problem.bodies[body].move = fraction > 0 ? problem.bodies[body].move * factor : Vec2(0, 0);
  if (!problem.rotors.empty())
    problem.rotors[body].set_turn(fraction > 0 ? problem.rotors[body].turn * factor : 0);
  queue_.insert(queue_.end(), graph_.at(body).begin(), graph_.at(body).end());
}

void Projection::fit_swept_box(Problem& problem, std::uint32_t index) {
  const SolverBody& body = problem.bodies[index];
  float fraction = 1;
  for (const int axis : {0, 1}) {
    const float edge = body.predicted[axis] * body.middle +
                       (body.move[axis] > 0 ? body.sweep_radius : -body.sweep_radius);
    if (std::abs(body.move[axis]) > std::abs(edge))
      fraction = std::min(fraction, edge / body.move[axis]);
  }
  cut(problem, index, retreats_[index].fraction * std::max(fraction, 0.0F));
}

/// A line allows the start and the proposal, and so all between: two bodies that are cut alike keep
/// to it. What a turn adds to that shrinks with the square of the cut.
void Projection::retreat(Problem& problem, std::span<const std::uint32_t> constraints) {
  queue_.assign(constraints.begin(), constraints.end());
  for (std::size_t next = 0; next < queue_.size();) {  // Each cut adds to it.
    Constraint& constraint = problem.constraints[queue_[next++]];
    if (holds(problem, constraint, Deepening::twofold)) continue;
    constraint.mark_as_pushing();
    const float of_a = retreats_[constraint.a == 0 ? constraint.b : constraint.a].fraction;
    const float of_b = retreats_[constraint.b == 0 ? constraint.a : constraint.b].fraction;
    const float fraction = of_a == of_b ? of_a / 2 : std::min(of_a, of_b);
    cut(problem, constraint.a, fraction);
    cut(problem, constraint.b, fraction);
  }
  if (problem.log != nullptr) problem.log->net(problem, Stage::limit);
}

void Projection::after_exact(Problem& problem, DirectSolver::Result result,
                             std::vector<Request>* requests) {
  float overshoot = 0;
  for (const SolverBody& body : problem.bodies) overshoot = std::max(overshoot, body.overshoot());
  if (overshoot <= 0 && result != DirectSolver::Result::doubtful && !problem.has(Constraint::deep))
    return;
  begin_with_all(problem);
  const float limit = problem.launch_limit();
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    const SolverBody& body = problem.bodies[i];
    if (const float distance = length(body.move); distance > limit)
      cut(problem, i, limit / distance);
    if (body.overshoot() <= 0) continue;
    if (requests != nullptr) requests->push_back(more_slack(problem, body, max_magnitude));
    fit_swept_box(problem, i);
  }
  retreat(problem, chosen_);
}

void Projection::keep_apart(Problem& problem, std::span<const std::uint32_t> constraints) {
  begin(problem, constraints);
  retreat(problem, constraints);
}

void Projection::keep_all_apart(Problem& problem) {
  begin_with_all(problem);
  retreat(problem, chosen_);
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
  if (problem.log != nullptr) problem.log->net(problem, Stage::limit);
}

void Projection::after_approximate(Problem& problem, std::span<const std::uint32_t> hard,
                                   DirectSolver& direct, std::vector<Request>* requests) {
  const auto ask_for_slack = [&](const SolverBody& body) {
    const float most =
        length(body.predicted) + tolerance::wholesale_slack * problem.stored(body.slot).width;
    const Request request = more_slack(problem, body, most);
    if (requests != nullptr && request.slack > body.slack()) requests->push_back(request);
  };
  float limit = -1;
  for (SolverBody& body : problem.bodies.subspan(1)) {
    if (body.overshoot() <= 0) continue;
    const float half_width = problem.stored(body.slot).width / 2;
    if (length(body.move) > half_width) {
      if (limit < 0) limit = problem.launch_limit();
      body.move *= std::min(limit / length(body.move), 1.0F);
    }
    // Solving a crowd again is dear, and a little more overlap for a step is not.
    if (body.overshoot() > half_width) ask_for_slack(body);
    const Vec2 middle = body.predicted * body.middle;
    for (const int axis : {0, 1}) {
      body.move[axis] = std::clamp(body.move[axis], middle[axis] - body.sweep_radius,
                                   middle[axis] + body.sweep_radius);
    }
  }
  if (problem.log != nullptr) problem.log->net(problem, Stage::limit);
  if (hard.empty()) return;

  begin(problem, hard);
  for (const std::uint32_t index : hard) {
    const Constraint& constraint = problem.constraints[index];
    const std::uint32_t body = problem.yields(constraint.a) ? constraint.a : constraint.b;
    if (problem.yields(body) && clearance(problem, constraint, 0) < -constraint.slop)
      direct.project(problem, graph_.at(body));
  }
  if (problem.log != nullptr) problem.log->net(problem, Stage::wall);

  const auto overshoots = [&](std::uint32_t body) {
    return problem.bodies[body].overshoot() > problem.bodies[body].sweep_radius * 1e-6F;
  };
  for (const std::uint32_t index : hard) {
    // Or a body that has too little room to get out of its way would stop a driver.
    for (const std::uint32_t end : {problem.constraints[index].a, problem.constraints[index].b}) {
      if (problem.constraints[index].has(Constraint::driven) && overshoots(end))
        ask_for_slack(problem.bodies[end]);
    }
  }
  for (const std::uint32_t index : hard) {
    for (const std::uint32_t end : {problem.constraints[index].a, problem.constraints[index].b}) {
      if (overshoots(end)) fit_swept_box(problem, end);
    }
  }
  retreat(problem, hard);
}

}  // namespace shove::detail
