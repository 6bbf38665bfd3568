#include "step/commit.hpp"

#include <algorithm>

#include "narrow/turning.hpp"
#include "step/roles.hpp"
#include "step/walls.hpp"

namespace shove::detail {
namespace {

bool is_pressed(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  return body.last_load > 0 ||
         std::ranges::any_of(state.pairs_of(slot), [&](const CachedPair& pair) {
           if (pair.contact == none) return false;
           const ContactRecord& contact = state.contacts[pair.contact];
           if (contact.impulse > 0) return true;
           const Body& other = state.bodies[pair.other];
           return contact.depth > tolerance::restless * slop_of(other, body) && !body.sensor &&
                  !other.sensor && body.inverse_mass + other.inverse_mass > 0;
         });
}

/// A body that turns needs its outline, which lies behind three pointers.
void fetch_shapes_ahead(const State& state, const Frame& frame, std::span<const Listed> listed) {
  const auto details = [&](std::size_t ahead) -> const BodyDetails& {
    return state.details[frame.slots[listed[std::min(ahead, listed.size() - 1)].item]];
  };
  prefetch(&details(9).shape);
  prefetch(&details(9).angle);
  prefetch(details(6).shape.get());
  if (const PreparedShape* const shape = details(3).shape.get()) {
    prefetch(shape->pieces.data());
    prefetch(shape->corners.data());
  }
}

}  // namespace

void commit_poses(State& state, Frame& frame, KernelLoop& loop, Buffer<Listed>& listed) {
  ++state.step_count;
  state.awake_bits = frame.awake_bits;

  for (const std::uint32_t wall : frame.changed_walls) {
    state.bodies[wall].stand_still();
    state.bodies[wall].last_turn = 0;
  }
  loop.run(&Kernels::commit_bodies, frame.awake.size(), listed);
  for (const Fold& fold : frame.folds) {
    const AwakeBody& awake = frame.awake[state.awake_indices[fold.slot]];
    state.bodies[fold.slot].unpushed = awake.start + awake.predicted;
  }
  for (const std::uint32_t slot : frame.steered)
    state.bodies[slot].intended = free_motion_of(state, slot).move;
  for (std::uint32_t next = 0; next < listed.size(); ++next) {
    if (state.any_turning) fetch_shapes_ahead(state, frame, std::span(listed).subspan(next));
    const std::uint32_t i = listed[next].item;
    const AwakeBody& awake = frame.awake[i];
    Body& body = state.bodies[awake.slot];
    body.has_moved |= body.inverse_mass == 0;
    if (body.drags) body.velocity = free_motion_of(state, awake.slot).velocity;
    if (!body.turning) continue;
    if (body.hinged) {
      body.position = final_position(state, frame, i);
      body.last_move = body.position - awake.start;
    }
    turn_body(state, awake.slot, frame.turn_of(i).solved);
  }
  for (const Fold& fold : frame.folds) state.bodies[fold.slot].velocity = fold.velocity;
}

void put_resting_to_sleep(State& state, PairCache& cache, const Frame& frame,
                          std::span<const Listed> listed) {
  for (const auto [i, reasons] : listed) {
    const std::uint32_t slot = frame.slots[i];
    const Body& body = state.bodies[slot];
    const bool still = is_zero(body.last_move) && is_zero(body.intended) &&
                       (is_zero(body.velocity) || body.hinged) &&
                       (!body.turning || (body.last_turn == 0 && frame.turns[i] == 0));
    if (still && !is_pressed(state, slot)) {
      state.put_to_sleep(slot);
      state.set_at_rest(slot);
      cache.settle(slot);
    }
    if (body.inverse_mass == 0) update_wall_status(state, cache, slot);
    // Rounding in a turn can tip a wall that a door touches into being its frame.
    if (body.hinged && body.last_turn != 0) refilter(state, slot);
  }
}

}  // namespace shove::detail
