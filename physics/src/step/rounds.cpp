#include "step/rounds.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "solver/push_log.hpp"
#include "step/depenetration.hpp"
#include "step/predict.hpp"

namespace shove::detail {

void Rounds::begin(int round) {
  round_ = round;
  members_.clear();
  enlisted_.assign(state_.awake_bits.size(), 0);
  stretched_.clear();
}

void Rounds::enlist(std::uint32_t index) {
  frame_.solver_indices[index] = 0;
  if (!frame_.turns.empty()) frame_.turns[index].solved = frame_.turns[index].predicted;
  set_bit(enlisted_, index, true);
}

void Rounds::retire(std::uint32_t island) {
  if (!std::exchange(frame_.islands[island].live, false)) return;
  for (const SolverBody& body : frame_.bodies_of(frame_.islands[island]).subspan(1)) {
    enlist(state_.awake_indices[body.slot]);
  }
  for (Constraint& constraint : frame_.constraints_of(frame_.islands[island])) {
    constraint.set(Constraint::retired, true);
    constraint.contact = none;
    constraint.impulse = 0;
  }
}

void Rounds::recall(std::uint32_t awake) {
  if (awake == none) return;
  if (frame_.solver_indices[awake] != 0) retire(frame_.island_of[awake]);
  enlist(awake);
}

void Rounds::recall_neighbours(std::uint32_t slot) {
  for (const CachedPair& cached : state_.pairs_of(slot)) {
    const bool near = cached.contact != none ||
                      overlaps(state_.swept_boxes[slot], state_.swept_boxes[cached.other]);
    if (near && !has_bit(state_.sensor_bits, cached.other) && !state_.bodies[slot].sensor) {
      recall(state_.awake_indices[cached.other]);
    }
  }
  if (!state_.bodies[slot].filtered) return;
  for (const auto& [slots, rule] : state_.rules_of(slot))
    recall(state_.awake_indices[slots.second]);
}

/// A push along a sleeping chain would otherwise wake one body a round.
void Rounds::wake_around(std::size_t first_awake, int depth) {
  for (; depth > 0 && first_awake < frame_.awake.size(); --depth) {
    const std::size_t end = frame_.awake.size();
    for (std::size_t i = std::exchange(first_awake, end); i < end; ++i) {
      const AwakeBody awake = frame_.awake[i];
      near_.clear();
      const Body& body = state_.bodies[awake.slot];
      const Aabb around = grown(resting_box(body), std::min(awake.slack(), body.width));
      for (const CachedPair& cached : state_.pairs_of(awake.slot)) {
        if (!state_.bodies[cached.other].wall && !state_.bodies[cached.other].sensor &&
            !body.sensor && state_.awake_indices[cached.other] == none &&
            overlaps(state_.swept_boxes[cached.other], around)) {
          near_.append() = cached.other;
        }
      }
      for (const std::uint32_t slot : near_) {
        AwakeBody& woken = wake_in_step(state_, frame_, slot);
        const float most = tolerance::wholesale_slack * state_.bodies[slot].width;
        set_swept_box(state_, woken, std::max(woken.slack(), std::min(awake.slack(), most)));
        cache_.fit(slot);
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
  if (log != nullptr) log->end_islands();
  const std::size_t first_woken = frame_.awake.size();
  std::uint32_t last_lifted = none;  // A body asks once for each wall that it is in.
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Request& request = requests[i];
    const std::uint32_t ahead = requests[std::min(i + 4, requests.size() - 1)].slot;
    prefetch_whole(state_.bodies[ahead]);
    prefetch(&state_.swept_boxes[ahead]);
    prefetch(&state_.awake_indices[ahead]);
    prefetch(&state_.pair_lists[ahead]);
    if (state_.awake_indices[request.slot] == none) wake_in_step(state_, frame_, request.slot);
    AwakeBody& awake = frame_.awake[state_.awake_indices[request.slot]];
    const float slack = std::max(awake.slack(), request.slack);
    if (request.need == Request::Need::depenetrate &&
        std::exchange(last_lifted, request.slot) != request.slot) {
      frame_.depenetrated.push_back(request.slot);
      depenetrate(state_, frame_, awake, near_, log);
      awake.middle = 0.5F;
    }
    set_swept_box(state_, awake, slack);
    cache_.fit(request.slot);
    if (stretched_.empty() || stretched_.back() != request.slot) stretched_.push_back(request.slot);
  }
  std::ranges::sort(frame_.depenetrated);
  if (round_ > 0) wake_around(first_woken, 1 << (2 * round_ - 1));
}

std::span<const std::uint32_t> Rounds::members() {
  for (std::size_t i = 0; i < stretched_.size(); ++i) {
    const auto ahead = [&](std::size_t by) {
      return stretched_[std::min(i + by, stretched_.size() - 1)];
    };
    state_.prefetch_pairs(ahead(4));
    for (const CachedPair& cached : state_.pairs_of(ahead(2)) | std::views::take(4)) {
      prefetch(&state_.swept_boxes[cached.other]);
      prefetch(&state_.awake_indices[cached.other]);
    }
    recall(state_.awake_indices[stretched_[i]]);
    recall_neighbours(stretched_[i]);
  }
  for (std::size_t word = 0; word * 64 < frame_.awake.size(); ++word) {
    for_each_bit(enlisted_[word], word, [&](std::uint32_t awake) { members_.push_back(awake); });
  }
  return members_;
}

}  // namespace shove::detail
