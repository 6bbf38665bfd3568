#include "step/islands.hpp"

#include <algorithm>

#include "step/roles.hpp"

namespace shove::detail {
namespace {

std::uint32_t size_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

/// As overlaps(), without branches that a processor could only guess at.
bool reaches_meet(const Aabb& a, const Aabb& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y)) <= 0;
}

/// Exact for a steady deceleration, also in the step in which it stops.
void drag_on_floor(const State& state, Body& body, std::uint32_t slot) {
  const float speed = length(body.velocity);
  const float loss = state.extras(slot).floor_friction / state.settings.steps_per_second;
  if (speed == 0) return;
  body.intended *= speed > loss ? 1 - loss / (2 * speed) : speed / (2 * loss);
  body.velocity *= speed > loss ? 1 - loss / speed : 0;
}

}  // namespace

Stride& begin_stride(State& state, Frame& frame, std::uint32_t slot) {
  Body& body = state.bodies[slot];
  body.stride = size_of(frame.strides);
  const Vec2 last_push = body.last_move - body.intended;
  body.intended = body.velocity / state.settings.steps_per_second;
  if (body.drags) [[unlikely]]
    drag_on_floor(state, body, slot);
  Stride& stride = frame.strides.emplace_back();
  if (body.turning) [[unlikely]] {
    stride.origin_angle = state.details[slot].angle;
    stride.intended_turn = stride.own_turn = stride.turn = own_turn_of(state, slot);
    if (state.extras(slot).hinge) body.intended = {0, 0};
  }
  stride.slot = slot;
  stride.last_push = last_push;
  stride.origin = body.position;
  stride.own = body.intended;
  // Enough for a steady push to go on, and to grow.
  const float own = length(body.intended);
  stride.slack = std::max(std::max(0.25F * own, 1.5F * length(body.last_move) - own),
                          tolerance::release * body.width);
  return stride;
}

void gather_island(const State& state, Frame& frame, std::uint32_t seed, int round) {
  if (frame.strides[seed].round == round) return;
  Island island{.first_mover = size_of(frame.movers), .first_pair = size_of(frame.pairs)};
  const auto enlist = [&](Stride& stride) {
    if (stride.island != none) frame.islands[stride.island].live = false;
    stride.round = round;
    stride.turn = stride.own_turn;
    stride.island = size_of(frame.islands);
    stride.mover = size_of(frame.movers);
    frame.movers.push_back({stride.own, state.bodies[stride.slot].inverse_mass, stride.slot,
                            stride.own, stride.slack});
  };
  frame.movers.push_back({.end_pair = island.first_pair});
  enlist(frame.strides[seed]);

  for (std::uint32_t mine = 1; island.first_mover + mine < frame.movers.size(); ++mine) {
    const std::uint32_t slot = frame.movers[island.first_mover + mine].slot;
    const auto add_pair = [&](Link link, Role role) {
      const Body& other = state.bodies[link.other];
      std::uint32_t theirs = 0;
      if (other.stride != none) {
        Stride& stride = frame.strides[other.stride];
        if (stride.round != round) enlist(stride);
        theirs = stride.mover - island.first_mover;
        if (theirs < mine) return;
      }
      const bool first = slot < link.other;
      Pair& pair = frame.pairs.emplace_back();
      pair.a = std::min(slot, link.other);
      pair.b = std::max(slot, link.other);
      pair.mover_a = first ? mine : theirs;
      pair.mover_b = first ? theirs : mine;
      pair.contact = link.contact;
      pair.role = role;
    };
    const Aabb reach = state.bodies[slot].reach;
    const bool filtered = state.bodies[slot].filtered;
    for (const Link link : state.links_of(slot)) {
      const Body& other = state.bodies[link.other];
      if (!reaches_meet(reach, other.reach) && link.contact == none) continue;
      const Role role =
          filtered || other.filtered ? filtered_role(state, slot, link.other) : Role::solid;
      if (role != Role::ignored) add_pair(link, role);
    }
    if (filtered) [[unlikely]] {
      for (const auto& [slots, rule] : state.rules_of(slot)) {
        if (is_linked(state, slots.first, slots.second, rule)) add_pair({slots.second}, Role::link);
      }
    }
    frame.movers[island.first_mover + mine].end_pair = size_of(frame.pairs);
  }

  island.end_mover = size_of(frame.movers);
  island.end_pair = size_of(frame.pairs);
  if (island.end_pair > island.first_pair) {
    frame.islands.push_back(island);
  } else {
    frame.strides[seed].island = none;
    frame.strides[seed].mover = none;
    frame.movers.resize(island.first_mover);
  }
}

}  // namespace shove::detail
