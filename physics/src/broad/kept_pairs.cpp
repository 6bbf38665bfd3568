#include "broad/kept_pairs.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <shove/error.hpp>

namespace shove::detail {
namespace {

/// A margin of this much of the width all round, stretched by this many steps of the last move but
/// by no more than this many widths. Wider margins mean fewer searches and more kept pairs, and the
/// same results.
constexpr float margin_per_width = 0.1F;
constexpr float steps_ahead = 24;
constexpr float widths_ahead = 3;
constexpr float widths_ahead_in_crowd = 0.9F;
constexpr std::uint32_t crowded_links = 6;

/// A longer list of links is worth a search, and a longer list of changes a merge.
constexpr std::size_t short_list = 32;

inline Aabb margin_box_of(const Body& body, const Aabb& reach) {
  if (body.wall) return reach;
  const Aabb around = grown(reach, margin_per_width * body.width);
  const float widths = body.links.count > crowded_links ? widths_ahead_in_crowd : widths_ahead;
  const float steps =
      std::min(widths * body.width / (largest(body.last_move) + 1e-20F), steps_ahead);
  return merged(around, shifted(around, body.last_move * steps));
}

inline void add_half(State& state, std::uint32_t from, std::uint32_t to) {
  Block& block = state.bodies[from].links;
  state.links.append(block);
  Link* const first = state.links.column(block);
  Link* place = first + block.count - 1;
  ++state.link_count;
  if (block.count > short_list) [[unlikely]] {
    Link* const last =
        std::exchange(place, std::ranges::lower_bound(first, place, to, {}, &Link::other));
    std::copy_backward(place, last, last + 1);
  }
  for (; place != first && place[-1].other > to; --place) *place = place[-1];
  *place = {to, none};
}

inline void remove_half(State& state, std::uint32_t from, std::uint32_t to) {
  Block& block = state.bodies[from].links;
  --block.count;
  --state.link_count;
  Link* place = state.links.column(block) + block.count;
  if (block.count > short_list) [[unlikely]] {
    Link* const found = std::ranges::lower_bound(place - block.count, place, to, {}, &Link::other);
    std::copy(found + 1, place + 1, found);
    return;
  }
  for (Link carried = *place; carried.other != to;) std::swap(carried, *--place);
}

}  // namespace

const Kernels& kernels_for(const Settings& settings) {
  return settings.simd ? vector_kernels() : scalar_kernels();
}

void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found) {
  found.clear();
  const auto test = [&](std::uint32_t slot) {
    if (overlaps(state.bodies[slot].margin_box, box)) found.append() = slot;
  };
  for (std::uint32_t side = 0; side < side_count && state.settings.bounds; ++side) test(side);
  if (state.settings.broad_phase == BroadPhase::brute_force) {
    state.for_each_body(test);
  } else {
    kernels_for(state.settings).find_overlaps(state.grid, box, found);
  }
}

void find_near(const State& state, const Aabb& box, Nearby& found) {
  find_near_in_any_order(state, box, found);
  std::sort(found.begin(), found.end());
}

void refuse_pairs(const State& state) {
  throw Error("more than " + std::to_string(state.max_pairs) +
              " pairs of bodies are within reach of each other: too many stand on one spot, or "
              "move too fast");
}

void link(State& state, std::uint32_t a, std::uint32_t b) {
  if (find_link(state, a, b) != nullptr) return;
  add_half(state, a, b);
  add_half(state, b, a);
}

void unlink(State& state, std::uint32_t a, std::uint32_t b) {
  remove_half(state, a, b);
  remove_half(state, b, a);
}

void KeptPairs::enter(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  if (slot >= side_count) state_.reaches[slot] = resting_reach(body);
  body.margin_box = margin_box_of(body, state_.reaches[slot]);
  if (slot >= side_count) state_.grid.insert(slot, body.margin_box);
  relink(slot);
}

void KeptPairs::leave(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  for (const Link& entry : state_.links_of(slot)) remove_half(state_, entry.other, slot);
  state_.link_count -= body.links.count;
  state_.links.release(body.links);
  if (slot >= side_count) state_.grid.erase(slot, body.margin_box);
}

void KeptPairs::refit(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb fresh = margin_box_of(body, state_.reaches[slot]);
  state_.grid.move(slot, body.margin_box, fresh);
  body.margin_box = fresh;
  relink(slot);
}

void KeptPairs::follow(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb old = body.margin_box;
  const Aabb fresh = margin_box_of(body, state_.reaches[slot]);
  if (!overlaps(old, fresh)) return refit(slot);
  near_.clear();
  kernels_for(state_.settings).find_changes(state_.grid, old, fresh, near_);
  for (std::uint32_t side = 0; side < side_count && state_.settings.bounds; ++side) {
    const Aabb& beyond = state_.bodies[side].margin_box;
    if (overlaps(beyond, old) != overlaps(beyond, fresh))
      near_.append() = side | (overlaps(beyond, old) ? parted_bit : 0);
  }
  if (near_.size() > short_list) return refit(slot);
  for (const std::uint32_t change : near_) prefetch(&state_.bodies[change & ~parted_bit]);
  state_.grid.move(slot, old, fresh);
  body.margin_box = fresh;
  for (const std::uint32_t change : near_) {
    const std::uint32_t other = change & ~parted_bit;
    if (change == other) {
      link(state_, slot, other);
    } else if (find_link(state_, slot, other)->contact == none) {
      unlink(state_, slot, other);
    }
  }
}

void KeptPairs::settle(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  const Aabb& reach = state_.reaches[slot] = resting_reach(body);
  // A body that was fast would otherwise keep its long margin, and all the pairs in it.
  const Vec2 spare = (body.margin_box.max - body.margin_box.min) - (reach.max - reach.min);
  if (largest(spare) > 2 * body.width || !encloses(body.margin_box, reach)) refit(slot);
}

void KeptPairs::relink(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  find_near(state_, body.margin_box, near_);
  merged_.clear();
  // Linking may move the pool, so the old links are read by index.
  std::uint32_t next = 0;
  const auto old = [&] { return state_.links_of(slot)[next]; };
  const auto drop_before = [&](std::uint32_t other) {
    for (; next < body.links.count && old().other < other; ++next) {
      if (old().contact != none) {
        merged_.push_back(old());
      } else {
        remove_half(state_, old().other, slot);
      }
    }
  };
  for (const std::uint32_t other : near_) {
    if (other == slot || (body.wall && state_.bodies[other].wall)) continue;
    drop_before(other);
    if (next < body.links.count && old().other == other) {
      merged_.push_back(old());
      ++next;
    } else {
      add_half(state_, other, slot);
      merged_.push_back({other, none});
    }
  }
  drop_before(none);
  state_.link_count += merged_.size() - body.links.count;
  body.links.count = 0;
  for (const Link& entry : merged_) {
    state_.links.append(body.links);
    state_.links_of(slot).back() = entry;
  }
}

}  // namespace shove::detail
