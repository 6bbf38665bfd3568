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
                        std::span<const std::uint32_t> members) {
  filtered_.clear();
  std::uint32_t next = 0;
  for (const std::uint32_t stride : members) {
    const std::uint32_t slot = frame.strides[stride].slot;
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
  roles_.resize(size());
  for (std::uint32_t i = 0; i < size(); ++i) {
    strides[i] = filtered_[i].stride;
    others[i] = filtered_[i].link.other;
    other_strides[i] = state.strides[others[i]];
    contacts[i] = filtered_[i].link.contact;
    roles_[i] = filtered_[i].role;
  }
}

void Candidates::find(const State& state, const Frame& frame,
                      std::span<const std::uint32_t> members) {
  std::size_t links = 0;
  for (const std::uint32_t stride : members) {
    links += state.bodies[frame.strides[stride].slot].links.count;
  }
  resize(links);
  resize(kernels_for(state.settings)
             .sift_links(state, frame.strides.data(), members,
                         {strides.data(), others.data(), other_strides.data(), contacts.data()}));
  roles_.clear();
  if (state.any_filtered) filter(state, frame, members);
}

}  // namespace shove::detail
