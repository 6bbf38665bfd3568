#include "step/islands.hpp"

#include <algorithm>
#include <array>

namespace shove::detail {
namespace {

/// Enough to fill vector lanes, and few enough to stay in the first cache from test to push.
constexpr std::uint32_t pairs_per_batch = 128;

inline std::uint32_t first_of(std::uint32_t* parents, std::uint32_t stride) {
  // Two hops nearly always arrive, and take no branch that a processor could only guess at.
  std::uint32_t first = parents[parents[stride]];
  while (parents[first] != first) first = parents[first] = parents[parents[first]];
  return first;
}

}  // namespace

void Gatherer::join(const Candidates& found) {
  std::uint32_t* const parents = parents_.data();
  const std::uint32_t* const strides = found.strides.data();
  const std::uint32_t* const other_strides = found.other_strides.data();
  for (std::size_t i = 0, count = found.size(); i < count; ++i) {
    const std::uint32_t stride = strides[i];
    // Read as signed, `none` is the lower of the two; a real one is the higher.
    const auto other = static_cast<std::uint32_t>(
        std::max(static_cast<std::int32_t>(stride), static_cast<std::int32_t>(other_strides[i])));
    const std::uint32_t a = first_of(parents, stride);
    const std::uint32_t b = first_of(parents, other);
    const std::uint32_t first = std::min(a, b);
    parents[a] = parents[b] = parents[stride] = parents[other] = first;
  }
}

void Gatherer::lay_out(std::span<const std::uint32_t> members) {
  std::uint32_t* const parents = parents_.data();
  Place* const places = places_.data();
  Tally* const tallies = tallies_.data();
  firsts_.resize(members.size());
  std::uint32_t* end_first = firsts_.data();
  for (const std::uint32_t stride : members) {
    const std::uint32_t first = parents[stride] = parents[parents[stride]];
    Place& place = places[stride];
    Tally& tally = tallies[first];
    place.mover = ++tally.movers;
    place.next_pair = tally.pairs;
    tally.pairs += place.pair_count;
    // An island's first stride has found a pair itself.
    *end_first = stride;
    end_first += static_cast<int>(first == stride) & static_cast<int>(place.pair_count != 0);
  }

  std::uint32_t island = frame_.islands.size();
  std::uint32_t movers = frame_.movers.size();
  std::uint32_t pairs = frame_.pairs.size();
  frame_.islands.resize(island + (end_first - firsts_.data()));
  Batch batch{island, island, pairs, pairs};
  for (const std::uint32_t first : std::span(firsts_.data(), end_first)) {
    Tally& tally = tallies[first];
    frame_.islands[island] = {movers, movers + tally.movers + 1, pairs, pairs + tally.pairs};
    movers += tally.movers + 1;
    pairs += tally.pairs;
    tally.island = island++;
    if (pairs - batch.first_pair < pairs_per_batch && island < frame_.islands.size()) continue;
    frame_.batches.push_back({batch.first_island, island, batch.first_pair, pairs});
    batch = {island, island, pairs, pairs};
  }
  frame_.movers.resize(movers);
  frame_.pairs.resize(pairs);
  frame_.notable.resize(pairs);
}

void Gatherer::fill_movers(std::span<const std::uint32_t> members) {
  const auto island_of = [&](std::uint32_t stride) { return tallies_[parents_[stride]].island; };
  std::array<std::uint32_t, chunk_size> paired;  // NOLINT: written before it is read
  std::size_t count = 0;
  for (const std::uint32_t stride : members) {
    paired[count] = stride;
    count += island_of(stride) != none ? 1 : 0;
  }
  for (const std::uint32_t index : std::span(paired.data(), count)) {
    Stride& stride = frame_.strides[index];
    Place& place = places_[index];
    stride.island = island_of(index);
    const Island& island = frame_.islands[stride.island];
    place.next_pair += island.first_pair;
    stride.mover = island.first_mover + place.mover;
    Mover& mover = frame_.movers[stride.mover];
    mover.move = mover.own = stride.own;
    mover.inverse_mass = state_.bodies[stride.slot].inverse_mass;
    mover.reach_radius = length(stride.own) * 0.5F + stride.slack;
    mover.slot = stride.slot;
    mover.end_pair = place.next_pair + place.pair_count;
  }
}

void Gatherer::fill_pairs(const Candidates& found) {
  const std::uint32_t without_stride = frame_.strides.size();
  const Stride* const strides = frame_.strides.data();
  Place* const places = places_.data();
  Pair* const pairs = frame_.pairs.data();
  for (std::uint32_t i = 0, count = found.size(); i < count; ++i) {
    const Stride& stride = strides[found.strides[i]];
    Place& place = places[found.strides[i]];
    const std::uint32_t other = found.others[i];
    const std::uint32_t mine = place.mover;
    const std::uint32_t theirs = places[std::min(found.other_strides[i], without_stride)].mover;
    const std::uint32_t swap = stride.slot < other ? 0 : none;
    const std::uint32_t slots = (stride.slot ^ other) & swap;
    const std::uint32_t movers = (mine ^ theirs) & swap;
    prefetch(&state_.bodies[other]);
    Pair& pair = pairs[place.next_pair++];
    pair.a = stride.slot ^ slots;
    pair.b = other ^ slots;
    pair.mover_a = mine ^ movers;
    pair.mover_b = theirs ^ movers;
    pair.first_mover = stride.mover - mine;
    pair.island = stride.island;
    pair.contact = found.contacts[i];
    pair.role = found.role(i);
  }
}

void Gatherer::gather(std::span<const std::uint32_t> members) {
  const auto count = static_cast<std::uint32_t>(members.size());
  const std::size_t chunks = chunk_count(count);
  if (found_.size() < chunks) found_.resize(chunks);
  parents_.resize(frame_.strides.size());
  tallies_.resize(frame_.strides.size());
  places_.resize(frame_.strides.size() + 1);
  places_[frame_.strides.size()] = {};
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    for (const std::uint32_t stride : chunk.of(members)) {
      parents_[stride] = stride;
      tallies_[stride] = {};
      places_[stride].pair_count = 0;
    }
    found_[chunk.index].find(state_, frame_, chunk.of(members));
    for (const std::uint32_t stride : found_[chunk.index].strides) ++places_[stride].pair_count;
  });
  for (const Candidates& found : std::span(found_).first(chunks)) join(found);
  const std::uint32_t first_island = frame_.islands.size();
  lay_out(members);
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    fill_movers(chunk.of(members));
    fill_pairs(found_[chunk.index]);
  });
  for (std::uint32_t i = first_island; i < frame_.islands.size(); ++i) {
    frame_.movers[frame_.islands[i].first_mover] = {};
  }
}

void Gatherer::gather_all() {
  while (counting_.size() < frame_.strides.size()) {
    counting_.push_back(static_cast<std::uint32_t>(counting_.size()));
  }
  gather(std::span(counting_).first(frame_.strides.size()));
}

}  // namespace shove::detail
