#include "storage/contact_table.hpp"

#include <algorithm>
#include <cstring>

namespace shove::detail {
namespace {

/// Leaves zeros behind.
void move_lane(Lane from, Lane to, std::size_t rows) {
  constexpr std::size_t word = sizeof(float);
  auto* const source = reinterpret_cast<std::byte*>(from.block) + from.index * word;
  auto* const target = reinterpret_cast<std::byte*>(to.block) + to.index * word;
  for (std::size_t row = 0; row < rows * sizeof(Lanes); row += sizeof(Lanes)) {
    std::memmove(target + row, source + row, word);
    std::memset(source + row, 0, word);
  }
}

}  // namespace

ContactTable::Colours& ContactTable::Colours::operator=(const Colours& other) {
  if (this == &other) return *this;
  const Colour empty;
  items.resize(std::max<std::size_t>(items.size(), other.used));
  for (std::uint32_t i = 0; i < std::max(used, other.used); ++i)
    items[i] = i < other.used ? other.items[i] : empty;
  used = other.used;
  return *this;
}

std::uint32_t ContactTable::free_colour(std::uint32_t a, std::uint32_t b) const {
  // Colours are distinct and in order, so those before the first free one each match their place.
  const auto first_free = [](std::span<const Edge> edges, std::uint32_t from) {
    const Edge* const start =
        std::to_address(std::ranges::lower_bound(edges, from, {}, &Edge::colour));
    const Edge* const end =
        std::partition_point(start, edges.data() + edges.size(),
                             [&](const Edge& edge) { return edge.colour - from == &edge - start; });
    return from + static_cast<std::uint32_t>(end - start);
  };
  std::uint32_t colour = first_free(edges_of(b), 0);
  while (a != none) {
    const std::uint32_t of_a = first_free(edges_of(a), colour);
    if (of_a == colour) break;
    colour = first_free(edges_of(b), of_a);
  }
  return colour;
}

void ContactTable::add_edge(std::uint32_t slot, Edge edge) {
  Block& list = lists_[slot].edges;
  edges_.append(list);
  Edge* const first = edges_.column(list);
  Edge* place = first + list.count - 1;
  for (; place != first && place[-1].colour > edge.colour; --place) *place = place[-1];
  *place = edge;
}

void ContactTable::remove_edge(std::uint32_t slot, std::uint32_t colour) {
  Block& list = lists_[slot].edges;
  Edge* const first = edges_.column(list);
  Edge* place = first + --list.count;
  for (Edge carried = *place; carried.colour != colour;) std::swap(carried, *--place);
}

std::uint32_t ContactTable::add(const ConstraintKey& key, BlockKind kind, bool moves_a,
                                std::uint32_t colour) {
  if (free_ids_.empty()) {
    free_ids_.push_back(static_cast<std::uint32_t>(entries_.size()));
    make_room(entries_, entries_.size() + 1);
    entries_.emplace_back();
    free_ids_.reserve(entries_.capacity());
  }
  const std::uint32_t id = free_ids_.back();
  free_ids_.pop_back();

  colours_.used = std::max(colours_.used, colour + 1);
  if (colours_.items.size() < colours_.used) colours_.items.resize(colours_.used);
  const auto index = static_cast<std::size_t>(kind);
  const std::uint32_t place = colours_.items[colour].counts[index]++;
  colours_.items[colour].rows[index].resize((place / block_lanes + 1) * block_rows[index]);
  entries_[id] = {key, kind, colour, place, moves_a ? none : lists_[key.a].anchors.count};
  lane(id)[&DiskBlock::id] = id;

  constexpr std::uint32_t id_bits = (1U << 29U) - 1;
  add_edge(key.b, {colour, id & id_bits, true, !moves_a, key.link, key.a});
  if (moves_a) {
    add_edge(key.a, {colour, id & id_bits, false, false, key.link, key.b});
  } else {
    anchors_.append(lists_[key.a].anchors);
    anchors_.column(lists_[key.a].anchors)[entries_[id].anchor] = id;
  }
  return id;
}

void ContactTable::remove(std::uint32_t id) {
  const Entry entry = entries_[id];
  remove_edge(entry.b, entry.colour);
  if (entry.anchor == none) {
    remove_edge(entry.a, entry.colour);
  } else {
    Block& list = lists_[entry.a].anchors;
    std::uint32_t* const ids = anchors_.column(list);
    ids[entry.anchor] = ids[--list.count];
    entries_[ids[entry.anchor]].anchor = entry.anchor;
    // Snapshots count on a wall that touches nothing to hold nothing.
    if (list.count == 0) anchors_.release(list);
  }

  Colour& colour = colours_.items[entry.colour];
  const auto index = static_cast<std::size_t>(entry.kind);
  const std::uint32_t last = --colour.counts[index];
  const Lane moved = lane_at(entry.colour, entry.kind, last);
  const Lane freed = lane(id);
  entries_[moved.id()].place = entry.place;
  move_lane(moved, freed, block_rows[index]);
  if (last % block_lanes == 0) colour.rows[index].resize(last / block_lanes * block_rows[index]);
  while (colours_.used > 0 && colours_.items[colours_.used - 1].counts == Colour{}.counts)
    --colours_.used;
  entries_[id] = {};
  free_ids_.push_back(id);
}

std::size_t ContactTable::bytes() const {
  std::size_t total = entries_.size() * sizeof(Entry) + lists_.size() * sizeof(Lists) +
                      edges_.bytes() + anchors_.bytes();
  for (const Colour& colour : colours_.items) {
    for (const Array<Row>& rows : colour.rows) total += rows.size() * sizeof(Row);
  }
  return total;
}

}  // namespace shove::detail
