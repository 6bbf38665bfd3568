#include "step/growth.hpp"

#include "step/predict.hpp"

namespace shove::detail {

AwakeBody& Growth::wake(std::uint32_t slot) {
  if (state_.awake_indices[slot] == none) {
    const StepMove move = state_.moves[slot];
    wake_in_step(state_, frame_, slot);
    state_.moves[slot] = move;
    grown_.insert(slot);
  }
  return frame_.awake[state_.awake_indices[slot]];
}

void Growth::widen(std::uint32_t slot, float slack) {
  AwakeBody& awake = wake(slot);
  if (slack <= awake.slack()) return;
  set_swept_box(state_, awake, slack);
  grown_.insert(slot);
}

void Growth::follow(std::uint32_t slot) {
  const AwakeBody& awake = wake(slot);
  const StepMove& move = state_.moves[slot];
  const float overshoot =
      awake.overshoot(move.move, sweep_by(move.turn, state_.step_bodies[slot].rim));
  if (overshoot > 0) widen(slot, tolerance::headroom * (awake.slack() + overshoot));
}

const Marks& Growth::admit(int depth) {
  changed_.clear();
  for (; !grown_.empty(); --depth) {
    for (const std::uint32_t slot : grown_) cache_.fit(slot);
    admission_.admit_around(grown_, changed_);
    sleepers_.clear();
    for (std::uint32_t i = 0; depth > 0 && i < grown_.size(); ++i) {
      const float slack = frame_.awake[state_.awake_indices[grown_[i]]].slack();
      for (const ContactTable::Edge& edge : state_.table.edges_of(grown_[i])) {
        if (state_.awake_indices[edge.other] != none || edge.anchored) continue;
        const Body& body = state_.bodies[grown_[i]];
        if (edge.link || overlaps(state_.swept_boxes[edge.other],
                                  grown(body.box(), std::min(slack, body.width))))
          sleepers_.emplace_back(edge.other, std::min(slack, tolerance::crowd_stride *
                                                                 state_.bodies[edge.other].width));
      }
    }
    grown_.clear();
    for (const auto& [slot, slack] : sleepers_) widen(slot, slack);
  }
  // A plane that was measured for a lone pair does not serve once either body has another.
  ends_.clear();
  for (const std::uint32_t id : changed_) {
    for (const std::uint32_t slot : {state_.table[id].a, state_.table[id].b}) {
      if (state_.step_bodies[slot].core == 0) ends_.insert(slot);
    }
  }
  for (const std::uint32_t slot : ends_) {
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
      if (state_.table.lane(edge.id).is(status::moved)) changed_.insert(edge.id);
    }
  }
  planes_.prepare(changed_);
  return changed_;
}

}  // namespace shove::detail
