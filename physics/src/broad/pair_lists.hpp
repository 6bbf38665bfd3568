#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "storage/state.hpp"

// Each pair stands in the lists of both its bodies.

namespace shove::detail {

/// Null if the pair is not cached.
[[nodiscard]] CachedPair* find_pair(State& state, std::uint32_t from, std::uint32_t to);
/// Caches the pair, unless it is cached already.
void cache_pair(State& state, std::uint32_t a, std::uint32_t b);
/// Has the pair measured in the next step, if it is cached and has no sensor. A pair that is newly
/// cached is watched already.
void watch_pair(State& state, std::uint32_t a, std::uint32_t b);
void watch_pairs_of(State& state, std::uint32_t slot);

/// `pair` is in the lower slot's list. Its entry stays, empty, for another pair.
inline void unwatch(State& state, CachedPair& pair) {
  if (pair.watched == none) return;
  state.watched[pair.watched] = {};
  state.free_watched.append() = std::exchange(pair.watched, none);
}

/// Drops the empty entries, if they are most.
void compact_watch_list(State& state);

/// Unless they are in contact. The pair must be cached.
void drop_pair(State& state, std::uint32_t a, std::uint32_t b);
/// Its contacts must have ended.
void drop_pairs_of(State& state, std::uint32_t slot);
/// Pairs the body with those in `near`, which are in order, and with no others but its contacts.
/// Walls are not paired with walls. `merged` is scratch.
void recache_pairs(State& state, std::uint32_t slot, std::span<const std::uint32_t> near,
                   std::vector<CachedPair>& merged);

/// Calls `visit` with each of `items`, having fetched the bodies and lists of the two slots that
/// `slots_of` gives. They are scattered, and waiting for each in turn would take most of the time.
void for_each_fetching_pairs(const State& state, const auto& items, auto slots_of, auto visit) {
  constexpr std::size_t ahead = 4;
  for (std::size_t i = 0, count = items.size(); count > 0 && i < count + 2 * ahead; ++i) {
    for (const std::uint32_t slot : i < count ? slots_of(items[i]) : std::array{0U, 0U}) {
      prefetch_whole(state.bodies[slot]);
      prefetch(&state.pair_lists[slot]);
      state.table.prefetch_lists(slot);
    }
    if (i >= ahead && i < count + ahead) {
      for (const std::uint32_t slot : slots_of(items[i - ahead])) {
        prefetch(state.pairs_of(slot).data());
        prefetch(state.table.edges_of(slot).data());
        prefetch(&state.details[slot].user);
        prefetch(&state.tenancies[slot]);
      }
    }
    if (i >= 2 * ahead) visit(items[i - 2 * ahead]);
  }
}

[[noreturn]] void refuse_pairs(const State& state);
/// Call before anything that may pair one more body with all the others.
inline void check_pair_limit(const State& state) {
  if (state.pair_entries / 2 > state.max_pairs) refuse_pairs(state);
}

}  // namespace shove::detail
