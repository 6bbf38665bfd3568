#include "step/cores.hpp"

#include "narrow/axes.hpp"
#include "narrow/turning.hpp"
#include "solver/clearance.hpp"

namespace shove::detail {

Cores::Give Cores::give_of(std::uint32_t slot, Vec2 direction, float arm) const {
  const StepBody& body = state_.step_bodies[slot];
  const Vec2 move = along_own_axis(state_, slot, direction) * body.evened;
  float turn =
      arm * body.inverse_inertia * (body.inverse_mass > 0 ? body.evened / body.inverse_mass : 1);
  if (turn != 0) {
    const Vec2 range = turn_limits_of(state_, frame_, slot);
    if (turn < 0 ? state_.moves[slot].turn <= range.x : state_.moves[slot].turn >= range.y)
      turn = 0;
  }
  return {move, turn, dot(move, direction) + turn * arm};
}

/// Where no push moves either, each gives up its part of the motion that brings them together.
void Cores::stop_drivers(Lane lane, float depth) {
  const Vec2 normal = lane.normal();
  Vec2& of_a = state_.moves[lane.moved_a()].move;
  Vec2& of_b = state_.moves[lane.b()].move;
  const float by_a = std::max(dot(of_a, normal), 0.0F);
  const float by_b = std::max(-dot(of_b, normal), 0.0F);
  if (by_a + by_b == 0) return;
  const float part = std::min(depth / (by_a + by_b), 1.0F);
  of_a -= along_own_axis(state_, lane.a(), normal) * (by_a * part);
  of_b += along_own_axis(state_, lane.b(), normal) * (by_b * part);
}

void Cores::push_apart(std::uint32_t id, PushLog* log) {
  const Lane lane = state_.table.lane(id);
  const Clearance left = clearance_of(state_, lane, lane.floor());
  if (left.gap >= lane.floor()) return;
  // A little further than it must, so that the next push nearby does not undo it at once.
  const float depth =
      tolerance::overshoot * (lane.floor() - left.gap) + tolerance::touch * lane.width();
  const Vec2 normal = left.normal;
  const Give a = lane.has(trait::fixed_a) ? Give{} : give_of(lane.a(), -normal, -left.arm_a);
  const Give b = lane.has(trait::fixed_b) ? Give{} : give_of(lane.b(), normal, left.arm_b);
  const float total = a.total + b.total;
  lane.mark_as_pushing();
  if (!(total > 0)) stop_drivers(lane, depth);
  for (const auto& [slot, give] : {std::pair(lane.moved_a(), a), std::pair(lane.b(), b)}) {
    if (total > 0 ? give.total <= 0 : slot == 0) continue;
    moved_.insert(slot);
    if (!(total > 0)) continue;
    StepMove& move = state_.moves[slot];
    const float part = std::min(depth, state_.bodies[slot].width + length(move.move)) / total;
    // Pushes that do not converge, or an axis nearly across them, would lead ever further away.
    const float core = state_.step_bodies[slot].core * state_.bodies[slot].width;
    const float most =
        std::max(length(move.move), frame_.scale.launch_limit + tolerance::heap_launch * core);
    move.move = along_axis(state_, slot, shortened(move.move + give.move * part, most));
    move.load = std::max(move.load, token_load);
    if (give.turn != 0) {
      const Vec2 range = turn_limits_of(state_, frame_, slot);
      move.turn = std::clamp(move.turn + give.turn * part, range.x, range.y);
    }
    if (log != nullptr)
      log->net(lane.is(status::hard) ? Stage::wall : Stage::crowd, slot, lane.other(slot), 1);
  }
}

void Cores::keep(Marks& suspects, Marks& touched, PushLog* log) {
  if (suspects.empty()) return;
  std::size_t budget = 0;
  for (const std::uint64_t word : state_.crowd_bits)
    budget += tolerance::core_pushes * static_cast<std::size_t>(std::popcount(word));
  groups_.clear();
  while (!suspects.empty()) {
    too_deep_.clear();
    for (const std::uint32_t id : suspects) {
      // It may have gone with a broken body.
      if (!state_.table.holds(id)) continue;
      const Lane lane = state_.table.lane(id);
      touched.insert(id);
      if (lane.is(status::crowded) &&
          !(clearance_of(state_, lane, lane.floor()).gap >= lane.floor()))
        too_deep_.append() = id;
    }
    suspects.clear();
    sort_constraints(state_, too_deep_);
    moved_.clear();
    const std::uint32_t count = too_deep_.size();

    if (budget >= count) {
      budget -= count;
      for (const std::uint32_t id : too_deep_) {
        push_apart(id, log);
        suspects.insert(id);
      }
    } else {
      budget = 0;
      // A fast body will stop at its plane, which must not be one that was chosen for a way past.
      for (const std::uint32_t id : too_deep_) {
        if (!state_.table.lane(id).has(trait::link | trait::at_wall)) planes_.choose_normal(id);
      }
      groups_.join(too_deep_, frame_.scale.launch_limit, moved_);
    }
    for (const std::uint32_t slot : moved_) {
      growth_.follow(slot);
      for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) suspects.insert(edge.id);
    }
    for (const std::uint32_t id : growth_.admit()) suspects.insert(id);
  }
}

}  // namespace shove::detail
