#include "broad/kept_pairs.hpp"

#include <algorithm>

#include "simd/kernels.hpp"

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
constexpr std::size_t many_changes = 32;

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

}  // namespace

void KeptPairs::enter(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  if (slot >= side_count) state_.reaches[slot] = resting_reach(body);
  body.margin_box = margin_box_of(state_, slot);
  if (slot >= side_count) state_.grid.insert(slot, body.margin_box);
  search(slot);
}

void KeptPairs::leave(std::uint32_t slot) {
  unlink_all(state_, slot);
  if (slot >= side_count) state_.grid.erase(slot, state_.bodies[slot].margin_box);
}

void KeptPairs::refit(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb fresh = margin_box_of(state_, slot);
  state_.grid.move(slot, body.margin_box, fresh);
  body.margin_box = fresh;
  search(slot);
}

bool KeptPairs::follow(std::uint32_t slot) {
  Body& body = state_.bodies[slot];
  const Aabb old = body.margin_box;
  const Aabb fresh = margin_box_of(state_, slot);
  if (!overlaps(old, fresh)) return false;
  near_.clear();
  kernels_for(state_.settings).find_changes(state_.grid, old, fresh, near_);
  if (near_.size() > many_changes) return false;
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
    if (fitted && changes_.size() < many_changes) continue;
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

void KeptPairs::search(std::uint32_t slot) {
  find_near(state_, state_.bodies[slot].margin_box, near_);
  relink(state_, slot, near_, merged_);
}

}  // namespace shove::detail
