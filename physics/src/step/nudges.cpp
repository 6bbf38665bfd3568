#include "step/nudges.hpp"

#include <algorithm>

#include "broad/piles.hpp"
#include "narrow/axes.hpp"
#include "step/predict.hpp"

namespace shove::detail {

void Nudges::add(Stage stage, std::uint32_t slot, Nudge nudge) {
  if (is_zero(nudge.move) && nudge.turn == 0) return;
  if (state_.awake_indices[slot] == none) wake_in_step(state_, frame_, slot);
  frame_.awake[state_.awake_indices[slot]].predicted += nudge.move;
  frame_.turns[state_.awake_indices[slot]] += nudge.turn;
  set_bit(nudged_bits_, slot, true);
  if (log_ != nullptr) log_->single(stage, nudge.cause, slot, nudge.move, nudge.turn);
}

void Nudges::for_each_awake(std::uint32_t flag, void (Nudges::*visit)(std::uint32_t)) {
  for (std::uint32_t i = 0; state_.uses(flag) && i < frame_.slots.size(); ++i) {
    if (state_.is(frame_.slots[i], flag)) (this->*visit)(frame_.slots[i]);
  }
}

void Nudges::keep_to_axis(std::uint32_t slot) {
  Vec2& predicted = frame_.awake[state_.awake_indices[slot]].predicted;
  const Vec2 kept = along_axis(state_, slot, predicted);
  add(Stage::axis, slot, {none, kept - predicted});
  predicted = kept;
}

void Nudges::scatter(std::uint32_t slot) {
  // One that is mobbed by bodies which stand in no pile themselves is left to their pushes.
  near_.clear();
  for (const CachedPair& pair : state_.pairs_of(slot)) near_.append() = pair.other;
  if (stands_in_pile(state_, slot, near_)) return;
  add(Stage::unbury, slot,
      {none, scatter_of(state_, slot) *
                 std::min(state_.bodies[slot].width, state_.parting_limit(slot, slot))});
}

void Nudges::run(PushLog* log) {
  const bool piles =
      std::ranges::any_of(state_.pile_bits, [](std::uint64_t word) { return word != 0; });
  if (!piles && !state_.uses(Manner::slips | Manner::carries | Manner::railed)) return;
  log_ = log;
  nudged_bits_.assign(state_.awake_bits.size(), 0);
  const std::uint32_t awake_before = frame_.awake.size();
  if (state_.settings.push) {
    for (std::size_t word = 0; piles && word < state_.pile_bits.size(); ++word)
      for_each_bit(state_.pile_bits[word], word, [&](std::uint32_t slot) { scatter(slot); });
    for_each_awake(Manner::slips, &Nudges::slip);
    carry();
  }
  for_each_awake(Manner::railed, &Nudges::keep_to_axis);
  for (std::uint32_t i = awake_before; i < frame_.awake.size(); ++i)
    set_bit(nudged_bits_, frame_.slots[i], true);
  for (std::size_t word = 0; word < nudged_bits_.size(); ++word) {
    for_each_bit(nudged_bits_[word], word, [&](std::uint32_t slot) {
      set_first_swept_box(state_, frame_, frame_.awake[state_.awake_indices[slot]]);
      frame_.nudged.push_back(slot);
    });
  }
  cache_.fit(frame_.nudged);
}

}  // namespace shove::detail
