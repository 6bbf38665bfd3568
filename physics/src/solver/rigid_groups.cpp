#include "solver/rigid_groups.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "narrow/axes.hpp"

namespace shove::detail {

void RigidGroups::Group::keep_to(DVec2 direction) {
  freedom =
      freedom == 2 || (freedom == 1 && std::abs(cross(axis, direction)) < tolerance::least_turn)
          ? 1
          : 0;
  axis = direction;
}

void RigidGroups::Group::absorb(const Group& other) {
  if (std::isinf(mass) && std::isinf(other.mass)) {
    if (move != other.move) freedom = 0;  // Neither may be pushed.
  } else if (!std::isinf(mass)) {
    move = std::isinf(other.mass) ? other.move
                                  : (move * mass + other.move * other.mass) / (mass + other.mass);
  }
  mass += other.mass;
  if (other.freedom == 1) keep_to(other.axis);
  if (other.freedom == 0) freedom = 0;
}

void RigidGroups::clear() {
  members_.clear();
  joined_.clear();
  rounds_ = 0;
}

std::uint32_t RigidGroups::root_of(std::uint32_t slot) {
  if (members_.insert(slot)) {
    Group& group = groups_[slot] = {slot, slot, state_.details[slot].mass, state_.moves[slot].move};
    if (state_.is(slot, Options::railed)) group.keep_to(axis_of(state_, slot, group.move));
    if (state_.bodies[slot].hinged) group.freedom = 0;
  }
  while (groups_[slot].parent != slot)
    slot = groups_[slot].parent = groups_[groups_[slot].parent].parent;
  return slot;
}

/// A group would take on the whole move of a very fast body. So that goes no further than the other
/// end's start, which is returned and must stop. `none` if neither is so fast.
std::uint32_t RigidGroups::cut_fast_end(Lane lane, float launch_limit, Marks& moved) {
  const std::uint32_t a = lane.a();
  const std::uint32_t b = lane.b();
  for (const auto& [slot, way] : {std::pair(a, lane.normal()), std::pair(b, -lane.normal())}) {
    StepMove& move = state_.moves[slot];
    if (length(move.move) <= launch_limit + 2 * state_.bodies[slot].width ||
        members_.contains(slot))
      continue;
    if (const float room = std::max(lane.bound(), 0.0F); dot(move.move, way) > room) {
      move.move *= room / dot(move.move, way);
      move.load = std::max(move.load, token_load);
      moved.insert(slot);
    }
    if (std::exchange(move.turn, 0) != 0) {
      move.load = std::max(move.load, token_load);
      moved.insert(slot);
    }
    return a + b - slot;
  }
  return none;
}

void RigidGroups::join(std::span<const std::uint32_t> ids, float launch_limit, Marks& moved) {
  groups_.resize(state_.bodies.size());
  changed_.clear();
  // Each round may move every member again. A group that stands still costs nothing more.
  const bool spent = ++rounds_ > static_cast<int>(tolerance::most_exact_pushes);
  for (const std::uint32_t id : ids) {
    const ContactTable::Entry& entry = state_.table[id];
    const Lane lane = state_.table.lane(id);
    lane.mark_as_pushing();
    const bool again = !joined_.insert(id);
    if (const std::uint32_t slow =
            again || entry.anchor != none ? none : cut_fast_end(lane, launch_limit, moved);
        slow != none) {
      changed_.insert(root_of(slow));
      groups_[root_of(slow)].freedom = 0;
      continue;
    }
    const std::uint32_t root = root_of(entry.b);
    Group& group = groups_[root];
    changed_.insert(root);
    if (entry.anchor != none) {
      group.keep_to(perpendicular(lane.normal()));
    } else if (const std::uint32_t other = root_of(entry.a); other != root) {
      if (lane.has(trait::fixed_a)) groups_[other].mass = std::numeric_limits<double>::infinity();
      if (lane.has(trait::fixed_b)) group.mass = std::numeric_limits<double>::infinity();
      group.absorb(groups_[other]);
      groups_[other].parent = root;
      std::swap(group.next, groups_[other].next);
    }
    // Rounding has left it too deep all the same.
    if (again || spent) group.freedom = 0;
  }
  for (const std::uint32_t root : changed_) {
    const Group& group = groups_[root];
    if (group.parent != root) continue;
    const Vec2 move = group.freedom == 2   ? group.move
                      : group.freedom == 1 ? group.axis * dot(group.axis, group.move)
                                           : DVec2(0, 0);
    std::uint32_t slot = root;
    do {
      StepMove& own = state_.moves[slot];
      if (own.move != move || own.turn != 0) moved.insert(slot);
      own.move = move;
      own.turn = 0;
      own.load =
          std::max(own.load, state_.awake_indices[slot] != none || !is_zero(move) ? token_load : 0);
      slot = groups_[slot].next;
    } while (slot != root);
  }
}

}  // namespace shove::detail
