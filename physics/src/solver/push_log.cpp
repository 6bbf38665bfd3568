#include "solver/push_log.hpp"

#include <algorithm>

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

/// A net move of less than this many widths is rounding.
constexpr double least_logged = 2e-6;

}  // namespace

PushLog::Motion PushLog::motion_of(const Problem& problem, std::size_t body) {
  if (problem.rotors.empty()) return {problem.bodies[body].move};
  return {DVec2(problem.bodies[body].move) + problem.rotors[body].swing(),
          problem.rotors[body].turn};
}

void PushLog::begin_island(std::uint32_t island, const Problem& problem) {
  island_ = island;
  logged_.resize(problem.bodies.size());
  for (std::size_t i = 0; i < logged_.size(); ++i) logged_[i] = motion_of(problem, i);
}

void PushLog::shared(std::uint32_t a, std::uint32_t b, const Shared& push) {
  const Vec2 mtv = push.normal * push.depth;
  entries_.push_back({{push.stage, push.iteration, state_.id_of(a), state_.id_of(b), push.normal,
                       mtv, state_.details[a].mass, state_.details[b].mass, push.share_a,
                       push.share_b, -mtv * push.share_a, mtv * push.share_b, push.turn_a,
                       push.turn_b, true, push.load, push.carried},
                      island_});
}

void PushLog::shared(const Constraint& constraint, const Shared& push) {
  if (push.depth == 0) return;
  if (constraint.is_rail()) return;  // What it bore comes out in the body's net move.
  shared(constraint.slot_a, constraint.slot_b, push);
  logged_[constraint.a].move += DVec2(entries_.back().push.move_a);
  logged_[constraint.b].move += DVec2(entries_.back().push.move_b);
}

void PushLog::single(Stage stage, std::uint32_t a, std::uint32_t b, Vec2 move, float turn) {
  const float distance = length(move);
  if (distance == 0 && turn == 0) return;
  TracePush push{.stage = stage, .b = state_.id_of(b), .mtv = move, .turn_b = turn};
  if (distance > 0) push.normal = move / distance;
  push.mass_b = state_.details[b].mass;
  push.move_b = move;
  if (a != none) {
    push.a = state_.id_of(a);
    push.mass_a = state_.details[a].mass;
  }
  entries_.push_back({push, island_});
}

void PushLog::net(const Problem& problem, Stage stage) {
  struct Cause {
    std::uint32_t slot = none;
    double work = 0;
  };
  std::vector<Cause> causes(logged_.size());
  const auto consider = [&](std::uint32_t body, std::uint32_t other, DVec2 force) {
    const DVec2 move = motion_of(problem, body).move - logged_[body].move;
    const double work = move == DVec2(0, 0) ? length(force) : dot(force, move);
    if (work > causes[body].work)
      causes[body] = {other != problem.bodies[body].slot ? other : none, work};
  };
  for (const Constraint& constraint : problem.constraints) {
    const bool soft = problem.yields(constraint.a) && problem.yields(constraint.b);
    if (stage == Stage::limit || (stage == Stage::wall && soft)) continue;
    consider(constraint.a, constraint.slot_b,
             -DVec2(constraint.normal) * double{constraint.impulse});
    consider(constraint.b, constraint.slot_a,
             DVec2(constraint.normal) * double{constraint.impulse});
  }
  for (std::size_t i = 1; i < logged_.size(); ++i) {
    const std::uint32_t slot = problem.bodies[i].slot;
    const Motion now = motion_of(problem, i);
    const Motion change{now.move - logged_[i].move, now.turn - logged_[i].turn};
    if (length(change.move) < least_logged * state_.bodies[slot].width && change.turn == 0)
      continue;
    single(stage, causes[i].slot, slot, change.move,
           static_cast<float>(change.turn / radians_per_degree));
    logged_[i] = now;
  }
}

void PushLog::exact(const Problem& problem, Stage stage) {
  const auto give_of = [&](const Constraint& constraint) {
    return problem.bodies[constraint.a].inverse_mass + problem.bodies[constraint.b].inverse_mass;
  };
  const bool adds_up = std::ranges::all_of(problem.constraints, [&](const Constraint& constraint) {
    return constraint.impulse * give_of(constraint) * tolerance::rounding <= constraint.slop;
  });
  for (const Constraint& constraint : problem.constraints) {
    const float give = give_of(constraint);
    if (stage == Stage::coupled || (stage == Stage::jam && !adds_up) ||
        give * load_of(constraint.impulse) == 0)
      continue;
    shared(constraint, {stage, 0, constraint.normal, constraint.impulse * give,
                        problem.bodies[constraint.a].inverse_mass / give,
                        problem.bodies[constraint.b].inverse_mass / give, 0, 0,
                        stage == Stage::jam ? constraint.impulse : 0});
  }
  net(problem, stage);
}

}  // namespace shove::detail
