#include "step/predict.hpp"

#include <algorithm>

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

/// What the kernel leaves out.
void predict_drag_and_turn(State& state, Frame& frame, std::uint32_t index) {
  AwakeBody& awake = frame.awake[index];
  const Body& body = state.bodies[awake.slot];
  if (!body.drags && !body.turning) return;
  prefetch(&state.details[awake.slot]);
  if (body.spins) {
    const float turn = predicted_turn_of(state, awake.slot);
    frame.turns[index] = {turn, turn};
  }
  awake.predicted = free_motion_of(state, awake.slot).move;
  set_first_swept_box(state, awake);
}

BodyRun run_of(State& state, Frame& frame, std::uint32_t first, std::uint32_t end,
               std::uint32_t* listed) {
  return {state.bodies.data(),
          state.swept_boxes.data(),
          state.awake_indices.data(),
          frame.slots.data(),
          frame.awake.data(),
          frame.solver_indices.data(),
          frame.bodies.data(),
          first,
          end,
          listed,
          state.settings.steps_per_second};
}

/// Makes room for the bodies that `frame.slots` has gained.
void make_room_for_slots(const State& state, Frame& frame) {
  const std::uint32_t first = frame.awake.size();
  const std::uint32_t count = frame.slots.size();
  frame.awake.resize(count);
  frame.solver_indices.resize(count);
  frame.island_of.resize(count);
  std::fill_n(frame.slots.end(), BodyRun::slots_ahead, 0);
  if (!state.any_coupled) return;
  frame.turns.resize(count);
  std::fill(frame.turns.begin() + first, frame.turns.end(), Turn{});
}

void list_awake(const State& state, Frame& frame) {
  frame.awake_bits = state.awake_bits;
  if (!state.settings.sleep)
    state.for_each_body([&](std::uint32_t slot) { set_bit(frame.awake_bits, slot, true); });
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
  make_room_for_slots(state, frame);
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
  if (is_hinged(state, slot)) motion.move = {0, 0};
  return motion;
}

Placement predicted_place(const State& state, const Frame& frame, std::uint32_t slot) {
  const Vec2 position = state.bodies[slot].position;
  if (state.awake_indices[slot] == none) return {slot, position};
  const float turn = frame.turn_of(state.awake_indices[slot]).predicted;
  return {slot, position + free_motion_of(state, slot).move + swing_of(state, slot, position, turn),
          turn};
}

AwakeBody& wake_in_step(State& state, Frame& frame, std::uint32_t slot) {
  const std::uint32_t index = frame.awake.size();
  frame.slots.append() = slot;
  make_room_for_slots(state, frame);
  set_bit(frame.awake_bits, slot, true);
  std::uint32_t listed = 0;
  scalar_kernels().predict_bodies(run_of(state, frame, index, index + 1, &listed));
  predict_drag_and_turn(state, frame, index);
  return frame.awake[index];
}

void set_swept_box(State& state, AwakeBody& awake, float slack) {
  const Body& body = state.bodies[awake.slot];
  awake.sweep_radius = length(awake.predicted) * awake.middle + slack;
  const Vec2 halfway = awake.start + awake.predicted * awake.middle;
  const Aabb box =
      body.turning ? swing_box(state, awake.slot, halfway) : shifted(body.local_box, halfway);
  // Rounding must not lose where it starts, or pairs that the step relies on could go.
  state.swept_boxes[awake.slot] = grown(
      merged(grown(box, awake.sweep_radius), shifted(body.local_box, awake.start)), skin_of(body));
}

void set_first_swept_box(State& state, AwakeBody& awake) {
  const Body& body = state.bodies[awake.slot];
  const float distance = length(awake.predicted);
  const float by_last_move = sweep_per_last_move * largest(body.last_move - awake.predicted / 2.0F);
  set_swept_box(state, awake,
                std::max({slack_per_move * distance, by_last_move - distance / 2,
                          tolerance::release * body.width}));
}

void BodyLoop::run(std::size_t (*kernel)(const BodyRun&)) {
  const std::uint32_t count = frame_.awake.size();
  listed_.resize(count);
  listed_counts_.resize(chunk_count(count));
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    listed_counts_[chunk.index] = static_cast<std::uint32_t>(
        kernel(run_of(state_, frame_, chunk.first, chunk.end, &listed_[chunk.first])));
  });
  std::uint32_t total = 0;
  for (std::size_t chunk = 0; chunk < listed_counts_.size(); ++chunk) {
    for (std::uint32_t i = 0; i < listed_counts_[chunk]; ++i)
      listed_[total++] = listed_[chunk * chunk_size + i];
  }
  listed_.resize(total);
}

void predict(State& state, Frame& frame, BodyLoop& loop) {
  list_awake(state, frame);
  loop.run(kernels_for(state.settings).predict_bodies);
  if (!state.any_coupled && !state.any_dragging) return;
  for (const std::uint32_t i : loop.listed()) predict_drag_and_turn(state, frame, i);
}

}  // namespace shove::detail
