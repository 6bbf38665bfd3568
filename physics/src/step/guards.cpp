#include "step/guards.hpp"

#include <algorithm>

namespace shove::detail {
namespace {

bool moves(Lane lane, std::uint32_t slot) {
  return !lane.has(trait::link | (lane.b() == slot ? trait::fixed_b : trait::fixed_a));
}

}  // namespace

void Guards::shield(std::uint32_t id, std::uint32_t slot) {
  state_.table.lane(id)[&DiskBlock::traits] |=
      state_.table[id].b == slot ? trait::shields_b : trait::shields_a;
  shielded_.append() = id;
}

bool Guards::is_driven(const Approach& approach, std::uint32_t id, std::uint32_t slot,
                       std::uint32_t depth) {
  const std::uint32_t item = 2 * id + (state_.table[id].b == slot ? 1 : 0);
  if (!seen_.insert(item)) return driven_.contains(item);
  const Lane lane = state_.table.lane(id);
  const std::uint32_t pusher = lane.other(slot);
  const Vec2 way = lane.towards(slot);
  if (state_.bodies[pusher].wall || !moves(lane, slot)) return false;
  bool driven = false;
  if ((state_.options[pusher].layers & approach.pushed_by) == 0) {
    driven = dot(state_.moves[pusher].predicted, way) > lane.bound() ||
             (lane.push() > 0 && !approach.walking);
    if (driven && approach.walking && moves(lane, pusher) &&
        state_.bodies[pusher].inverse_mass > 0) {
      shield(id, slot);
      return false;
    }
  } else if (state_.bodies[pusher].inverse_mass > 0 && depth < tolerance::most_exact_pushes) {
    for (const ContactTable::Edge& edge : state_.table.edges_of(pusher)) {
      if (dot(state_.table.lane(edge.id).towards(pusher), way) > tolerance::brushing)
        driven |= is_driven(approach, edge.id, pusher, depth + 1);
    }
  }
  if (driven) driven_.insert(item);
  return driven;
}

std::span<const std::uint32_t> Guards::raise(std::span<const std::uint32_t> ids) {
  approaches_.clear();
  for (const std::uint32_t id : ids) {
    if (!state_.table.holds(id) || !state_.table.lane(id).has(trait::guarded)) continue;
    for (const std::uint32_t slot : {state_.table[id].a, state_.table[id].b}) {
      if (state_.is(slot, Options::guarded) && state_.bodies[slot].inverse_mass > 0)
        approaches_.append() = {
            state_.extras(slot).pushed_by,
            dot(state_.moves[slot].predicted, state_.table.lane(id).towards(slot)) < 0,
            state_.order_of(slot),
            state_.table[id].colour,
            slot,
            id};
    }
  }
  std::ranges::sort(approaches_);
  const std::uint32_t before = shielded_.size();
  bool any_forbidden = false;
  for (const Approach& approach : approaches_) {
    if (&approach == approaches_.data() || (&approach)[-1].pushed_by != approach.pushed_by ||
        (&approach)[-1].walking != approach.walking) {
      seen_.clear();
      driven_.clear();
      any_forbidden = std::ranges::any_of(frame_.slots, [&](std::uint32_t slot) {
        return (state_.options[slot].layers & approach.pushed_by) == 0 &&
               !state_.bodies[slot].sensor;
      });
    }
    const Lane lane = state_.table.lane(approach.id);
    if (any_forbidden && moves(lane, lane.other(approach.slot)) &&
        is_driven(approach, approach.id, approach.slot, 0))
      shield(approach.id, approach.slot);
  }
  return std::span(shielded_).subspan(before);
}

void Guards::lower() {
  for (const std::uint32_t id : shielded_) {
    if (state_.table.holds(id))
      state_.table.lane(id)[&DiskBlock::traits] &= ~(trait::shields_a | trait::shields_b);
  }
  shielded_.clear();
}

}  // namespace shove::detail
