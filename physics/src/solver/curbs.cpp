#include "solver/curbs.hpp"

#include <algorithm>

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

float very_fast_move(const Problem& problem, const Mover& mover) {
  return tolerance::very_fast * problem.state->bodies[mover.slot].width;
}

}  // namespace

bool is_very_fast(const Problem& problem, const Mover& mover) {
  return length(mover.own) > very_fast_move(problem, mover);
}

bool Curbs::apply(Problem& problem) {
  first_hits_.assign(problem.movers.size(), 1);
  for (const Row& row : problem.rows) {
    const float approach = dot(row.normal, problem.movers[row.a].own - problem.movers[row.b].own);
    const float room = std::max(row.gap, 0.0F);
    if (approach <= room + row.slop) continue;
    for (const std::uint32_t end : {row.a, row.b})
      first_hits_[end] = std::min(first_hits_[end], room / approach);
  }
  own_moves_.resize(problem.movers.size());
  bool any = false;
  for (std::size_t i = 1; i < problem.movers.size(); ++i) {
    Mover& mover = problem.movers[i];
    own_moves_[i] = mover.own;
    if (first_hits_[i] == 1 || !is_very_fast(problem, mover)) continue;
    const float fraction = first_hits_[i] + very_fast_move(problem, mover) / length(mover.own);
    if (fraction >= 1) continue;
    mover.own *= fraction;
    any = true;
  }
  return any;
}

void Curbs::lift(Problem& problem) {
  for (std::size_t i = 1; i < problem.movers.size(); ++i) {
    Mover& mover = problem.movers[i];
    if (problem.log != nullptr)
      problem.log->single(Stage::limit, none, mover.slot, mover.own - own_moves_[i]);
    mover.own = own_moves_[i];
  }
}

}  // namespace shove::detail
