#include "solver/crush.hpp"

#include <algorithm>
#include <ranges>

namespace shove::detail {

bool CrushFinder::may_crush(std::uint32_t pusher, float victim_inverse_mass) const {
  // The margin lets a ratio of exactly crush_ratio through the rounding of the two inverses.
  return state_.bodies[pusher].inverse_mass * state_.settings.crush_ratio <=
         victim_inverse_mass * 1.000001F;
}

void CrushFinder::follow_load(std::uint32_t pusher) {
  const StepMove& own = state_.moves[pusher];
  // In a crowd the load spreads over many paths.
  const float least_load =
      state_.step_bodies[pusher].core > 0 ? 0 : tolerance::brushing * own.load / 2;
  const auto for_each_load = [&](std::uint32_t slot, auto visit) {
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
      const Lane lane = state_.table.lane(edge.id);
      if (lane.push() > least_load && !lane.has(trait::link | trait::blocking) &&
          edge.other != pusher)
        visit(edge.other, -lane.towards(slot));
    }
  };
  const auto reach = [&](std::uint32_t slot, Vec2 direction, float blocked) {
    if (state_.bodies[slot].inverse_mass > 0 && !state_.bodies[slot].wall && reached_.insert(slot))
      nodes_[slot] = {pusher, direction, blocked};
  };

  std::uint32_t next = reached_.size();
  for_each_load(pusher, [&](std::uint32_t other, Vec2 direction) {
    const float wanted = dot(own.predicted, direction);
    const float made = dot(own.move, direction);
    // Less of its move along the normal is sliding past, not driving in.
    if (wanted > tolerance::accepted_per_move * length(own.predicted) &&
        made < tolerance::stalled * wanted)
      reach(other, direction, wanted - std::max(made, 0.0F));
  });
  for (; next < reached_.size(); ++next) {
    const std::uint32_t here = reached_[next];
    for_each_load(here, [&](std::uint32_t other, Vec2 direction) {
      if (dot(direction, nodes_[here].direction) < tolerance::brushing) return;
      if (state_.bodies[other].inverse_mass == 0 || state_.bodies[other].wall) {
        // One that moves off, or is pushing from the side, backs nothing.
        nodes_[here].backed |=
            dot(state_.moves[other].move, direction) < tolerance::stalled * nodes_[here].blocked;
      } else {
        hops_.push_back({here, other});
        reach(other, direction, nodes_[here].blocked);
      }
    });
  }
}

void CrushFinder::find(std::span<const std::uint32_t> stalled) {
  pushers_.clear();
  const bool in_crowds = state_.solver_steps % tolerance::crowd_crush_steps == 0;
  for (const std::uint32_t id : stalled) {
    for (const std::uint32_t slot : {state_.table[id].a, state_.table[id].b}) {
      if ((in_crowds || state_.step_bodies[slot].core == 0) &&
          may_crush(slot, state_.largest_inverse_mass) && !is_zero(state_.moves[slot].predicted))
        pushers_.insert(slot);
    }
  }
  if (pushers_.empty()) return;
  // The heaviest pusher claims a body first, so each is visited once.
  std::ranges::sort(pushers_, {}, [&](std::uint32_t slot) {
    return std::pair(state_.bodies[slot].inverse_mass, state_.order_of(slot));
  });
  nodes_.resize(state_.bodies.size());
  reached_.clear();
  hops_.clear();
  for (const std::uint32_t pusher : pushers_) follow_load(pusher);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Hop& hop : std::views::reverse(hops_)) {
      if (nodes_[hop.to].backed && !std::exchange(nodes_[hop.from].backed, true)) changed = true;
    }
  }

  float blocked = 0;
  for (const std::uint32_t victim : reached_) {
    const Node& node = nodes_[victim];
    if (!node.backed || !may_crush(node.pusher, state_.bodies[victim].inverse_mass)) continue;
    frame_.pins.push_back({victim, node.pusher, node.blocked, -node.direction});
    blocked = std::max(blocked, node.blocked);
  }
  // In a heap the load shifts between equal paths. A body that stays put in it is still crushed.
  reached_.clear();
  for (const Pin& pin : frame_.pins) reached_.insert(pin.victim);
  for (std::uint32_t next = 0; next < reached_.size(); ++next) {
    for (const ContactTable::Edge& edge : state_.table.edges_of(reached_[next])) {
      const bool in_episode = state_.details[edge.other].crushed_until > state_.step_count;
      if (in_episode && length(state_.moves[edge.other].move) < blocked &&
          reached_.insert(edge.other))
        frame_.pins.push_back({edge.other, none});
    }
  }
}

}  // namespace shove::detail
