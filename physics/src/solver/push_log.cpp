#include "solver/push_log.hpp"

namespace shove::detail {

void PushLog::begin_island(std::uint32_t island) {
  island_ = island;
  island_begin_ = entries_.size();
}

void PushLog::restart_from(Stage stage) {
  while (entries_.size() > island_begin_ && entries_.back().push.stage >= stage)
    entries_.pop_back();
}

void PushLog::shared(std::uint32_t a, std::uint32_t b, const Shared& push) {
  const Vec2 mtv = push.normal * push.depth;
  entries_.push_back(
      {{push.stage, push.iteration, state_.id_of(a), state_.id_of(b), push.normal, mtv,
        state_.details[a].mass, state_.details[b].mass, push.share_a, push.share_b,
        -mtv * push.share_a, mtv * push.share_b, push.turn_a, push.turn_b, true},
       island_});
}

void PushLog::pushed(const Problem& problem, const Row& row, float load, Stage stage,
                     int iteration) {
  if (load == 0) return;
  const Pair& pair = problem.pairs[row.pair];
  shared(
      pair.a, pair.b,
      {stage, iteration, row.normal, load / row.mass, problem.movers[row.a].inverse_mass * row.mass,
       problem.movers[row.b].inverse_mass * row.mass});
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

void PushLog::mark(const Problem& problem) {
  marks_.clear();
  for (const Mover& mover : problem.movers) marks_.push_back(mover.move);
}

void PushLog::moved_since_mark(const Problem& problem, Stage stage) {
  struct Cause {
    std::uint32_t slot = none;
    float work = 0;
  };
  std::vector<Cause> causes(marks_.size());
  const auto consider = [&](std::uint32_t mover, std::uint32_t other, Vec2 force) {
    const float work = dot(force, problem.movers[mover].move - marks_[mover]);
    if (work > causes[mover].work) causes[mover] = {other, work};
  };
  for (const Row& row : problem.rows) {
    if (stage == Stage::limit || (stage == Stage::wall && row.a != 0 && row.b != 0)) continue;
    consider(row.a, problem.pairs[row.pair].b, -row.normal * row.load);
    consider(row.b, problem.pairs[row.pair].a, row.normal * row.load);
  }
  for (std::size_t i = 1; i < marks_.size(); ++i) {
    single(stage, causes[i].slot, problem.movers[i].slot, problem.movers[i].move - marks_[i]);
  }
}

}  // namespace shove::detail
