#include "step/strides.hpp"

#include <algorithm>
#include <bit>

#include "step/turning.hpp"
#include "step/walls.hpp"

namespace shove::detail {
namespace {

constexpr std::uint32_t bodies_ahead = 12;

/// Exact for a steady deceleration, also in the step in which it stops.
void drag_on_floor(const State& state, Body& body, std::uint32_t slot) {
  const float speed = length(body.velocity);
  const float loss = state.extras(slot).floor_friction / state.settings.steps_per_second;
  if (speed == 0) return;
  body.intended *= speed > loss ? 1 - loss / (2 * speed) : speed / (2 * loss);
  body.velocity *= speed > loss ? 1 - loss / speed : 0;
}

[[gnu::noinline]] void start_drag_and_turn(State& state, Stride& stride) {
  Body& body = state.bodies[stride.slot];
  if (body.drags) drag_on_floor(state, body, stride.slot);
  if (!body.turning) return;
  stride.origin_angle = state.details[stride.slot].angle;
  stride.intended_turn = stride.own_turn = stride.turn = own_turn_of(state, stride.slot);
  if (state.extras(stride.slot).hinge) body.intended = {0, 0};
}

[[gnu::always_inline]] inline void start(State& state, Body& body, std::uint32_t slot,
                                         Stride& stride) {
  stride.slot = slot;
  stride.mover = stride.island = none;
  stride.origin = body.position;
  stride.last_push = body.last_move - body.intended;
  stride.origin_angle = stride.intended_turn = stride.own_turn = stride.turn = 0;
  stride.round = 0;
  stride.checked_for_burial = false;
  body.intended = body.velocity / state.settings.steps_per_second;
  if (body.drags || body.turning) [[unlikely]]
    start_drag_and_turn(state, stride);
  stride.own = body.intended;
  // Enough for a steady push to go on, and to grow.
  const float own = length(body.intended);
  stride.fast = 2 * own > body.width;
  stride.slack = std::max(std::max(0.25F * own, 1.5F * length(body.last_move) - own),
                          tolerance::release * body.width);
}

[[gnu::always_inline]] inline Aabb reach_of(const State& state, const Body& body,
                                            const Stride& stride) {
  const float radius = length(stride.own) * 0.5F + stride.slack + skin_of(body);
  if (body.turning) [[unlikely]]
    return grown(swing_box(state, stride), radius);
  return grown(shifted(body.local_box, body.position + stride.own * 0.5F), radius);
}

}  // namespace

Stride& begin_stride(State& state, Frame& frame, std::uint32_t slot) {
  state.strides[slot] = frame.strides.size();
  state.wake(slot);
  Stride& stride = frame.strides.append();
  start(state, state.bodies[slot], slot, stride);
  return stride;
}

void stretch(State& state, KeptPairs& kept, const Stride& stride) {
  state.reaches[stride.slot] = reach_of(state, state.bodies[stride.slot], stride);
  kept.fit(stride.slot);
}

template <typename Visit>
void Strider::keep_if(Visit visit) {
  const std::uint32_t count = frame_.strides.size();
  listed_.resize(count);
  listed_counts_.resize(chunk_count(count));
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    std::uint32_t* next = &listed_[chunk.first];
    for (std::uint32_t i = chunk.first; i < chunk.end; ++i) {
      *next = i;
      next += visit(i) ? 1 : 0;
    }
    listed_counts_[chunk.index] = static_cast<std::uint32_t>(next - &listed_[chunk.first]);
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
  slots_.resize(state_.body_count + bodies_ahead);
  std::uint32_t* next = slots_.data();
  for (std::size_t word = 0; word < state_.awake_bits.size(); ++word) {
    if (state_.awake_bits[word] == 0) continue;
    const auto slot_at = [&](std::uint64_t bits) {
      return static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits));
    };
    for (std::uint64_t bits = state_.awake_bits[word] & state_.wall_bits[word]; bits != 0;
         bits &= bits - 1) {
      Body& wall = state_.bodies[slot_at(bits)];
      wall.intended = wall.last_move = {0, 0};
      state_.details[slot_at(bits)].last_turn = 0;
    }
    for (std::uint64_t bits = state_.awake_bits[word] &= ~state_.wall_bits[word]; bits != 0;
         bits &= bits - 1) {
      *next++ = slot_at(bits);
    }
  }
  frame_.strides.resize(next - slots_.data());
  std::fill_n(next, bodies_ahead, 0);
}

void Strider::begin() {
  list_awake();
  keep_if([&state = state_, bodies = state_.bodies.data(), reaches = state_.reaches.data(),
           stride_of = state_.strides.data(), strides = frame_.strides.data(),
           slots = slots_.data()](std::uint32_t i) {
    prefetch_whole(bodies[slots[i + bodies_ahead]]);
    const std::uint32_t slot = slots[i];
    Body& body = bodies[slot];
    stride_of[slot] = i;
    start(state, body, slot, strides[i]);
    const Aabb reach = reaches[slot] = reach_of(state, body, strides[i]);
    return !encloses(body.margin_box, reach);
  });
}

void Strider::fit() {
  if (state_.settings.broad_phase == BroadPhase::brute_force) {
    for (const Stride& stride : frame_.strides) kept_.refit(stride.slot);
    return;
  }
  for (const std::uint32_t i : listed_) kept_.refit(slots_[i]);
}

void Strider::commit() {
  keep_if([&state = state_, &frame = frame_, bodies = state_.bodies.data(),
           stride_of = state_.strides.data(), strides = frame_.strides.data(),
           last = frame_.strides.size() - 1](std::uint32_t i) {
    prefetch_whole(bodies[strides[std::min(i + bodies_ahead, last)].slot]);
    const Stride& stride = strides[i];
    Body& body = bodies[stride.slot];
    const Vec2 position = body.position = final_position(state, frame, stride);
    const Vec2 move = body.last_move = position - stride.origin;
    stride_of[stride.slot] = none;
    return std::min(largest(move) + largest(body.intended), body.inverse_mass) == 0 || body.turning;
  });
  for (const std::uint32_t i : listed_) {
    const Stride& stride = frame_.strides[i];
    const Body& body = state_.bodies[stride.slot];
    if (is_zero(body.last_move) && is_zero(body.intended)) state_.put_to_sleep(stride.slot);
    if (body.turning) commit_turn(state_, stride);
  }
}

void Strider::settle() {
  for (const std::uint32_t i : listed_) {
    const std::uint32_t slot = frame_.strides[i].slot;
    if (!state_.is_awake(slot)) kept_.settle(slot);
    if (state_.bodies[slot].inverse_mass == 0) update_wall_status(state_, kept_, slot);
  }
}

}  // namespace shove::detail
