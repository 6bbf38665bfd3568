#include "broad/pair_lists.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <shove/error.hpp>

namespace shove::detail {
namespace {

/// In a longer list, a binary search and one copy are sooner than a walk.
constexpr std::size_t short_list = 32;

/// The first pair to `to` or beyond, or the end.
inline CachedPair* place_of(CachedPair* first, std::size_t count, std::uint32_t to) {
  // A binary search without branches, which a processor could only guess at.
  if (count == 0) return first;
  for (; count > 1; count -= count / 2)
    first += count / 2 & (0 - static_cast<std::size_t>(first[count / 2 - 1].other < to));
  return first + static_cast<std::size_t>(first->other < to);
}

/// Puts `pair` in its place among those from `first` up to `gap`, which is free. Returns the place.
inline CachedPair* sort_in(CachedPair* first, CachedPair* gap, CachedPair cached) {
  if (static_cast<std::size_t>(gap - first) > short_list) [[unlikely]] {
    gap = std::copy_backward(place_of(first, gap - first, cached.other + 1), gap, gap + 1) - 1;
  }
  for (; gap != first && gap[-1].other > cached.other; --gap) *gap = gap[-1];
  *gap = cached;
  return gap;
}

/// Takes out the pair to `to`, which must be there, and frees `last`.
inline CachedPair take_out(CachedPair* first, CachedPair* last, std::uint32_t to) {
  if (static_cast<std::size_t>(last - first) > short_list) [[unlikely]] {
    CachedPair* const place = place_of(first, last - first, to);
    const CachedPair cached = *place;
    std::copy(place + 1, last + 1, place);
    return cached;
  }
  CachedPair cached = *last;
  while (cached.other != to) std::swap(cached, *--last);
  return cached;
}

void watch(State& state, std::uint32_t low, CachedPair& pair) {
  if (state.any_sensors &&
      (has_bit(state.sensor_bits, low) || has_bit(state.sensor_bits, pair.other)))
    return;
  if (pair.watched == none && state.free_watched.empty()) {
    pair.watched = state.watched.size();
    state.watched.append();
  } else if (pair.watched == none) {
    pair.watched = state.free_watched[state.free_watched.size() - 1];
    state.free_watched.resize(state.free_watched.size() - 1);
  }
  using Known = WatchedPair::Known;
  state.watched[pair.watched] = {.known = pair.contact != none ? Known::in_contact : Known::nothing,
                                 .a = low,
                                 .b = pair.other};
}

/// False if it is there already.
inline bool add_half(State& state, std::uint32_t from, std::uint32_t to) {
  PairList& list = state.pair_lists[from];
  if (list.block.count + 1 >= tolerance::pile_size) [[unlikely]] {
    if (find_pair(state, from, to) != nullptr) return false;  // Before a long list is shifted.
    set_bit(state.dense_bits, from, true);
  }
  state.pair_pool.append(list.block);
  CachedPair* const first = state.pair_pool.column(list.block);
  CachedPair* const last = first + list.block.count - 1;
  CachedPair* const place = sort_in(first, last, {to, none});
  if (place != first && place[-1].other == to) [[unlikely]] {
    std::copy(place + 1, last + 1, place);
    --list.block.count;
    return false;
  }
  if (from < to) watch(state, from, *place);
  ++state.pair_entries;
  list.lower_count += to < from ? 1 : 0;
  return true;
}

/// False, and it stays, if the two are in contact.
inline bool remove_half(State& state, std::uint32_t from, std::uint32_t to) {
  PairList& list = state.pair_lists[from];
  CachedPair* const first = state.pair_pool.column(list.block);
  CachedPair* const last = first + list.block.count - 1;
  CachedPair cached = take_out(first, last, to);
  if (cached.contact != none) [[unlikely]] {
    sort_in(first, last, cached);
    return false;
  }
  unwatch(state, cached);
  --list.block.count;
  --state.pair_entries;
  list.lower_count -= to < from ? 1 : 0;
  // Snapshots count on a wall that has no pairs to hold nothing.
  if (list.block.count == 0 && has_bit(state.wall_bits, from)) state.pair_pool.release(list.block);
  return true;
}

}  // namespace

void refuse_pairs(const State& state) {
  throw Error("more than " + std::to_string(state.max_pairs) +
              " pairs of bodies are within reach of each other: too many stand on one spot, or "
              "move too fast");
}

CachedPair* find_pair(State& state, std::uint32_t from, std::uint32_t to) {
  const std::span<CachedPair> pairs = state.pairs_of(from);
  CachedPair* const place = place_of(pairs.data(), pairs.size(), to);
  return place != pairs.data() + pairs.size() && place->other == to ? place : nullptr;
}

void cache_pair(State& state, std::uint32_t a, std::uint32_t b) {
  if (add_half(state, a, b)) add_half(state, b, a);
}

void watch_pair(State& state, std::uint32_t a, std::uint32_t b) {
  const auto [low, high] = std::minmax(a, b);
  if (CachedPair* const pair = find_pair(state, low, high)) watch(state, low, *pair);
}

void compact_watch_list(State& state) {
  if (2 * state.free_watched.size() <= state.watched.size()) return;
  std::uint32_t count = 0;
  for (const WatchedPair pair : state.watched) {
    if (pair.b == 0) continue;
    find_pair(state, pair.a, pair.b)->watched = count;
    state.watched[count++] = pair;
  }
  state.watched.resize(count);
  state.free_watched.clear();
}

void watch_pairs_of(State& state, std::uint32_t slot) {
  if (state.bodies[slot].sensor) return;
  for (CachedPair& pair : state.pairs_of(slot)) {
    if (slot < pair.other) {
      watch(state, slot, pair);
    } else {
      watch_pair(state, slot, pair.other);
    }
  }
}

void drop_pair(State& state, std::uint32_t a, std::uint32_t b) {
  if (remove_half(state, a, b)) remove_half(state, b, a);
}

void drop_pairs_of(State& state, std::uint32_t slot) {
  for (CachedPair& entry : state.pairs_of(slot)) {
    remove_half(state, entry.other, slot);
    unwatch(state, entry);
  }
  PairList& list = state.pair_lists[slot];
  state.pair_entries -= list.block.count;
  state.pair_pool.release(list.block);
  list = {};
}

void recache_pairs(State& state, std::uint32_t slot, std::span<const std::uint32_t> near,
                   std::vector<CachedPair>& merged) {
  const Body& body = state.bodies[slot];
  PairList& list = state.pair_lists[slot];
  merged.clear();
  // Linking may move the pool, so the old pairs are read by index.
  std::uint32_t next = 0;
  const auto old = [&] { return state.pairs_of(slot)[next]; };
  const auto drop_before = [&](std::uint32_t other) {
    for (; next < list.block.count && old().other < other; ++next) {
      if (old().contact != none) {
        merged.push_back(old());
      } else {
        remove_half(state, old().other, slot);
        unwatch(state, state.pairs_of(slot)[next]);
      }
    }
  };
  for (const std::uint32_t other : near) {
    if (other == slot || (body.wall && state.bodies[other].wall)) continue;
    drop_before(other);
    if (next < list.block.count && old().other == other) {
      merged.push_back(old());
      ++next;
    } else {
      add_half(state, other, slot);
      merged.push_back({other, none});
      if (slot < other) watch(state, slot, merged.back());
    }
  }
  drop_before(none);
  state.pair_entries += merged.size() - list.block.count;
  list.block.count = list.lower_count = 0;
  if (merged.size() >= tolerance::pile_size) set_bit(state.dense_bits, slot, true);
  for (const CachedPair& entry : merged) {
    list.lower_count += entry.other < slot ? 1 : 0;
    state.pair_pool.append(list.block);
    state.pairs_of(slot).back() = entry;
  }
}

}  // namespace shove::detail
