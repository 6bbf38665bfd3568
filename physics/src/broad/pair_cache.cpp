#include "broad/pair_cache.hpp"

#include <algorithm>

#include "broad/piles.hpp"
#include "simd/kernels.hpp"

namespace shove::detail {
namespace {

/// A margin of this much of the width all round, stretched by this many steps of the last move but
/// by no more than this many widths. Wider margins mean fewer searches and more cached pairs, and
/// the same results.
constexpr float margin_per_width = 0.07F;
constexpr float steps_ahead = 24;
constexpr float widths_ahead = 2;
constexpr float widths_ahead_in_crowd = 0.6F;
constexpr std::uint32_t crowded_pairs = 6;

/// More changes than this to one body's pairs are made sooner by a merge.
constexpr std::size_t many_changes = 32;

inline Aabb fat_box_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const Aabb& swept = state.swept_boxes[slot];
  if (body.wall || has_bit(state.pile_bits, slot)) return swept;
  const Aabb around = grown(swept, margin_per_width * body.width);
  const float widths =
      state.pairs_of(slot).size() > crowded_pairs ? widths_ahead_in_crowd : widths_ahead;
  const float steps =
      std::min(widths * body.width / (largest(body.last_move) + 1e-20F), steps_ahead);
  return merged(around, shifted(around, body.last_move * steps));
}

}  // namespace

void PairCache::enter(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  if (slot >= side_count) state_.swept_boxes[slot] = resting_box(body);
  body.fat_box = fat_box_of(state_, slot);
  if (slot >= side_count) state_.grid.insert(slot, body.fat_box);
  search(slot);
}

void PairCache::leave(std::uint32_t slot) {
  drop_pairs_of(state_, slot);
  set_bit(state_.roaming_bits, slot, false);
  set_bit(state_.pile_bits, slot, false);
  if (slot >= side_count) state_.grid.erase(slot, state_.bodies[slot].fat_box);
}

void PairCache::refit(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb fresh = fat_box_of(state_, slot);
  state_.grid.move(slot, body.fat_box, fresh);
  body.fat_box = fresh;
  search(slot);
}

bool PairCache::follow(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb old = body.fat_box;
  const Aabb fresh = fat_box_of(state_, slot);
  if (has_bit(state_.roaming_bits, slot)) {
    state_.grid.move(slot, old, body.fat_box = state_.swept_boxes[slot]);
    return true;
  }
  if (!overlaps(old, fresh)) return false;
  near_.clear();
  kernels_for(state_.settings).find_changes(state_.grid, old, fresh, near_);
  drop_unpaired(slot);
  if (near_.size() > many_changes) return false;
  for (std::uint32_t side = 0; side < side_count && state_.settings.bounds; ++side) {
    const Aabb& beyond = state_.bodies[side].fat_box;
    if (overlaps(beyond, old) != overlaps(beyond, fresh))
      near_.append() = side | (overlaps(beyond, old) ? parted_bit : 0);
  }
  for (const std::uint32_t other : near_) {
    prefetch(&state_.pair_lists[other & ~parted_bit]);
    changes_.append() = {slot, other};
  }
  state_.prefetch_pairs(slot);
  state_.grid.move(slot, old, fresh);
  body.fat_box = fresh;
  return true;
}

void PairCache::make_changes() {
  for (const Change& change : changes_) state_.prefetch_pairs(change.other & ~parted_bit);
  for (const auto [slot, marked] : changes_) {
    const std::uint32_t other = marked & ~parted_bit;
    if (marked == other) {
      cache_pair(state_, slot, other);
    } else {
      drop_pair(state_, slot, other);
    }
  }
  changes_.clear();
}

void PairCache::look_ahead(std::uint32_t far, std::uint32_t nearer, std::uint32_t next) {
  prefetch_whole(state_.bodies[far]);
  prefetch(&state_.swept_boxes[far]);
  prefetch(&state_.pair_lists[far]);
  if (!state_.grid.is_large()) return;
  const auto region_of = [&](std::uint32_t slot) {
    return merged(state_.bodies[slot].fat_box, fat_box_of(state_, slot));
  };
  state_.grid.prefetch_places(nearer, region_of(nearer));
  near_.cells.clear();
  // Listing cells fetches their boxes.
  state_.grid.list_cells(region_of(next), near_.cells);
}

void PairCache::fit(std::span<const std::uint32_t> slots) {
  const bool brute_force = state_.settings.broad_phase == BroadPhase::brute_force;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto ahead = [&](std::size_t by) { return slots[std::min(i + by, slots.size() - 1)]; };
    if (slots.size() > 1) look_ahead(ahead(6), ahead(3), ahead(1));
    const Body& body = state_.bodies[slots[i]];
    const Aabb& swept = state_.swept_boxes[slots[i]];
    const bool fitted = !brute_force && !is_loose(body, swept) &&
                        (encloses(body.fat_box, swept) || follow(slots[i]));
    if (fitted && changes_.size() < many_changes) continue;
    make_changes();
    if (slots.size() > 1) check_pair_limit(state_);
    if (!fitted) refit(slots[i]);
  }
  make_changes();
}

void PairCache::settle(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  const Aabb& swept = state_.swept_boxes[slot] = resting_box(body);
  // A body that was fast would otherwise keep its long fat box, and all the pairs in it.
  const Vec2 spare = (body.fat_box.max - body.fat_box.min) - (swept.max - swept.min);
  if (largest(spare) > 2 * body.width || !encloses(body.fat_box, swept)) refit(slot);
}

void PairCache::find_piles() {
  changed_piles_.clear();
  for_each_bit(state_.dense_bits, [&](std::uint32_t slot) {
    const bool piled = has_bit(state_.pile_bits, slot);
    Body& body = state_.bodies[slot];
    near_.clear();
    if (piled) {
      find_near_in_any_order(state_, body.box(), near_);
    } else if (state_.pairs_of(slot).size() < tolerance::pile_size) {
      set_bit(state_.dense_bits, slot, false);
    } else if (can_pile(state_, slot)) {
      for (const CachedPair& pair : state_.pairs_of(slot)) near_.append() = pair.other;
    }
    if (stands_in_pile(state_, slot, near_) == piled) return;
    changed_piles_.append() = slot;
    if (!piled) return;
    // The box that it scattered in would pair it with hundreds.
    const Aabb tight =
        grown(state_.swept_boxes[slot] = resting_box(body), margin_per_width * body.width);
    state_.grid.move(slot, std::exchange(body.fat_box, tight), tight);
  });
  for (const std::uint32_t slot : changed_piles_) {
    search(slot);
    watch_pairs_of(state_, slot);
    check_pair_limit(state_);
  }
}

void PairCache::set_roaming(std::uint32_t slot, bool roaming) {
  if (has_bit(state_.roaming_bits, slot) == roaming) return;
  set_bit(state_.roaming_bits, slot, roaming);
  search(slot);
}

void PairCache::drop_unpaired(std::uint32_t slot) {
  if (!state_.any_sensors && !state_.any_filtered && !has_bit(state_.pile_bits, slot)) return;
  const auto dropped = std::ranges::remove_if(near_, [&](std::uint32_t marked) {
    const std::uint32_t other = marked & ~parted_bit;
    return state_.both_in_piles(slot, other) || !state_.may_meet(slot, other) ||
           has_bit(state_.roaming_bits, other);
  });
  near_.resize(near_.size() - dropped.size());
}

void PairCache::search(std::uint32_t slot) {
  near_.clear();
  if (!has_bit(state_.roaming_bits, slot))
    find_near_in_any_order(state_, state_.bodies[slot].fat_box, near_);
  const bool piled = stands_in_pile(state_, slot, near_);
  set_bit(state_.pile_bits, slot, piled);
  set_bit(state_.dense_bits, slot, piled);
  drop_unpaired(slot);
  std::ranges::sort(near_);
  recache_pairs(state_, slot, near_, merged_);
}

}  // namespace shove::detail
