#include "step/candidates.hpp"

#include <algorithm>

#include "step/roles.hpp"

namespace shove::detail {
namespace {

constexpr std::uint32_t link_flags =
    Constraint::link | Constraint::general | Constraint::unprepared | Constraint::coupled;

}  // namespace

std::size_t Sifter::list_spans(const State& state, const Frame& frame,
                               std::span<const std::uint32_t> members,
                               const std::uint8_t* beside_resting) {
  spans_.resize(members.size());
  const std::uint32_t* const slots = frame.slots.data();
  const PairList* const lists = state.pair_lists.data();
  const Aabb* const swept_boxes = state.swept_boxes.data();
  PairSpan* next = spans_.data();
  std::size_t total = 0;
  const auto list_all = [&](auto skipped_of) {
    for (const std::uint32_t awake : members) {
      const std::uint32_t slot = slots[awake];
      const std::uint32_t skipped = skipped_of(awake, lists[slot]);
      const bool sensor = state.any_sensors && has_bit(state.sensor_bits, slot);
      const std::uint32_t count = sensor ? 0 : lists[slot].block.count - skipped;
      prefetch(swept_boxes + slot);
      *next = {lists[slot].block.offset + skipped, count, slot, awake};
      next += count != 0 ? 1 : 0;
      total += count;
    }
  };
  if (beside_resting == nullptr) {
    list_all([](std::uint32_t, const PairList&) { return 0U; });
  } else {
    list_all([&](std::uint32_t awake, const PairList& list) {
      return list.lower_count & (beside_resting[awake] - 1U);
    });
  }
  spans_.resize(next - spans_.data());
  std::fill_n(next, SiftRun::spans_ahead, PairSpan{});
  for (std::size_t i = 0; i < SiftRun::spans_ahead; ++i)
    prefetch(state.pair_pool.column({}) + spans_[i].first);
  return total;
}

void Sifter::filter(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
                    Candidates& found) {
  found.pairs.clear();
  const auto add = [&](const Candidate& pair, std::uint32_t flags) {
    found.pairs.append() = pair;
    found.flags.append() = flags;
  };
  const Candidate* next = unfiltered_.begin();
  const auto add_solid_up_to = [&](std::uint32_t awake) {
    for (; next != unfiltered_.end() && next->awake <= awake; ++next) {
      const std::uint32_t slot = frame.slots[next->awake];
      const std::uint32_t other = next->cached.other;
      if (frame.is_broken(slot) || frame.is_broken(other)) continue;
      if (role_of(state, slot, other) != PairRole::solid) continue;
      add(*next, state.is(slot, Manner::one_way) || state.is(other, Manner::one_way)
                     ? Constraint::one_way
                     : 0U);
    }
  };
  for (const std::uint32_t awake : members.first(state.rules.empty() ? 0 : members.size())) {
    const std::uint32_t slot = frame.slots[awake];
    if (!state.bodies[slot].filtered) continue;
    add_solid_up_to(awake);
    for (const auto& [slots, rule] : state.rules_of(slot)) {
      const std::uint32_t other = slots.second;
      if (state.awake_indices[other] > awake && is_linked(state, slot, other, rule) &&
          !frame.is_broken(slot) && !frame.is_broken(other))
        add({awake, state.awake_indices[other], {other}}, link_flags);
    }
  }
  add_solid_up_to(none);
}

void Sifter::find(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
                  const std::uint8_t* beside_resting, Candidates& found) {
  const std::size_t total = list_spans(state, frame, members, beside_resting);
  kept_awake_.resize(total);
  kept_pairs_.resize(total);
  const CachedPair* const pool = state.pair_pool.column({});
  const std::uint32_t* const awake_list = kept_awake_.data();
  const std::uint32_t* const places = kept_pairs_.data();
  const std::size_t kept = kernels_for(state.settings)
                               .sift_pairs({pool, state.swept_boxes.data(), spans_,
                                            kept_awake_.data(), kept_pairs_.data()});

  const bool filters = state.any_filtered || !frame.breakages.empty();
  Buffer<Candidate>& pairs = filters ? unfiltered_ : found.pairs;
  pairs.resize(kept);
  const std::uint32_t* const awake_index_of = state.awake_indices.data();
  Candidate* next = pairs.data();
  for (std::size_t i = 0; i < kept; ++i) {
    const std::uint32_t awake = awake_list[i];
    const CachedPair cached = pool[places[i]];
    const std::uint32_t other_awake = awake_index_of[cached.other];
    *next = {awake, other_awake, cached};
    const bool sensor = state.any_sensors && has_bit(state.sensor_bits, cached.other);
    next += static_cast<int>(awake < other_awake) & static_cast<int>(!sensor);
  }
  pairs.resize(next - pairs.data());
  found.flags.clear();
  if (filters) filter(state, frame, members, found);
}

}  // namespace shove::detail
