#include "solver/curbs.hpp"

#include <algorithm>

namespace shove::detail {

void Curbs::apply(Problem& problem) {
  if (!problem.has(Constraint::off_mtv)) return;  // A fast body that hits anything has such a line.
  first_hits_.assign(problem.bodies.size(), 1);
  for (const Constraint& constraint : problem.constraints) {
    if (constraint.has(Constraint::slow)) continue;
    const float approach = -dot(constraint.normal, problem.predicted(constraint));
    const float gap = std::max(constraint.gap, 0.0F);
    if (approach <= gap + constraint.slop) continue;
    for (const std::uint32_t end : {constraint.a, constraint.b})
      first_hits_[end] = std::min(first_hits_[end], gap / approach);
  }
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    SolverBody& body = problem.bodies[i];
    if (first_hits_[i] == 1) continue;
    const float past_hit = tolerance::very_fast * problem.stored(body.slot).width;
    if (length(body.predicted) * (1 - first_hits_[i]) > past_hit)
      body.move *= first_hits_[i] + past_hit / length(body.predicted);
  }
}

}  // namespace shove::detail
