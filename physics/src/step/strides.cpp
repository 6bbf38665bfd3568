#include "step/strides.hpp"

#include <algorithm>

#include "narrow/turning.hpp"
#include "step/walls.hpp"

namespace shove::detail {
namespace {

/// Exact for a steady deceleration, also in the step in which it stops.
void drag_on_floor(const State& state, Body& body, std::uint32_t slot) {
  const float speed = length(body.velocity);
  const float loss = state.extras(slot).floor_friction / state.settings.steps_per_second;
  if (speed == 0) return;
  body.intended *= speed > loss ? 1 - loss / (2 * speed) : speed / (2 * loss);
  body.velocity *= speed > loss ? 1 - loss / speed : 0;
}

/// What the kernel leaves out.
void start_drag_and_turn(State& state, Frame& frame, std::uint32_t index) {
  Stride& stride = frame.strides[index];
  Body& body = state.bodies[stride.slot];
  if (!body.drags && !body.turning) return;
  if (body.drags) drag_on_floor(state, body, stride.slot);
  if (body.turning) {
    const float turn = own_turn_of(state, stride.slot);
    frame.turns[index] = {state.details[stride.slot].angle, turn, turn, turn};
    if (state.extras(stride.slot).hinge) body.intended = {0, 0};
  }
  stride.own = body.intended;
  const float own = length(stride.own);
  set_reach(state, stride,
            std::max({slack_per_own_move * own,
                      reach_per_last_move * largest(body.last_move - stride.own / 2.0F) - own / 2,
                      tolerance::release * body.width}));
}

StrideRun run_of(State& state, Frame& frame, std::uint32_t first, std::uint32_t end,
                 std::uint32_t* listed) {
  return {state.bodies.data(),
          state.reaches.data(),
          state.strides.data(),
          frame.slots.data(),
          frame.strides.data(),
          frame.mover_of.data(),
          frame.movers.data(),
          first,
          end,
          listed,
          state.settings.steps_per_second};
}

/// Makes room for the strides that `frame.slots` has gained, before the kernel begins them.
void open_strides(const State& state, Frame& frame) {
  const std::uint32_t first = frame.strides.size();
  const std::uint32_t count = frame.slots.size();
  frame.strides.resize(count);
  frame.mover_of.resize(count);
  frame.island_of.resize(count);
  std::fill_n(frame.slots.end(), StrideRun::slots_ahead, 0);
  if (state.any_coupled) {
    frame.turns.resize(count);
    std::fill(frame.turns.begin() + first, frame.turns.end(), Turn{});
  }
  for (std::uint32_t i = first; state.any_breakable && i < count; ++i) {
    const Body& body = state.bodies[frame.slots[i]];
    frame.last_pushes.append() = body.last_move - body.intended;
  }
}

}  // namespace

Stride& begin_stride(State& state, Frame& frame, std::uint32_t slot) {
  const std::uint32_t index = frame.strides.size();
  frame.slots.append() = slot;
  open_strides(state, frame);
  state.wake(slot);
  std::uint32_t listed = 0;
  scalar_kernels().begin_strides(run_of(state, frame, index, index + 1, &listed));
  start_drag_and_turn(state, frame, index);
  return frame.strides[index];
}

void set_reach(State& state, Stride& stride, float slack) {
  Body& body = state.bodies[stride.slot];
  body.unpushed = body.position + stride.own;
  stride.reach_radius = length(stride.own) * stride.middle + slack;
  const Aabb halfway = body.turning
                           ? swing_box(state, stride)
                           : shifted(body.local_box, body.position + stride.own * stride.middle);
  // Rounding must not lose where it stands, or links that the step's pairs rely on could go.
  state.reaches[stride.slot] =
      merged(grown(halfway, stride.reach_radius + skin_of(body)), resting_reach(body));
}

void Strider::run_kernel(std::size_t (*kernel)(const StrideRun&)) {
  const std::uint32_t count = frame_.strides.size();
  listed_.resize(count);
  listed_counts_.resize(chunk_count(count));
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    listed_counts_[chunk.index] = static_cast<std::uint32_t>(
        kernel(run_of(state_, frame_, chunk.first, chunk.end, &listed_[chunk.first])));
  });
  std::uint32_t total = 0;
  for (std::size_t chunk = 0; chunk < listed_counts_.size(); ++chunk) {
    for (std::uint32_t i = 0; i < listed_counts_[chunk]; ++i) {
      listed_[total++] = listed_[chunk * chunk_size + i];
    }
  }
  listed_.resize(total);
}

void Strider::list_awake() {
  if (!state_.settings.sleep) state_.for_each_body([&](std::uint32_t slot) { state_.wake(slot); });
  frame_.slots.resize(state_.body_count);
  std::uint32_t* next = frame_.slots.data();
  for (std::size_t word = 0; word < state_.awake_bits.size(); ++word) {
    if (state_.awake_bits[word] == 0) continue;
    for_each_bit(state_.awake_bits[word] & state_.wall_bits[word], word, [&](std::uint32_t wall) {
      state_.bodies[wall].stand_still();
      state_.details[wall].last_turn = 0;
    });
    state_.awake_bits[word] &= ~state_.wall_bits[word];
    for_each_bit(state_.awake_bits[word], word, [&](std::uint32_t slot) { *next++ = slot; });
  }
  frame_.slots.resize(next - frame_.slots.data());
  open_strides(state_, frame_);
}

void Strider::begin() {
  list_awake();
  run_kernel(kernels_for(state_.settings).begin_strides);
  if (!state_.any_coupled && !state_.any_dragging) return;
  for (const std::uint32_t i : listed_) start_drag_and_turn(state_, frame_, i);
}

void Strider::fit() {
  if (state_.settings.broad_phase == BroadPhase::brute_force) return kept_.fit(frame_.slots);
  listed_slots_.resize(listed_.size());
  for (std::uint32_t i = 0; i < listed_.size(); ++i) listed_slots_[i] = frame_.slots[listed_[i]];
  kept_.fit(listed_slots_);
}

void Strider::commit() {
  run_kernel(kernels_for(state_.settings).commit_strides);
  for (const std::uint32_t i : listed_) {
    const Stride& stride = frame_.strides[i];
    Body& body = state_.bodies[stride.slot];
    if (body.turning) {
      body.position = final_position(state_, frame_, i);
      body.last_move = body.position - stride.origin;
    }
    if (is_zero(body.last_move) && is_zero(body.intended)) state_.put_to_sleep(stride.slot);
    if (body.turning) commit_turn(state_, stride.slot, frame_.turns[i]);
  }
}

void Strider::settle() {
  for (const std::uint32_t i : listed_) {
    const std::uint32_t slot = frame_.slots[i];
    if (!state_.is_awake(slot)) kept_.settle(slot);
    if (state_.bodies[slot].inverse_mass == 0) update_wall_status(state_, kept_, slot);
  }
}

}  // namespace shove::detail
