#include "solver/push_log.hpp"

#include <algorithm>

#include "narrow/turning.hpp"
#include "solver/island.hpp"

namespace shove::detail {

void PushLog::shared(std::uint32_t a, std::uint32_t b, const Shared& push) {
  const Vec2 mtv = push.normal * push.depth;
  pushes_.push_back({push.stage, push.iteration, state_.id_of(a), state_.id_of(b), push.normal, mtv,
                     state_.details[a].mass, state_.details[b].mass, push.share_a, push.share_b,
                     -mtv * push.share_a, mtv * push.share_b, push.turn_a, push.turn_b, true,
                     push.load, push.carried});
}

void PushLog::single(Stage stage, std::uint32_t a, std::uint32_t b, Vec2 move, float turn,
                     int iteration) {
  const float distance = length(move);
  if (distance == 0 && turn == 0) return;
  TracePush push{
      .stage = stage, .iteration = iteration, .b = state_.id_of(b), .mtv = move, .turn_b = turn};
  if (distance > 0) push.normal = move / distance;
  push.mass_b = state_.details[b].mass;
  push.move_b = move;
  if (a != none) {
    push.a = state_.id_of(a);
    push.mass_a = state_.details[a].mass;
  }
  pushes_.push_back(push);
}

void PushLog::log_lane(Lane lane, Shared push) {
  if (push.depth == 0) return;
  std::uint32_t a = lane.a();
  std::uint32_t b = lane.b();
  push.normal = lane.normal();
  push.share_b = 1 - push.share_a;
  if (a > b) {
    std::swap(a, b);
    std::swap(push.share_a, push.share_b);
    push.normal = 0.0F - push.normal;
  }
  shared(a, b, push);
  logged_[a].move += DVec2(pushes_.back().move_a);
  logged_[b].move += DVec2(pushes_.back().move_b);
}

void PushLog::log_impulse(Lane lane, Stage stage, int iteration, float impulse) {
  const float give = lane[&DiskBlock::give_a] + lane[&DiskBlock::give_b];
  const bool crowded = lane.is(status::crowded);
  if (lane.manifold() != nullptr || give * load_of(std::abs(impulse)) == 0) return;
  log_lane(lane, {.stage = stage,
                  .iteration = iteration,
                  .depth = impulse * give,
                  .share_a = lane[&DiskBlock::give_a] / give,
                  .load = crowded || stage == Stage::jam ? impulse : 0,
                  .carried = crowded && iteration == 0});
}

PushLog::Motion PushLog::unexplained(std::uint32_t slot) const {
  const std::uint32_t index = state_.awake_indices[slot];
  const StepMove& move = state_.moves[slot];
  const auto [predicted, turn] = frame_.turn_of(index);
  const Vec2 start = state_.step_bodies[slot].start;
  const DVec2 swing =
      DVec2(swing_of(state_, slot, start, turn)) - DVec2(swing_of(state_, slot, start, predicted));
  return {DVec2(move.move) - DVec2(frame_.predicted_of(index)) + swing - logged_[slot].move,
          double{turn} - predicted - logged_[slot].turn};
}

std::uint32_t PushLog::cause_of(std::uint32_t slot) const {
  const DVec2 move = unexplained(slot).move;
  std::pair<double, std::uint32_t> most{0, none};
  for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
    const Lane lane = state_.table.lane(edge.id);
    const DVec2 force = DVec2(lane.towards(slot)) * double{lane.load()};
    const double work = move == DVec2(0, 0) ? length(force) : dot(force, move);
    if (work > most.first) most = {work, edge.other};
  }
  return most.second;
}

bool PushLog::is_coupled(std::uint32_t slot) const {
  return std::ranges::any_of(state_.table.lanes_of(slot), [&](Lane lane) {
    return lane.push() > 0 && (lane.manifold() != nullptr || lane.has(trait::hitch) ||
                               (lane.has(trait::link) && state_.bodies[slot].turning));
  });
}

void PushLog::net(Stage stage, std::uint32_t slot, std::uint32_t cause, int iteration) {
  const Motion change = unexplained(slot);
  // Less is rounding.
  if (length(change.move) < 0.02 * tolerance::slop * state_.bodies[slot].width &&
      std::abs(change.turn) < tolerance::least_turn)
    return;
  single(stage, cause, slot, change.move, static_cast<float>(change.turn), iteration);
  logged_[slot] = {logged_[slot].move + change.move, logged_[slot].turn + change.turn};
}

void PushLog::note_warm_start() {
  warm_.assign(state_.table.id_count(), 0);
  for (std::uint32_t id = 0; id < warm_.size(); ++id)
    warm_[id] = state_.table.holds(id) ? state_.table.lane(id).push() : 0;
}

void PushLog::crowd(std::span<const std::uint32_t> slots) {
  std::vector<std::uint32_t> ids;
  for (const std::uint32_t slot : slots) {
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
      if (state_.step_bodies[slot].core > 0 && edge.is_b) ids.push_back(edge.id);
    }
  }
  sort_constraints(state_, ids);
  for (const std::uint32_t id : ids) {
    const Lane lane = state_.table.lane(id);
    log_impulse(lane, Stage::push, 0, warm_[id]);
    log_impulse(lane, Stage::push, 1, lane.push() - warm_[id]);
    log_lane(lane, {.stage = Stage::crowd,
                    .depth = lane.correction(),
                    .share_a = lane[&DiskBlock::share_a],
                    .load = lane.correction_impulse()});
  }
  for (const std::uint32_t slot : slots) {
    if (state_.step_bodies[slot].core > 0)
      net(is_coupled(slot) ? Stage::coupled : Stage::push, slot, cause_of(slot),
          is_coupled(slot) ? 0 : 1);
  }
}

void PushLog::jam(std::uint32_t slot) {
  net(is_coupled(slot) ? Stage::coupled : Stage::jam, slot, cause_of(slot));
}

void PushLog::finish() {
  std::vector<std::uint32_t> ids;
  std::vector<std::uint32_t> pushing(state_.bodies.size());
  std::vector<bool> cancels(state_.bodies.size());
  for (std::uint32_t id = 0; id < state_.table.id_count(); ++id) {
    if (!state_.table.holds(id) || state_.table.lane(id).is(status::crowded)) continue;
    const Lane lane = state_.table.lane(id);
    if (lane.load() <= 0) continue;
    ids.push_back(id);
    // Loads so large that their rounding would hide their sum tell nothing.
    const bool huge =
        lane.push() * (lane[&DiskBlock::give_a] + lane[&DiskBlock::give_b]) * tolerance::rounding >
        lane.slop();
    for (const std::uint32_t slot : {state_.table[id].a, state_.table[id].b}) {
      pushing[slot] += state_.bodies[slot].wall ? 0 : 1;
      cancels[slot] = cancels[slot] || (huge && !state_.bodies[slot].wall);
    }
  }
  sort_constraints(state_, ids);
  for (const std::uint32_t id : ids) {
    const ConstraintKey& key = state_.table[id];
    const Lane lane = state_.table.lane(id);
    log_lane(
        lane,
        {.stage = Stage::soft, .depth = lane.correction(), .share_a = lane[&DiskBlock::share_a]});
    if (!cancels[key.a] && !cancels[key.b])
      log_impulse(lane, std::max(pushing[key.a], pushing[key.b]) > 1 ? Stage::jam : Stage::push, 0,
                  lane.push());
  }
  for (const std::uint32_t slot : frame_.slots) {
    const bool exact = state_.step_bodies[slot].core == 0;
    const bool by_neighbours =
        exact &&
        (is_coupled(slot) || cancels[slot] ||
         std::ranges::any_of(state_.table.edges_of(slot),
                             [&](const ContactTable::Edge& edge) { return cancels[edge.other]; }));
    if (by_neighbours) {
      jam(slot);
    } else {
      net(Stage::limit, slot, none);
    }
  }
}

}  // namespace shove::detail
