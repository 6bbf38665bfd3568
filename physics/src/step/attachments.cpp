#include "step/attachments.hpp"

#include <cmath>

#include "narrow/turning.hpp"
#include "step/predict.hpp"

namespace shove::detail {
namespace {

Pose seat_on(Pose owner, const Attachment& attach) {
  return {owner.position + rotated(attach.position, owner.angle),
          std::fmod(owner.angle + attach.angle, 360.0F)};
}

Pose pose_of(const State& state, std::uint32_t slot) {
  return {state.bodies[slot].position, state.details[slot].angle};
}

}  // namespace

Pose seat_of(const State& state, const Attachment& attach) {
  return seat_on(pose_of(state, attach.to.index), attach);
}

void send_attached(State& state, PairCache& cache, Frame& frame, PushLog* log) {
  for (const auto& [owner, slot] : state.attachments) {
    if (state.bodies[slot].wall) continue;  // It is switched off.
    const Placement end = final_place(state, frame, owner);
    const Pose seat =
        seat_on({end.position, state.details[owner].angle + end.turn}, *state.extras(slot).attach);
    const Pose start = pose_of(state, slot);
    if (state.awake_indices[slot] == none) {
      if (seat == start) continue;
      wake_in_step(state, frame, slot);
    }
    AwakeBody& awake = frame.awake[state.awake_indices[slot]];
    float& turn = frame.turns[state.awake_indices[slot]];
    const Vec2 own = std::exchange(awake.predicted, seat.position - start.position);
    const float own_turn = std::exchange(turn, std::remainder(seat.angle - start.angle, 360.0F));
    if (log != nullptr)
      log->single(Stage::carry, owner, slot, awake.predicted - own, turn - own_turn);
    set_first_swept_box(state, frame, awake);
    cache.fit(slot);
  }
}

void seat_attached(State& state) {
  for (const auto& [owner, slot] : state.attachments) {
    if (state.awake_indices[slot] == none) continue;
    const Pose seat = seat_of(state, *state.extras(slot).attach);
    Body& body = state.bodies[slot];
    body.position = seat.position;
    if (std::exchange(state.details[slot].angle, seat.angle) == seat.angle ||
        body.kind == Kind::disk)
      continue;
    body.rotation = rotation_of(seat.angle);
    body.local_box = local_box_of(state, slot);
  }
}

}  // namespace shove::detail
