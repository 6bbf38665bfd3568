#include "broad/kept_pairs.hpp"

#include <algorithm>

namespace shove::detail {
namespace {

/// A margin of this much of the width all round, stretched by this many steps of the last move but
/// by no more than one width. Wider margins mean fewer sweeps and more kept pairs, and the same
/// results.
constexpr float margin_per_width = 0.2F;
constexpr float steps_ahead = 12;

Aabb margin_box_of(const Body& body, const Aabb& reach) {
  if (body.wall) return reach;
  const Aabb around = grown(reach, margin_per_width * body.width);
  const float move = largest(body.last_move);
  const float steps = move * steps_ahead > body.width ? body.width / move : steps_ahead;
  return merged(around, shifted(around, body.last_move * steps));
}

std::uint32_t place_of(std::span<const Link> links, std::uint32_t other) {
  // Most lists are a handful long, where counting beats searching.
  if (links.size() > 16) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(links, other, {}, &Link::other) -
                                      links.begin());
  }
  std::uint32_t place = 0;
  for (const Link& entry : links) place += entry.other < other ? 1 : 0;
  return place;
}

void add_half(State& state, std::uint32_t from, std::uint32_t to) {
  const std::uint32_t place = place_of(state.links_of(from), to);
  state.links.insert(state.bodies[from].links, place);
  state.links_of(from)[place] = {to, none};
}

void remove_half(State& state, std::uint32_t from, std::uint32_t to) {
  state.links.erase(state.bodies[from].links, place_of(state.links_of(from), to));
}

}  // namespace

const Kernels& kernels_for(const Settings& settings) {
  return settings.simd ? vector_kernels() : scalar_kernels();
}

void find_near(const State& state, const Aabb& box, std::vector<std::uint32_t>& found) {
  found.clear();
  const auto test = [&](std::uint32_t slot) {
    if (overlaps(state.bodies[slot].margin_box, box)) found.push_back(slot);
  };
  for (std::uint32_t side = 0; side < side_count && state.settings.bounds; ++side) test(side);
  if (state.settings.broad_phase == BroadPhase::brute_force) {
    state.for_each_body(test);
    return;
  }
  state.bands.query(box, kernels_for(state.settings), found);
  std::sort(found.begin(), found.end());
}

Link* find_link(State& state, std::uint32_t from, std::uint32_t to) {
  const std::span<Link> links = state.links_of(from);
  const std::uint32_t place = place_of(links, to);
  return place < links.size() && links[place].other == to ? &links[place] : nullptr;
}

void link(State& state, std::uint32_t a, std::uint32_t b) {
  if (find_link(state, a, b) != nullptr) return;
  add_half(state, a, b);
  add_half(state, b, a);
}

void KeptPairs::enter(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  if (slot >= side_count) state_.reaches[slot] = resting_reach(body);
  body.margin_box = margin_box_of(body, state_.reaches[slot]);
  if (slot >= side_count) state_.bands.insert(slot, body.margin_box);
  relink(slot);
}

void KeptPairs::leave(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  for (const Link& entry : state_.links_of(slot)) remove_half(state_, entry.other, slot);
  state_.links.release(body.links);
  if (slot >= side_count) state_.bands.erase(slot, body.margin_box);
}

void KeptPairs::refit(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb fresh = margin_box_of(body, state_.reaches[slot]);
  state_.bands.move(slot, body.margin_box, fresh);
  body.margin_box = fresh;
  relink(slot);
}

void KeptPairs::settle(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  state_.reaches[slot] = resting_reach(body);
  // A body that was fast would otherwise keep its long margin, and all the pairs in it.
  const Vec2 spare = (body.margin_box.max - body.margin_box.min) -
                     (state_.reaches[slot].max - state_.reaches[slot].min);
  if (largest(spare) > 2 * body.width) {
    refit(slot);
  } else {
    fit(slot);
  }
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
  while (body.links.count < merged_.size()) state_.links.insert(body.links, body.links.count);
  while (body.links.count > merged_.size()) state_.links.erase(body.links, body.links.count - 1);
  std::ranges::copy(merged_, state_.links.column(body.links));
}

}  // namespace shove::detail
