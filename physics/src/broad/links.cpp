#include "broad/links.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <shove/error.hpp>

namespace shove::detail {
namespace {

/// In a longer list, a binary search and one copy are sooner than a walk.
constexpr std::size_t short_list = 32;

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
inline bool remove_half(State& state, std::uint32_t from, std::uint32_t to) {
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

void unlink_all(State& state, std::uint32_t slot) {
  for (const Link& entry : state.links_of(slot)) remove_half(state, entry.other, slot);
  LinkList& list = state.link_lists[slot];
  state.link_count -= list.block.count;
  state.links.release(list.block);
  list = {};
}

void relink(State& state, std::uint32_t slot, std::span<const std::uint32_t> near,
            std::vector<Link>& merged) {
  const Body& body = state.bodies[slot];
  LinkList& list = state.link_lists[slot];
  merged.clear();
  // Linking may move the pool, so the old links are read by index.
  std::uint32_t next = 0;
  const auto old = [&] { return state.links_of(slot)[next]; };
  const auto drop_before = [&](std::uint32_t other) {
    for (; next < list.block.count && old().other < other; ++next) {
      if (old().contact != none) {
        merged.push_back(old());
      } else {
        remove_half(state, old().other, slot);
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
    }
  }
  drop_before(none);
  state.link_count += merged.size() - list.block.count;
  list.block.count = list.lower_count = 0;
  for (const Link& entry : merged) {
    list.lower_count += entry.other < slot ? 1 : 0;
    state.links.append(list.block);
    state.links_of(slot).back() = entry;
  }
}

}  // namespace shove::detail
