#include "step/candidates.hpp"

#include "broad/kept_pairs.hpp"
#include "step/roles.hpp"

namespace shove::detail {

void Candidates::resize(std::size_t size) {
  strides.resize(size);
  others.resize(size);
  other_strides.resize(size);
  contacts.resize(size);
}

void Candidates::filter(const State& state, const Frame& frame,
                        std::span<const std::uint32_t> members, std::uint32_t* counts) {
  filtered_.clear();
  std::uint32_t next = 0;
  for (const std::uint32_t stride : members) {
    const std::uint32_t slot = frame.slots[stride];
    counts[stride] = 0;
    for (; next < size() && strides[next] == stride; ++next) {
      const Role role = role_of(state, slot, others[next]);
      if (role != Role::ignored)
        filtered_.append() = {stride, {others[next], contacts[next]}, role};
    }
    if (state.rules.empty() || !state.bodies[slot].filtered) continue;
    for (const auto& [slots, rule] : state.rules_of(slot)) {
      if (state.strides[slots.second] > stride && is_linked(state, slot, slots.second, rule)) {
        filtered_.append() = {stride, {slots.second}, Role::link};
      }
    }
  }
  resize(filtered_.size());
  roles.resize(size());
  for (std::uint32_t i = 0; i < size(); ++i) {
    ++counts[strides[i] = filtered_[i].stride];
    others[i] = filtered_[i].link.other;
    other_strides[i] = state.strides[others[i]];
    contacts[i] = filtered_[i].link.contact;
    roles[i] = filtered_[i].role;
  }
}

void Candidates::find(const State& state, const Frame& frame,
                      std::span<const std::uint32_t> members, const std::uint8_t* beside_resting,
                      std::uint32_t* counts) {
  std::size_t count = 0;
  for (std::span<const std::uint32_t> left = members; !left.empty();) {
    resize(count + state.bodies[frame.slots[left.front()]].links.count);
    CandidateColumns columns{strides.data(), others.data(), other_strides.data(), contacts.data(),
                             counts,         count,         strides.capacity()};
    left = left.subspan(kernels_for(state.settings)
                            .sift_links(state, frame.slots.data(), left, beside_resting, columns));
    count = columns.count;
  }
  resize(count);
  roles.clear();
  if (state.any_filtered) filter(state, frame, members, counts);
}

}  // namespace shove::detail
