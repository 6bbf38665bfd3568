#include "step/predict.hpp"

#include <algorithm>

#include "broad/pair_lists.hpp"
#include "narrow/turning.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

/// What the kernel leaves out.
void predict_own_motion(State& state, Frame& frame, std::uint32_t index) {
  AwakeBody& awake = frame.awake[index];
  const Body& body = state.bodies[awake.slot];
  if (body.hinged) {
    StepBody& shown = state.step_bodies[awake.slot];
    shown.inverse_mass = shown.evened = 0;
    shown.centre = centre_of(state, awake.slot, body.position) - body.position;
    shown.rim = rim_of(body);
    // Its position swings too.
    shown.last_sweep = 2 * sweep_by(body.last_turn * radians_per_degree, shown.rim);
  }
  frame.turns[index] = predicted_turn_of(state, awake.slot);
  awake.predicted = free_motion_of(state, awake.slot).move;
  set_first_swept_box(state, frame, awake);
}

/// Makes room for the bodies that `frame.slots` has gained.
void make_room_for_slots(Frame& frame) {
  const std::uint32_t first = frame.awake.size();
  const std::uint32_t count = frame.slots.size();
  frame.awake.resize(count);
  std::fill_n(frame.slots.end(), KernelView::slots_ahead, 0);
  frame.turns.resize(count);
  std::fill(frame.turns.begin() + first, frame.turns.end(), 0);
}

/// A rope is solved as a whole, so all of it is awake or none.
void wake_linked(const State& state, Frame& frame) {
  frame.slots.clear();
  for (std::size_t word = 0; word < frame.awake_bits.size(); ++word) {
    for_each_bit(frame.awake_bits[word] & ~state.wall_bits[word], word, [&](std::uint32_t slot) {
      if (state.bodies[slot].filtered) frame.slots.append() = slot;
    });
  }
  for (std::uint32_t next = 0; next < frame.slots.size(); ++next) {
    for (const auto& [slots, rule] : state.rules_of(frame.slots[next])) {
      const auto [slot, other] = slots;
      if (has_bit(frame.awake_bits, other) || state.bodies[other].wall ||
          !is_linked(state, slot, other, rule))
        continue;
      set_bit(frame.awake_bits, other, true);
      frame.slots.append() = other;
    }
  }
}

void list_awake(const State& state, Frame& frame) {
  frame.awake_bits = state.awake_bits;
  if (!state.settings.sleep)
    state.for_each_body([&](std::uint32_t slot) { set_bit(frame.awake_bits, slot, true); });
  if (!state.rules.empty()) wake_linked(state, frame);
  frame.slots.resize(state.body_count);
  std::uint32_t* next = frame.slots.data();
  for (std::size_t word = 0; word < frame.awake_bits.size(); ++word) {
    if (frame.awake_bits[word] == 0) continue;
    for_each_bit(state.awake_bits[word] & state.wall_bits[word], word,
                 [&](std::uint32_t wall) { frame.changed_walls.push_back(wall); });
    frame.awake_bits[word] &= ~state.wall_bits[word];
    for_each_bit(frame.awake_bits[word], word, [&](std::uint32_t slot) { *next++ = slot; });
  }
  frame.slots.resize(next - frame.slots.data());
  make_room_for_slots(frame);
}

}  // namespace

FreeMotion free_motion_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  FreeMotion motion{body.velocity / state.settings.steps_per_second, body.velocity};
  if (const float speed = body.drags ? length(body.velocity) : 0; speed > 0) {
    // Exact for a steady deceleration, also in the step in which it stops.
    const float loss = state.extras(slot).floor_friction / state.settings.steps_per_second;
    motion.move *= speed > loss ? 1 - loss / (2 * speed) : speed / (2 * loss);
    motion.velocity *= speed > loss ? 1 - loss / speed : 0;
  }
  if (state.bodies[slot].hinged) motion.move = {0, 0};
  return motion;
}

Placement predicted_place(const State& state, std::uint32_t slot) {
  const Vec2 position = state.bodies[slot].position;
  if (state.awake_indices[slot] == none) return {slot, position};
  const float turn = predicted_turn_of(state, slot);
  return {slot, position + free_motion_of(state, slot).move + swing_of(state, slot, position, turn),
          turn};
}

AwakeBody& wake_in_step(State& state, Frame& frame, std::uint32_t slot) {
  const std::uint32_t index = frame.awake.size();
  frame.slots.append() = slot;
  make_room_for_slots(frame);
  set_bit(frame.awake_bits, slot, true);
  Listed listed;
  scalar_kernels().predict_bodies({state, frame}, index, index + 1, &listed);
  if ((listed.reasons & reason::own_motion) != 0) predict_own_motion(state, frame, index);
  watch_pairs_of(state, slot);

  return frame.awake[index];
}

void set_swept_box(State& state, AwakeBody& awake, float slack) {
  const Body& body = state.bodies[awake.slot];
  const float half_way = length(awake.predicted) * awake.middle;
  awake.sweep_radius = half_way + slack;
  state.step_bodies[awake.slot].reach = half_way + awake.sweep_radius;
  const Vec2 middle = awake.start + awake.predicted * awake.middle;
  // A sensor may turn with a body that it is attached to.
  const Vec2 centre = centre_of(state, awake.slot, middle);
  const Aabb box = body.sensor && body.turning ? grown({centre, centre}, body.swing)
                                               : shifted(body.local_box, middle);
  // Rounding must not lose where it starts, or pairs that the step relies on could go.
  state.swept_boxes[awake.slot] = grown(
      merged(grown(box, awake.sweep_radius), shifted(body.local_box, awake.start)), skin_of(body));
}

void aim(State& state, const Frame& frame, const AwakeBody& awake) {
  const Body& body = state.bodies[awake.slot];
  StepBody& shown = state.step_bodies[awake.slot];
  shown.start = awake.start;
  shown.expected = is_zero(awake.predicted) ? body.last_move : awake.predicted;

  float turn = frame.turns[state.awake_indices[awake.slot]] * radians_per_degree;
  // Inertia that a load has added takes its share of the turn.
  if (body.inverse_inertia > 0) turn *= shown.inverse_inertia / body.inverse_inertia;
  state.moves[awake.slot] = {turn, 0, awake.predicted, {0, 0}, awake.predicted};
}

void set_first_swept_box(State& state, const Frame& frame, AwakeBody& awake) {
  const Body& body = state.bodies[awake.slot];
  const auto sweep = [&](float degrees) {
    return sweep_by(degrees * radians_per_degree, rim_of(body));
  };
  const float distance = length(awake.predicted);
  const float own_sweep = sweep(frame.turns[state.awake_indices[awake.slot]]);
  const float last = length(body.last_move - awake.predicted / 2.0F) + sweep(body.last_turn);
  const float by_last_move = body.last_load > 0 ? tolerance::headroom * last : 0;
  set_swept_box(
      state, awake,
      std::max({tolerance::slack_per_move * (distance + own_sweep) + own_sweep,
                by_last_move - distance / 2, tolerance::release * body.width + own_sweep}));
  aim(state, frame, awake);
}

void predict(State& state, Frame& frame, KernelLoop& loop, Buffer<Listed>& listed) {
  frame.moves = state.moves.data();
  list_awake(state, frame);
  loop.run(&Kernels::predict_bodies, frame.awake.size(), listed);
  for (const auto [index, reasons] : listed) {
    if ((reasons & reason::own_motion) != 0) predict_own_motion(state, frame, index);
    if ((reasons & reason::woken) != 0) watch_pairs_of(state, frame.slots[index]);
  }
}

}  // namespace shove::detail
