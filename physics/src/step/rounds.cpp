#include "step/rounds.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "solver/push_log.hpp"
#include "step/burial.hpp"
#include "step/strides.hpp"

namespace shove::detail {

void Rounds::begin(int round) {
  round_ = round;
  members_.clear();
  enlisted_.assign(state_.awake_bits.size(), 0);
  stretched_.clear();
}

void Rounds::enlist(std::uint32_t index) {
  frame_.mover_of[index] = 0;
  if (!frame_.turns.empty()) frame_.turns[index].solved = frame_.turns[index].own;
  enlisted_[index / 64] |= std::uint64_t{1} << (index % 64);
}

void Rounds::retire(std::uint32_t island) {
  if (!std::exchange(frame_.islands[island].live, false)) return;
  for (const Mover& mover : frame_.movers_of(frame_.islands[island]).subspan(1)) {
    enlist(state_.strides[mover.slot]);
  }
}

void Rounds::recall(std::uint32_t stride) {
  if (stride == none) return;
  if (frame_.mover_of[stride] != 0) retire(frame_.island_of[stride]);
  enlist(stride);
}

void Rounds::recall_neighbours(std::uint32_t slot) {
  for (const Link& link : state_.links_of(slot)) {
    if (link.contact != none || overlaps(state_.reaches[slot], state_.reaches[link.other])) {
      recall(state_.strides[link.other]);
    }
  }
  if (!state_.bodies[slot].filtered) return;
  for (const auto& [slots, rule] : state_.rules_of(slot)) recall(state_.strides[slots.second]);
}

/// A push along a sleeping chain would otherwise wake one body a round.
void Rounds::wake_around(std::size_t first_stride, int depth) {
  for (; depth > 0 && first_stride < frame_.strides.size(); --depth) {
    const std::size_t end = frame_.strides.size();
    for (std::size_t i = std::exchange(first_stride, end); i < end; ++i) {
      const Stride stride = frame_.strides[i];
      near_.clear();
      const Body& body = state_.bodies[stride.slot];
      const Aabb around = grown(resting_reach(body), std::min(stride.slack(), body.width));
      for (const Link& link : state_.links_of(stride.slot)) {
        if (!state_.bodies[link.other].wall && state_.strides[link.other] == none &&
            overlaps(state_.reaches[link.other], around)) {
          near_.append() = link.other;
        }
      }
      for (const std::uint32_t slot : near_) {
        Stride& woken = begin_stride(state_, frame_, slot);
        const float most = tolerance::wholesale_slack * state_.bodies[slot].width;
        set_reach(state_, woken, std::max(woken.slack(), std::min(stride.slack(), most)));
        kept_.fit(slot);
        stretched_.push_back(slot);
      }
    }
  }
}

void Rounds::grant(std::span<Request> requests, PushLog* log) {
  // Which thread asked must not matter.
  std::ranges::sort(requests, {}, [](const Request& request) {
    return std::tuple(request.slot, request.need, request.slack);
  });
  if (log != nullptr) log->begin_island(none);
  const std::size_t first_woken = frame_.strides.size();
  std::uint32_t last_unburied = none;  // A body asks once for each wall that it is in.
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Request& request = requests[i];
    const std::uint32_t ahead = requests[std::min(i + 4, requests.size() - 1)].slot;
    prefetch_whole(state_.bodies[ahead]);
    prefetch(&state_.reaches[ahead]);
    prefetch(&state_.strides[ahead]);
    prefetch(&state_.link_lists[ahead]);
    if (state_.strides[request.slot] == none) begin_stride(state_, frame_, request.slot);
    Stride& stride = frame_.strides[state_.strides[request.slot]];
    const float slack = std::max(stride.slack(), request.slack);
    if (request.need == Request::Need::unbury &&
        std::exchange(last_unburied, request.slot) != request.slot) {
      frame_.unburied.push_back(request.slot);
      unbury(state_, request.slot, near_, log);
      stride.middle = 0.5F;
    }
    set_reach(state_, stride, slack);
    kept_.fit(request.slot);
    if (stretched_.empty() || stretched_.back() != request.slot) stretched_.push_back(request.slot);
  }
  std::ranges::sort(frame_.unburied);
  if (round_ > 0) wake_around(first_woken, 1 << (2 * round_ - 1));
}

std::span<const std::uint32_t> Rounds::members() {
  for (std::size_t i = 0; i < stretched_.size(); ++i) {
    const auto ahead = [&](std::size_t by) {
      return stretched_[std::min(i + by, stretched_.size() - 1)];
    };
    state_.prefetch_links(ahead(4));
    for (const Link& link : state_.links_of(ahead(2)) | std::views::take(4)) {
      prefetch(&state_.reaches[link.other]);
      prefetch(&state_.strides[link.other]);
    }
    recall(state_.strides[stretched_[i]]);
    recall_neighbours(stretched_[i]);
  }
  for (std::size_t word = 0; word * 64 < frame_.strides.size(); ++word) {
    for_each_bit(enlisted_[word], word, [&](std::uint32_t stride) { members_.push_back(stride); });
  }
  return members_;
}

}  // namespace shove::detail
