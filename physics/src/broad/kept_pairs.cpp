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
constexpr float margin_per_width = 0.07F;
constexpr float steps_ahead = 24;
constexpr float widths_ahead = 2;
constexpr float widths_ahead_in_crowd = 0.6F;
constexpr std::uint32_t crowded_links = 6;

/// More changes than this to one body's links are made sooner by a merge.
constexpr std::size_t short_list = 32;

inline Aabb margin_box_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const Aabb& reach = state.reaches[slot];
  if (body.wall) return reach;
  const Aabb around = grown(reach, margin_per_width * body.width);
  const float widths =
      state.links_of(slot).size() > crowded_links ? widths_ahead_in_crowd : widths_ahead;
  const float steps =
      std::min(widths * body.width / (largest(body.last_move) + 1e-20F), steps_ahead);
  return merged(around, shifted(around, body.last_move * steps));
}

/// The first link to `to` or beyond, or the end.
inline Link* place_of(Link* first, std::size_t count, std::uint32_t to) {
  // A binary search without branches, which a processor could only guess at.
  for (; count > 1; count -= count / 2) first += first[count / 2 - 1].other < to ? count / 2 : 0;
  return first + (count == 1 && first->other < to ? 1 : 0);
}

/// Puts `link` in its place among those from `first` up to `gap`, which is free. Returns the place.
inline Link* sort_in(Link* first, Link* gap, Link link) {
  if (static_cast<std::size_t>(gap - first) > short_list) [[unlikely]] {
    gap = std::copy_backward(place_of(first, gap - first, link.other + 1), gap, gap + 1) - 1;
  }
  for (; gap != first && gap[-1].other > link.other; --gap) *gap = gap[-1];
  *gap = link;
  return gap;
}

/// Takes out the link to `to`, which must be there, and frees `last`.
inline Link take_out(Link* first, Link* last, std::uint32_t to) {
  if (static_cast<std::size_t>(last - first) > short_list) [[unlikely]] {
    Link* const place = place_of(first, last - first, to);
    const Link link = *place;
    std::copy(place + 1, last + 1, place);
    return link;
  }
  Link link = *last;
  while (link.other != to) std::swap(link, *--last);
  return link;
}

/// False if it is there already.
inline bool add_half(State& state, std::uint32_t from, std::uint32_t to) {
  LinkList& list = state.link_lists[from];
  state.links.append(list.block);
  Link* const first = state.links.column(list.block);
  Link* const last = first + list.block.count - 1;
  Link* const place = sort_in(first, last, {to, none});
  if (place != first && place[-1].other == to) [[unlikely]] {
    std::copy(place + 1, last + 1, place);
    --list.block.count;
    return false;
  }
  ++state.link_count;
  list.lower_count += to < from ? 1 : 0;
  return true;
}

/// False, and it stays, if the two are in contact.
[[gnu::always_inline]] inline bool remove_half(State& state, std::uint32_t from, std::uint32_t to) {
  LinkList& list = state.link_lists[from];
  Link* const first = state.links.column(list.block);
  Link* const last = first + list.block.count - 1;
  if (const Link link = take_out(first, last, to); link.contact != none) [[unlikely]] {
    sort_in(first, last, link);
    return false;
  }
  --list.block.count;
  --state.link_count;
  list.lower_count -= to < from ? 1 : 0;
  return true;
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

Link* find_link(State& state, std::uint32_t from, std::uint32_t to) {
  const std::span<Link> links = state.links_of(from);
  Link* const place = place_of(links.data(), links.size(), to);
  return place != links.data() + links.size() && place->other == to ? place : nullptr;
}

void link(State& state, std::uint32_t a, std::uint32_t b) {
  if (add_half(state, a, b)) add_half(state, b, a);
}

void unlink(State& state, std::uint32_t a, std::uint32_t b) {
  if (remove_half(state, a, b)) remove_half(state, b, a);
}

void KeptPairs::enter(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  if (slot >= side_count) state_.reaches[slot] = resting_reach(body);
  body.margin_box = margin_box_of(state_, slot);
  if (slot >= side_count) state_.grid.insert(slot, body.margin_box);
  relink(slot);
}

void KeptPairs::leave(std::uint32_t slot) {
  for (const Link& entry : state_.links_of(slot)) remove_half(state_, entry.other, slot);
  LinkList& list = state_.link_lists[slot];
  state_.link_count -= list.block.count;
  state_.links.release(list.block);
  list = {};
  if (slot >= side_count) state_.grid.erase(slot, state_.bodies[slot].margin_box);
}

void KeptPairs::refit(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb fresh = margin_box_of(state_, slot);
  state_.grid.move(slot, body.margin_box, fresh);
  body.margin_box = fresh;
  relink(slot);
}

bool KeptPairs::follow(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb old = body.margin_box;
  const Aabb fresh = margin_box_of(state_, slot);
  if (!overlaps(old, fresh)) return false;
  near_.clear();
  kernels_for(state_.settings).find_changes(state_.grid, old, fresh, near_);
  if (near_.size() > short_list) return false;
  for (std::uint32_t side = 0; side < side_count && state_.settings.bounds; ++side) {
    const Aabb& beyond = state_.bodies[side].margin_box;
    if (overlaps(beyond, old) != overlaps(beyond, fresh))
      near_.append() = side | (overlaps(beyond, old) ? parted_bit : 0);
  }
  for (const std::uint32_t other : near_) {
    prefetch(&state_.link_lists[other & ~parted_bit]);
    changes_.append() = {slot, other};
  }
  state_.prefetch_links(slot);
  state_.grid.move(slot, old, fresh);
  body.margin_box = fresh;
  return true;
}

void KeptPairs::make_changes() {
  for (const Change& change : changes_) state_.prefetch_links(change.other & ~parted_bit);
  for (const auto [slot, marked] : changes_) {
    const std::uint32_t other = marked & ~parted_bit;
    if (marked == other) {
      link(state_, slot, other);
    } else {
      unlink(state_, slot, other);
    }
  }
  changes_.clear();
}

void KeptPairs::look_ahead(std::uint32_t far, std::uint32_t nearer, std::uint32_t next) {
  prefetch_whole(state_.bodies[far]);
  prefetch(&state_.reaches[far]);
  prefetch(&state_.link_lists[far]);
  if (!state_.grid.is_large()) return;
  const auto region_of = [&](std::uint32_t slot) {
    return merged(state_.bodies[slot].margin_box, margin_box_of(state_, slot));
  };
  state_.grid.prefetch_places(nearer, region_of(nearer));
  near_.cells.clear();
  // Listing cells fetches their boxes.
  state_.grid.list_cells(region_of(next), near_.cells);
}

void KeptPairs::fit(std::span<const std::uint32_t> slots) {
  const bool brute_force = state_.settings.broad_phase == BroadPhase::brute_force;
  check_pair_limit(state_);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto ahead = [&](std::size_t by) { return slots[std::min(i + by, slots.size() - 1)]; };
    if (slots.size() > 1) look_ahead(ahead(6), ahead(3), ahead(1));
    const Body& body = state_.bodies[slots[i]];
    const Aabb& reach = state_.reaches[slots[i]];
    const bool loose = loose_margin * (reach.max.x - reach.min.x + body.width) <
                       body.margin_box.max.x - body.margin_box.min.x;
    const bool fitted =
        !brute_force && !loose && (encloses(body.margin_box, reach) || follow(slots[i]));
    if (fitted && changes_.size() < short_list) continue;
    make_changes();
    check_pair_limit(state_);
    if (!fitted) refit(slots[i]);
  }
  make_changes();
}

void KeptPairs::settle(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  const Aabb& reach = state_.reaches[slot] = resting_reach(body);
  // A body that was fast would otherwise keep its long margin, and all the pairs in it.
  const Vec2 spare = (body.margin_box.max - body.margin_box.min) - (reach.max - reach.min);
  if (largest(spare) > 2 * body.width || !encloses(body.margin_box, reach)) refit(slot);
}

void KeptPairs::relink(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  LinkList& list = state_.link_lists[slot];
  find_near(state_, body.margin_box, near_);
  merged_.clear();
  // Linking may move the pool, so the old links are read by index.
  std::uint32_t next = 0;
  const auto old = [&] { return state_.links_of(slot)[next]; };
  const auto drop_before = [&](std::uint32_t other) {
    for (; next < list.block.count && old().other < other; ++next) {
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
    if (next < list.block.count && old().other == other) {
      merged_.push_back(old());
      ++next;
    } else {
      add_half(state_, other, slot);
      merged_.push_back({other, none});
    }
  }
  drop_before(none);
  state_.link_count += merged_.size() - list.block.count;
  list.block.count = list.lower_count = 0;
  for (const Link& entry : merged_) {
    list.lower_count += entry.other < slot ? 1 : 0;
    state_.links.append(list.block);
    state_.links_of(slot).back() = entry;
  }
}

}  // namespace shove::detail
