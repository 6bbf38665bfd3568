#include "step/steering.hpp"

#include <algorithm>

#include "broad/piles.hpp"
#include "narrow/axes.hpp"
#include "step/predict.hpp"

namespace shove::detail {

void Steering::add(Stage stage, std::uint32_t slot, Change change) {
  if (is_zero(change.move) && change.turn == 0) return;
  if (state_.awake_indices[slot] == none) wake_in_step(state_, frame_, slot);
  frame_.awake[state_.awake_indices[slot]].predicted += change.move;
  frame_.turns[state_.awake_indices[slot]] += change.turn;
  set_bit(steered_bits_, slot, true);
  if (log_ != nullptr) log_->single(stage, change.cause, slot, change.move, change.turn);
}

void Steering::for_each_awake(std::uint32_t flag, void (Steering::*visit)(std::uint32_t)) {
  for (std::uint32_t i = 0; state_.uses(flag) && i < frame_.slots.size(); ++i) {
    if (state_.is(frame_.slots[i], flag)) (this->*visit)(frame_.slots[i]);
  }
}

void Steering::keep_to_axis(std::uint32_t slot) {
  Vec2& predicted = frame_.awake[state_.awake_indices[slot]].predicted;
  const Vec2 kept = along_axis(state_, slot, predicted);
  add(Stage::axis, slot, {none, kept - predicted});
  predicted = kept;
}

void Steering::scatter(std::uint32_t slot) {
  // One that is mobbed by bodies which stand in no pile themselves is left to their pushes.
  near_.clear();
  for (const CachedPair& pair : state_.pairs_of(slot)) near_.append() = pair.other;
  if (stands_in_pile(state_, slot, near_)) return;
  const float stride =
      std::min(tolerance::scatter * state_.bodies[slot].width, state_.parting_limit(slot, slot));
  add(Stage::unbury, slot, {none, scatter_of(state_, slot) * stride});
}

void Steering::run(PushLog* log) {
  const bool piles =
      std::ranges::any_of(state_.pile_bits, [](std::uint64_t word) { return word != 0; });
  if (!piles && !state_.uses(Options::slips | Options::carries | Options::railed)) return;
  log_ = log;
  steered_bits_.assign(state_.awake_bits.size(), 0);
  const std::uint32_t awake_before = frame_.awake.size();
  if (state_.settings.push) {
    for_each_bit(state_.pile_bits, [&](std::uint32_t slot) { scatter(slot); });
    for_each_awake(Options::slips, &Steering::slip);
    carry();
  }
  for_each_awake(Options::railed, &Steering::keep_to_axis);
  for (std::uint32_t i = awake_before; i < frame_.awake.size(); ++i)
    set_bit(steered_bits_, frame_.slots[i], true);
  for_each_bit(steered_bits_, [&](std::uint32_t slot) {
    set_first_swept_box(state_, frame_, frame_.awake[state_.awake_indices[slot]]);
    frame_.steered.push_back(slot);
  });
  cache_.fit(frame_.steered);
}

}  // namespace shove::detail
