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

inline std::size_t first_of(std::uint32_t* parents, std::size_t awake) {
  // Two hops nearly always arrive, and take no branch that a processor could only guess at.
  std::uint32_t first = parents[parents[awake]];
  while (parents[first] != first) [[unlikely]]
    first = parents[first] = parents[parents[first]];
  return first;
}

inline void join(std::uint32_t* parents, std::uint32_t awake, std::uint32_t other) {
  const std::size_t a = first_of(parents, awake);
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
    ++pair_counts[pair.awake];
    // Read as signed, `none` is the lower of the two; a real one is the higher.
    const auto other = static_cast<std::uint32_t>(std::max(
        static_cast<std::int32_t>(pair.awake), static_cast<std::int32_t>(pair.other_awake)));
    if (other > last) [[unlikely]] {
      found.unjoined.append() = pair;
    } else {
      join(parents, pair.awake, other);
    }
  }
}

void Gatherer::count_members(std::span<const std::uint32_t> members) {
  std::uint32_t* const parents = parents_.data();
  const std::uint32_t* const pair_counts = pair_counts_.data();
  // Most bodies of a sparse world have no pair, and are dropped without a branch.
  paired_.resize(members.size());
  std::uint32_t* end_paired = paired_.data();
  for (const std::uint32_t awake : members) {
    *end_paired = awake;
    end_paired += ((parents[awake] ^ awake) | pair_counts[awake]) != 0 ? 1 : 0;
  }
  paired_.resize(end_paired - paired_.data());

  // A processor may hold loads back until it knows where all earlier stores go, so each of these
  // loops finds its addresses without waiting for the last turn.
  for (const std::uint32_t awake : paired_) parents[awake] = parents[parents[awake]];
  Place* const places = places_.data();
  tallies_.resize(paired_.size());
  Tally* const tallies = tallies_.data();
  std::uint32_t islands = 0;
  for (const std::uint32_t awake : paired_) {
    places[awake].island = islands;
    islands += parents[awake] == awake ? 1 : 0;
  }
  std::fill_n(tallies, islands, Tally{});
  for (const std::uint32_t awake : paired_) {
    Tally& tally = tallies[places[parents[awake]].island];
    places[awake].body = ++tally.bodies;
    places[awake].pair_shift = tally.pairs;
    tally.pairs += pair_counts[awake];
  }
  tallies_.resize(islands);
}

void Gatherer::lay_out() {
  std::uint32_t island = frame_.islands.size();
  std::uint32_t bodies = frame_.bodies.size();
  std::uint32_t pairs = frame_.constraints.size();
  frame_.islands.resize(island + tallies_.size());
  frame_.bodies.resize(bodies + tallies_.size() + paired_.size());
  Batch batch{island, island, pairs, pairs};
  const auto end_batch = [&] {
    frame_.batches.push_back({batch.first_island, island, batch.first_constraint, pairs});
    batch = {island, island, pairs, pairs};
  };
  for (const Tally tally : tallies_) {
    // A large island gets a batch of its own.
    if (pairs + tally.pairs - batch.first_constraint > pairs_per_batch &&
        pairs > batch.first_constraint)
      end_batch();
    frame_.islands[island++] = {bodies, bodies + tally.bodies + 1, pairs, pairs + tally.pairs};
    bodies += tally.bodies + 1;
    pairs += tally.pairs;
  }
  if (pairs > batch.first_constraint) end_batch();
  frame_.constraints.resize(pairs);
  if (state_.any_coupled) frame_.grips.resize(pairs);
}

void Gatherer::fill_bodies(std::span<const std::uint32_t> members) {
  const std::uint32_t* const first =
      std::lower_bound(paired_.begin(), paired_.end(), members.front());
  const std::uint32_t* const end = std::upper_bound(paired_.begin(), paired_.end(), members.back());
  const std::uint32_t* const parents = parents_.data();
  const std::uint32_t* const pair_counts = pair_counts_.data();
  const std::uint32_t first_island = frame_.islands.size() - tallies_.size();
  const Island* const islands = frame_.islands.data();
  Place* const places = places_.data();
  const AwakeBody* const awake_list = frame_.awake.data();
  std::uint32_t* const solver_indices = frame_.solver_indices.data();
  std::uint32_t* const island_of = frame_.island_of.data();
  SolverBody* const bodies = frame_.bodies.data();
  std::uint32_t found_before = 0;
  for (const std::size_t index : std::span(first, end)) {
    Place& place = places[index];
    const std::uint32_t island = island_of[index] = first_island + places[parents[index]].island;
    place.first_body = islands[island].first_body;
    place.pair_shift += islands[island].first_constraint - found_before;
    found_before += pair_counts[index];
    solver_indices[index] = place.first_body + place.body;
    bodies[solver_indices[index]] = {awake_list[index], awake_list[index].predicted};
  }
}

void Gatherer::fill_constraints(const Candidates& found) {
  const std::uint32_t without_index = frame_.awake.size();
  const std::uint32_t* const slots = frame_.slots.data();
  const Candidate* const candidates = found.pairs.data();
  const Place* const places = places_.data();
  Constraint* const constraints = frame_.constraints.data();
  const auto fill = [&](std::uint32_t i, std::uint32_t flags) {
    const Candidate candidate = candidates[i];
    const Place place = places[candidate.awake];
    const std::uint32_t slot = slots[candidate.awake];
    const std::uint32_t theirs = places[std::min(candidate.other_awake, without_index)].body;
    const int turn = slot < candidate.cached.other ? 0 : 32;
    Constraint& constraint = constraints[place.pair_shift + i];
    prefetch(&constraint + ConstraintRun::ahead);
    write_ends(&constraint.slot_a, slot, candidate.cached.other, turn);
    constraint.contact = candidate.cached.contact;
    constraint.first_body = place.first_body;
    write_ends(&constraint.a, place.body, theirs, turn);
    constraint.flags = flags;
  };
  const std::uint32_t count = found.pairs.size();
  if (found.flags.empty()) {
    for (std::uint32_t i = 0; i < count; ++i) fill(i, 0);
  } else {
    for (std::uint32_t i = 0; i < count; ++i) fill(i, found.flags[i]);
  }
}

const std::uint8_t* Gatherer::mark_beside_resting() {
  if (frame_.awake.size() < state_.bodies.size() / 8 * 7) return nullptr;
  beside_resting_.resize(frame_.awake.size() + 1);
  std::ranges::fill(beside_resting_, 0);
  for (std::size_t word = 0; word < frame_.awake_bits.size(); ++word) {
    for_each_bit(~frame_.awake_bits[word], word, [&](std::uint32_t slot) {
      if (slot >= state_.bodies.size()) return;
      for (const CachedPair& cached :
           state_.pairs_of(slot).subspan(state_.pair_lists[slot].lower_count)) {
        beside_resting_[std::min(state_.awake_indices[cached.other], frame_.awake.size())] = 1;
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
  parents_.resize(frame_.awake.size());
  pair_counts_.resize(frame_.awake.size());
  places_.resize(frame_.awake.size() + 1);
  places_[frame_.awake.size()] = {};
  std::uint32_t* const parents = parents_.data();
  std::uint32_t* const pair_counts = pair_counts_.data();
  for (const std::uint32_t awake : members) {
    parents[awake] = awake;
    pair_counts[awake] = 0;
  }
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    sifters_[chunk.worker].find(state_, frame_, chunk.of(members), beside_resting,
                                found_[chunk.index]);
    // Beside other threads, a chunk may only join its own members.
    join_up_to(pool_.workers() > 1 ? chunk.of(members).back() : members.back(),
               found_[chunk.index]);
  });
  for (const Candidates& found : std::span(found_).first(chunks)) {
    for (const Candidate& pair : found.unjoined) join(parents, pair.awake, pair.other_awake);
  }
  count_members(members);
  lay_out();
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    fill_bodies(chunk.of(members));
    fill_constraints(found_[chunk.index]);
  });
}

void Gatherer::gather_all(bool in_order) {
  while (counting_.size() < frame_.awake.size()) {
    counting_.push_back(static_cast<std::uint32_t>(counting_.size()));
  }
  gather(std::span(counting_).first(frame_.awake.size()),
         in_order ? mark_beside_resting() : nullptr);
}

}  // namespace shove::detail
