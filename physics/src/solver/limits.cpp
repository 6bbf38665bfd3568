#include "solver/limits.hpp"

#include <algorithm>

namespace shove::detail {
namespace {

/// The fraction of its move that keeps a mover within its reach.
float fraction_in_reach(const Mover& mover) {
  const float radius = mover.reach_radius;
  float fraction = 1;
  for (const int axis : {0, 1}) {
    const float edge = mover.own[axis] * mover.middle + (mover.move[axis] > 0 ? radius : -radius);
    if (std::abs(mover.move[axis]) > std::abs(edge)) {
      fraction = std::min(fraction, edge / mover.move[axis]);
    }
  }
  return std::max(fraction, 0.0F);
}

/// What lies just beyond its reach may stop it, so the reach does not leap to where it would go.
float wanted_slack(const Problem& problem, const Mover& mover) {
  return std::min(2 * (mover.slack() + mover.overreach()),
                  std::max(tolerance::reach_growth * mover.reach_radius,
                           tolerance::far_reach * problem.state->bodies[mover.slot].width));
}

void ask_if_far_out(const Problem& problem, const Mover& mover, float limit,
                    std::vector<Request>* requests) {
  const float width = problem.state->bodies[mover.slot].width;
  if (requests == nullptr || mover.overreach() <= width / 2) return;
  if (problem.crowd)
    limit = std::min(limit, length(mover.own) + tolerance::wholesale_slack * width);
  const float slack = std::min(wanted_slack(problem, mover), limit);
  if (slack > mover.slack()) requests->push_back({Request::Need::slack, mover.slot, slack});
}

}  // namespace

float launch_limit(const Problem& problem) {
  float move = 0;
  for (const Mover& mover : problem.movers) move = std::max(move, dot(mover.own, mover.own));
  return std::max(tolerance::launch_per_move * std::sqrt(move) +
                      tolerance::launch_per_depth * problem.deepest_start,
                  problem.least_launch);
}

bool needs_limits(const Problem& problem) {
  float excess = 0;
  for (const Mover& mover : problem.movers) excess = std::max(excess, mover.overreach());
  for (const Row& row : problem.rows) {
    excess =
        std::max(excess, std::max(-problem.room(row) - row.slop, static_cast<float>(row.deep())));
  }
  return excess > 0;
}

void limit_together(Problem& problem, std::vector<Request>* requests) {
  float furthest = 0;
  bool in_reach = true;
  const bool bad_start = std::ranges::any_of(problem.rows, &Row::deep);
  for (const Mover& mover : problem.movers) {
    furthest = std::max(furthest, dot(mover.move, mover.move));
    in_reach &= mover.overreach() <= 0;
  }
  if (in_reach && !bad_start) return;
  float fraction = furthest > 0 ? std::min(launch_limit(problem) / std::sqrt(furthest), 1.0F) : 1;
  for (Mover& mover : problem.movers) mover.move *= fraction;
  fraction = 1;
  for (const Mover& mover : problem.movers) {
    if (mover.overreach() <= 0) continue;
    fraction = std::min(fraction, fraction_in_reach(mover));
    if (requests != nullptr) {
      requests->push_back({Request::Need::slack, mover.slot, wanted_slack(problem, mover)});
    }
  }
  for (Mover& mover : problem.movers) mover.move *= fraction;
}

void limit_crowd(Problem& problem, std::vector<Request>* requests) {
  const float limit = launch_limit(problem);
  for (Mover& mover : problem.movers.subspan(1)) {
    if (dot(mover.move, mover.move) > limit * limit) mover.move *= limit / length(mover.move);
    if (mover.overreach() > 0) {
      ask_if_far_out(problem, mover, limit, requests);
      const Vec2 middle = mover.own * mover.middle;
      for (const int axis : {0, 1}) {
        mover.move[axis] = std::clamp(mover.move[axis], middle[axis] - mover.reach_radius,
                                      middle[axis] + mover.reach_radius);
      }
    }
    if (mover.inverse_mass == 0) [[unlikely]] {
      mover.move = only_stopped(mover.own, mover.move, 0);
      mover.move *= fraction_in_reach(mover);
    }
  }
}

void limit_held(Problem& problem, std::vector<Request>* requests) {
  for (const std::uint32_t index : problem.held_rows) {
    for (const std::uint32_t end : {problem.rows[index].a, problem.rows[index].b}) {
      Mover& mover = problem.movers[end];
      if (mover.overreach() <= 0) continue;
      ask_if_far_out(problem, mover, max_magnitude, requests);
      mover.move *= fraction_in_reach(mover);
    }
  }
}

}  // namespace shove::detail
