#include "step/islands.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "simd/kernels.hpp"

namespace shove::detail {
namespace {

/// Enough to fill vector lanes, and few enough to stay in the nearer caches from test to push.
constexpr std::uint32_t pairs_per_batch = 256;

inline std::size_t first_of(std::uint32_t* parents, std::size_t stride) {
  // Two hops nearly always arrive, and take no branch that a processor could only guess at.
  std::uint32_t first = parents[parents[stride]];
  while (parents[first] != first) [[unlikely]]
    first = parents[first] = parents[parents[first]];
  return first;
}

inline void join(std::uint32_t* parents, std::uint32_t stride, std::uint32_t other) {
  const std::size_t a = first_of(parents, stride);
  const std::size_t b = first_of(parents, other);
  parents[a] = parents[b] = parents[other] = static_cast<std::uint32_t>(std::min(a, b));
}

/// Writes two words, turned round by 32 bits or by none, without a branch.
inline void write_ends(std::uint32_t* to, std::uint32_t mine, std::uint32_t theirs, int turn) {
  const int little = std::endian::native == std::endian::little ? 0 : 32;
  const std::uint64_t both = std::rotl(std::uint64_t{theirs} << 32U | mine, turn + little);
  std::memcpy(to, &both, sizeof(both));
}

}  // namespace

void Gatherer::join_up_to(std::uint32_t last, Candidates& found) {
  std::uint32_t* const parents = parents_.data();
  std::uint32_t* const pair_counts = pair_counts_.data();
  found.unjoined.clear();
  for (const Candidate& pair : found.pairs) {
    ++pair_counts[pair.stride];
    // Read as signed, `none` is the lower of the two; a real one is the higher.
    const auto other = static_cast<std::uint32_t>(std::max(
        static_cast<std::int32_t>(pair.stride), static_cast<std::int32_t>(pair.other_stride)));
    if (other > last) [[unlikely]] {
      found.unjoined.append() = pair;
    } else {
      join(parents, pair.stride, other);
    }
  }
}

void Gatherer::count_members(std::span<const std::uint32_t> members) {
  std::uint32_t* const parents = parents_.data();
  const std::uint32_t* const pair_counts = pair_counts_.data();
  // Most bodies of a sparse world have no pair, and are dropped without a branch.
  paired_.resize(members.size());
  std::uint32_t* end_paired = paired_.data();
  for (const std::uint32_t stride : members) {
    *end_paired = stride;
    end_paired += ((parents[stride] ^ stride) | pair_counts[stride]) != 0 ? 1 : 0;
  }
  paired_.resize(end_paired - paired_.data());

  // A processor may hold loads back until it knows where all earlier stores go, so each of these
  // loops finds its addresses without waiting for the last turn.
  for (const std::uint32_t stride : paired_) parents[stride] = parents[parents[stride]];
  Place* const places = places_.data();
  tallies_.resize(paired_.size());
  Tally* const tallies = tallies_.data();
  std::uint32_t islands = 0;
  for (const std::uint32_t stride : paired_) {
    places[stride].island = islands;
    islands += parents[stride] == stride ? 1 : 0;
  }
  std::fill_n(tallies, islands, Tally{});
  for (const std::uint32_t stride : paired_) {
    Tally& tally = tallies[places[parents[stride]].island];
    places[stride].mover = ++tally.movers;
    places[stride].pair_shift = tally.pairs;
    tally.pairs += pair_counts[stride];
  }
  tallies_.resize(islands);
}

void Gatherer::lay_out() {
  std::uint32_t island = frame_.islands.size();
  std::uint32_t movers = frame_.movers.size();
  std::uint32_t pairs = frame_.pairs.size();
  frame_.islands.resize(island + tallies_.size());
  frame_.movers.resize(movers + tallies_.size() + paired_.size());
  Batch batch{island, island, pairs, pairs};
  const auto end_batch = [&] {
    frame_.batches.push_back({batch.first_island, island, batch.first_pair, pairs});
    batch = {island, island, pairs, pairs};
  };
  for (const Tally tally : tallies_) {
    // A large island gets a batch of its own.
    if (pairs + tally.pairs - batch.first_pair > pairs_per_batch && pairs > batch.first_pair)
      end_batch();
    frame_.islands[island++] = {movers, movers + tally.movers + 1, pairs, pairs + tally.pairs};
    movers += tally.movers + 1;
    pairs += tally.pairs;
  }
  if (pairs > batch.first_pair) end_batch();
  frame_.pairs.resize(pairs);
  std::fill_n(frame_.pairs.end(), PairRun::pairs_ahead, Pair{});
  frame_.notable.resize(pairs);
}

void Gatherer::fill_movers(std::span<const std::uint32_t> members) {
  const std::uint32_t* const first =
      std::lower_bound(paired_.begin(), paired_.end(), members.front());
  const std::uint32_t* const end = std::upper_bound(paired_.begin(), paired_.end(), members.back());
  const std::uint32_t* const parents = parents_.data();
  const std::uint32_t* const pair_counts = pair_counts_.data();
  const std::uint32_t first_island = frame_.islands.size() - tallies_.size();
  const Island* const islands = frame_.islands.data();
  Place* const places = places_.data();
  const Stride* const strides = frame_.strides.data();
  std::uint32_t* const mover_of = frame_.mover_of.data();
  std::uint32_t* const island_of = frame_.island_of.data();
  Mover* const movers = frame_.movers.data();
  std::uint32_t found_before = 0;
  for (const std::size_t index : std::span(first, end)) {
    Place& place = places[index];
    const std::uint32_t island = island_of[index] = first_island + places[parents[index]].island;
    place.first_mover = islands[island].first_mover;
    place.pair_shift += islands[island].first_pair - found_before;
    found_before += pair_counts[index];
    mover_of[index] = place.first_mover + place.mover;
    movers[mover_of[index]] = {strides[index], strides[index].own};
  }
}

void Gatherer::fill_pairs(const Candidates& found) {
  const std::uint32_t without_stride = frame_.strides.size();
  const std::uint32_t* const slots = frame_.slots.data();
  const std::uint32_t* const island_of = frame_.island_of.data();
  const Candidate* const candidates = found.pairs.data();
  const Place* const places = places_.data();
  Pair* const pairs = frame_.pairs.data();
  const auto fill = [&](std::uint32_t i, Role role) {
    const Candidate candidate = candidates[i];
    const Place place = places[candidate.stride];
    const std::uint32_t slot = slots[candidate.stride];
    const std::uint32_t theirs = places[std::min(candidate.other_stride, without_stride)].mover;
    const int turn = slot < candidate.link.other ? 0 : 32;
    Pair& pair = pairs[place.pair_shift + i];
    prefetch(&pair + PairRun::pairs_ahead);
    write_ends(&pair.a, slot, candidate.link.other, turn);
    write_ends(&pair.mover_a, place.first_mover + place.mover, place.first_mover + theirs, turn);
    pair.first_mover = place.first_mover;
    pair.island = island_of[candidate.stride];
    pair.contact = candidate.link.contact;
    pair.role = role;
  };
  const std::uint32_t count = found.pairs.size();
  if (found.roles.empty()) {
    for (std::uint32_t i = 0; i < count; ++i) fill(i, Role::solid);
  } else {
    for (std::uint32_t i = 0; i < count; ++i) fill(i, found.roles[i]);
  }
}

const std::uint8_t* Gatherer::mark_beside_resting() {
  if (frame_.strides.size() < state_.bodies.size() / 8 * 7) return nullptr;
  beside_resting_.resize(frame_.strides.size() + 1);
  std::ranges::fill(beside_resting_, 0);
  for (std::size_t word = 0; word < state_.awake_bits.size(); ++word) {
    for_each_bit(~state_.awake_bits[word], word, [&](std::uint32_t slot) {
      if (slot >= state_.bodies.size()) return;
      for (const Link& link : state_.links_of(slot).subspan(state_.link_lists[slot].lower_count)) {
        beside_resting_[std::min(state_.strides[link.other], frame_.strides.size())] = 1;
      }
    });
  }
  return beside_resting_.data();
}

void Gatherer::gather(std::span<const std::uint32_t> members, const std::uint8_t* beside_resting) {
  if (members.empty()) return;
  const auto count = static_cast<std::uint32_t>(members.size());
  const std::size_t chunks = chunk_count(count);
  if (found_.size() < chunks) found_.resize(chunks);
  sifters_.resize(pool_.workers());
  parents_.resize(frame_.strides.size());
  pair_counts_.resize(frame_.strides.size());
  places_.resize(frame_.strides.size() + 1);
  places_[frame_.strides.size()] = {};
  std::uint32_t* const parents = parents_.data();
  std::uint32_t* const pair_counts = pair_counts_.data();
  for (const std::uint32_t stride : members) {
    parents[stride] = stride;
    pair_counts[stride] = 0;
  }
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    sifters_[chunk.worker].find(state_, frame_, chunk.of(members), beside_resting,
                                found_[chunk.index]);
    // Beside other threads, a chunk may only join its own members.
    join_up_to(pool_.workers() > 1 ? chunk.of(members).back() : members.back(),
               found_[chunk.index]);
  });
  for (const Candidates& found : std::span(found_).first(chunks)) {
    for (const Candidate& pair : found.unjoined) join(parents, pair.stride, pair.other_stride);
  }
  count_members(members);
  lay_out();
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    fill_movers(chunk.of(members));
    fill_pairs(found_[chunk.index]);
  });
}

void Gatherer::gather_all(bool in_order) {
  while (counting_.size() < frame_.strides.size()) {
    counting_.push_back(static_cast<std::uint32_t>(counting_.size()));
  }
  gather(std::span(counting_).first(frame_.strides.size()),
         in_order ? mark_beside_resting() : nullptr);
}

}  // namespace shove::detail
