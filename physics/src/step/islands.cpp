#include "step/islands.hpp"

#include <algorithm>

#include "step/roles.hpp"

namespace shove::detail {
namespace {

std::uint32_t size_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

/// As overlaps(), without branches that a processor could only guess at.
int reaches_meet(const Aabb& a, const Aabb& b) {
  const Vec2 low{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)};
  const Vec2 high{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)};
  return static_cast<int>(low.x <= high.x) & static_cast<int>(low.y <= high.y);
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

inline void Gatherer::enlist(Stride& stride) {
  if (stride.island != none) frame_.islands[stride.island].live = false;
  stride.round = round_;
  stride.turn = stride.own_turn;
  stride.island = size_of(frame_.islands);
  stride.mover = size_of(frame_.movers);
  // Filled in place, here and below: copying a fresh temporary stalls on its own stores.
  Mover& mover = frame_.movers.emplace_back();
  mover.move = mover.own = stride.own;
  mover.inverse_mass = state_.bodies[stride.slot].inverse_mass;
  mover.slot = stride.slot;
  mover.reach_radius = length(stride.own) * 0.5F + stride.slack;
}

inline void Gatherer::add_pair(std::uint32_t slot, std::uint32_t mine, Link link, Role role) {
  const Body& other = state_.bodies[link.other];
  const std::uint32_t their_stride = other.stride;
  std::uint32_t theirs = 0;
  if (their_stride != none) {
    Stride& stride = frame_.strides[their_stride];
    if (stride.round != round_) enlist(stride);
    theirs = stride.mover - first_mover_;
  }
  const std::uint32_t if_first = slot < link.other ? none : 0;
  const std::uint32_t mover_a = (mine & if_first) | (theirs & ~if_first);
  Pair& pair = frame_.pairs.emplace_back();
  pair.a = std::min(slot, link.other);
  pair.b = std::max(slot, link.other);
  pair.mover_a = mover_a;
  pair.mover_b = mine + theirs - mover_a;
  pair.first_mover = first_mover_;
  pair.contact = link.contact;
  pair.role = role;
  pair.with_sleeper = their_stride == none && !other.wall;
  pair.with_wall = other.wall;
}

inline void Gatherer::add_pairs_of(std::uint32_t slot, std::uint32_t mine) {
  Body* const bodies = state_.bodies.data();
  const std::span<const Link> links = state_.links_of(slot);
  if (wanted_.size() < links.size()) wanted_.resize(2 * links.size());
  // Most links fail, and which cannot be predicted, so they are sifted without a branch.
  const Aabb reach = bodies[slot].reach;
  const std::uint8_t pass = pass_;
  bodies[slot].gathered_in = pass;
  Link* wanted = wanted_.data();
  for (const Link link : links) {
    const Body& other = bodies[link.other];
    *wanted = link;
    wanted += (reaches_meet(reach, other.reach) | static_cast<int>(link.contact != none)) &
              static_cast<int>(other.gathered_in != pass);
  }
  const bool filtered = bodies[slot].filtered;
  for (const Link link : std::span(wanted_.data(), wanted)) {
    const Role role = filtered || bodies[link.other].filtered
                          ? filtered_role(state_, slot, link.other)
                          : Role::solid;
    if (role != Role::ignored) add_pair(slot, mine, link, role);
  }
  if (!filtered) return;
  for (const auto& [slots, rule] : state_.rules_of(slot)) {
    if (bodies[slots.second].gathered_in != pass && is_linked(state_, slot, slots.second, rule)) {
      add_pair(slot, mine, {slots.second}, Role::link);
    }
  }
}

void Gatherer::begin_round(int round) {
  round_ = round;
  pass_ = static_cast<std::uint8_t>(round + 1);
}

void Gatherer::gather(std::uint32_t seed) {
  if (frame_.strides[seed].round == round_) return;
  first_mover_ = size_of(frame_.movers);
  const std::uint32_t first_pair = size_of(frame_.pairs);
  frame_.movers.emplace_back().end_pair = first_pair;
  enlist(frame_.strides[seed]);
  for (std::uint32_t mover = first_mover_ + 1; mover < frame_.movers.size(); ++mover) {
    add_pairs_of(frame_.movers[mover].slot, mover - first_mover_);
    frame_.movers[mover].end_pair = size_of(frame_.pairs);
  }
  if (frame_.pairs.size() > first_pair) {
    frame_.islands.emplace_back() = {first_mover_, size_of(frame_.movers), first_pair,
                                     size_of(frame_.pairs)};
  } else {
    frame_.strides[seed].island = none;
    frame_.strides[seed].mover = none;
    frame_.movers.pop_back();
    frame_.movers.pop_back();
  }
}

}  // namespace shove::detail
