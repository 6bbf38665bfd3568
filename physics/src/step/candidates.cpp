#include "step/candidates.hpp"

#include <algorithm>

#include "step/roles.hpp"

namespace shove::detail {

std::size_t Sifter::list_spans(const State& state, const Frame& frame,
                               std::span<const std::uint32_t> members,
                               const std::uint8_t* beside_resting) {
  spans_.resize(members.size());
  const std::uint32_t* const slots = frame.slots.data();
  const LinkList* const lists = state.link_lists.data();
  const Aabb* const reaches = state.reaches.data();
  LinkSpan* next = spans_.data();
  std::size_t total = 0;
  const auto list_all = [&](auto skipped_of) {
    for (const std::uint32_t stride : members) {
      const std::uint32_t slot = slots[stride];
      const std::uint32_t skipped = skipped_of(stride, lists[slot]);
      const std::uint32_t count = lists[slot].block.count - skipped;
      prefetch(reaches + slot);
      *next = {lists[slot].block.offset + skipped, count, slot, stride};
      next += count != 0 ? 1 : 0;
      total += count;
    }
  };
  if (beside_resting == nullptr) {
    list_all([](std::uint32_t, const LinkList&) { return 0U; });
  } else {
    list_all([&](std::uint32_t stride, const LinkList& list) {
      return list.lower_count & (beside_resting[stride] - 1U);
    });
  }
  spans_.resize(next - spans_.data());
  std::fill_n(next, SiftRun::spans_ahead, LinkSpan{});
  for (std::size_t i = 0; i < SiftRun::spans_ahead; ++i)
    prefetch(state.links.column({}) + spans_[i].first);
  return total;
}

void Sifter::filter(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
                    Candidates& found) {
  found.pairs.clear();
  const auto add = [&](const Candidate& pair, Role role) {
    found.pairs.append() = pair;
    found.roles.append() = role;
  };
  const Candidate* next = unfiltered_.begin();
  for (const std::uint32_t stride : members) {
    const std::uint32_t slot = frame.slots[stride];
    for (; next != unfiltered_.end() && next->stride == stride; ++next) {
      const Role role = role_of(state, slot, next->link.other);
      if (role != Role::ignored) add(*next, role);
    }
    if (state.rules.empty() || !state.bodies[slot].filtered) continue;
    for (const auto& [slots, rule] : state.rules_of(slot)) {
      const std::uint32_t other = slots.second;
      if (state.strides[other] > stride && is_linked(state, slot, other, rule))
        add({stride, state.strides[other], {other}}, Role::link);
    }
  }
}

void Sifter::find(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
                  const std::uint8_t* beside_resting, Candidates& found) {
  const std::size_t links = list_spans(state, frame, members, beside_resting);
  kept_strides_.resize(links);
  kept_links_.resize(links);
  const Link* const pool = state.links.column({});
  const std::uint32_t* const strides = kept_strides_.data();
  const std::uint32_t* const places = kept_links_.data();
  const std::size_t kept = kernels_for(state.settings)
                               .sift_links({pool, state.reaches.data(), spans_,
                                            kept_strides_.data(), kept_links_.data()});

  Buffer<Candidate>& pairs = state.any_filtered ? unfiltered_ : found.pairs;
  pairs.resize(kept);
  const std::uint32_t* const stride_of = state.strides.data();
  Candidate* next = pairs.data();
  for (std::size_t i = 0; i < kept; ++i) {
    const std::uint32_t stride = strides[i];
    const Link link = pool[places[i]];
    const std::uint32_t other_stride = stride_of[link.other];
    *next = {stride, other_stride, link};
    next += stride < other_stride ? 1 : 0;
  }
  pairs.resize(next - pairs.data());
  found.roles.clear();
  if (state.any_filtered) filter(state, frame, members, found);
}

}  // namespace shove::detail
