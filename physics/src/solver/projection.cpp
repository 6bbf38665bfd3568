#include "solver/projection.hpp"

#include "simd/kernels.hpp"
#include "solver/clearance.hpp"
#include "solver/link.hpp"

namespace shove::detail {

namespace {

/// Its predicted move without any change.
Vec2 own_move(const State& state, const Frame& frame, std::uint32_t slot) {
  return std::ranges::binary_search(frame.steered, slot)
             ? state.bodies[slot].velocity / state.settings.steps_per_second
             : state.moves[slot].predicted;
}

}  // namespace

/// While other bad starts ease, one may deepen by that part of its depth, and by a little anyway.
bool Projection::holds(Lane lane, float deepening) const {
  const float sink = tolerance::sink * lane.width() + lane.slop();
  const float start = room_at_start(state_, lane);
  // Not so one that a jam has only just pressed past the limit, or that a driver presses: it would
  // deepen in each step.
  const bool may_deepen =
      lane.bound() < -4 * sink && is_bad_start(lane) && !lane.has(trait::link | trait::fixed_b) &&
      !is_driver(state_, frame_, lane.b()) &&
      (lane.moved_a() == 0 || !(lane.has(trait::fixed_a) || is_driver(state_, frame_, lane.a())));
  float least = may_deepen ? start - std::max(-deepening * start, sink) : start;
  // Overlap that its bound does not undo counts too, or each step could add to it.
  const float put_off = std::max(lane.bound() - lane.gap() - lane.softness(), 0.0F);
  least -= tolerance::at_rest * lane.slop();
  // What a crowd has left it with may not deepen past the core. There it gets no more than
  // rounding, or it would creep.
  if (const float core = tolerance::core * lane.width(); start > put_off - 2 * core)
    least = std::max(least, std::min(put_off - core, start - 0.01F * lane.slop()));
  // A link's tangent is good enough while it is stretched by no more than this.
  const float stretch = lane.has(trait::link) ? tolerance::touch * lane.radii() : 0;
  const float allowed = std::min(least, put_off - sink - stretch);
  return room_left(state_, lane, allowed) >= allowed;
}

float Projection::overshoot(std::uint32_t slot, float part) const {
  const StepMove& move = state_.moves[slot];
  return frame_.awake_or_still(state_.awake_indices[slot])
      .overshoot(move.move * part, sweep_by(move.turn * part, state_.step_bodies[slot].rim));
}

void Projection::begin(const Island& island) {
  retreats_.resize(state_.bodies.size());
  for (const std::uint32_t slot : island.bodies) retreats_[slot] = {state_.moves[slot]};
  retreats_[0] = {};
  queue_.clear();
}

void Projection::set_fraction(std::uint32_t slot, float fraction) {
  const StepMove& proposed = retreats_[slot].proposed;
  retreats_[slot].fraction = fraction;
  state_.moves[slot].move = fraction > 0 ? proposed.move * fraction : Vec2(0, 0);
  state_.moves[slot].turn = fraction > 0 ? proposed.turn * fraction : 0;
  for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) queue_.append() = edge.id;
}

void Projection::cut(std::uint32_t slot, float fraction) {
  if (slot == 0 || fraction >= retreats_[slot].fraction) return;
  // This bounds the work.
  set_fraction(slot, ++retreats_[slot].cuts > 2 * tolerance::refinements ? 0 : fraction);
}

/// What lies just beyond its swept box may stop it, so the box does not leap to where it would go.
void Projection::fit_swept_box(std::uint32_t slot, std::vector<Request>* requests) {
  const float excess = overshoot(slot);
  if (excess <= 0) return;
  const AwakeBody body = frame_.awake_or_still(state_.awake_indices[slot]);
  const float leap =
      std::max(2 * body.sweep_radius, tolerance::far_sweep * state_.bodies[slot].width);
  if (requests != nullptr) requests->push_back({slot, std::min(2 * (body.slack() + excess), leap)});
  float fraction = 0;
  for (int halvings = 1; halvings <= 12; ++halvings) {
    if (const float more = fraction + std::ldexp(1.0F, -halvings); overshoot(slot, more) <= 0)
      fraction = more;
  }
  cut(slot, retreats_[slot].fraction * fraction);
}

/// A plane allows the start and the proposal, and so all between: two bodies that are cut alike
/// keep to it. What a turn adds to that shrinks with the square of the cut.
void Projection::cut_short(const Island& island, bool doubtful, std::vector<Request>* requests) {
  const auto fits = [&](std::uint32_t slot) { return overshoot(slot) <= 0; };
  if (!doubtful && std::ranges::all_of(island.bodies, fits)) return;
  begin(island);
  const float limit = island.launch_limit(state_, frame_);
  for (const std::uint32_t slot : island.bodies) {
    if (const float distance = length(state_.moves[slot].move); distance > limit)
      cut(slot, limit / distance);
    fit_swept_box(slot, requests);
  }
  // A crowd's cores mend what turns have left of a contact, and slow no driver for it.
  const auto is_left_to_cores = [&](Lane lane) {
    return lane.is(status::crowded) && !lane.has(trait::link) &&
           std::min(retreats_[lane.moved_a()].fraction, retreats_[lane.b()].fraction) == 1;
  };
  queue_.clear();
  for (const std::uint32_t id : island.constraints) queue_.append() = id;
  for (std::uint32_t next = 0; next < queue_.size();) {  // Each change adds to it.
    const Lane lane = state_.table.lane(queue_[next++]);
    if (is_left_to_cores(lane) || holds(lane, 1)) continue;
    lane.mark_as_pushing();
    const float of_b = retreats_[lane.b()].fraction;
    const float of_a = lane.moved_a() != 0 ? retreats_[lane.a()].fraction : of_b;
    const float fraction = of_a == of_b ? of_a / 2 : std::min(of_a, of_b);
    cut(lane.moved_a(), fraction);
    cut(lane.b(), fraction);
  }
}

/// A body gets back only as much of its move as it needs, or one stir would undo a whole group's
/// slowing. With all of both ends' moves, a constraint is as the solver left it.
void Projection::slow_down(const Island& island) {
  const auto flips = [&](std::uint32_t slot) {
    return state_.leftovers[slot].relaxation > tolerance::levels_per_flip;
  };
  if (std::ranges::none_of(island.bodies, flips)) return;
  begin(island);
  const bool steady = std::ranges::all_of(island.bodies, [&](std::uint32_t slot) {
    return own_move(state_, frame_, slot) == state_.bodies[slot].intended;
  });
  for (const std::uint32_t slot : island.bodies) {
    const Vec2 move = state_.moves[slot].move;
    const Vec2 own = own_move(state_, frame_, slot);
    const Turn turn = frame_.turn_of(state_.awake_indices[slot]);
    // One that goes on with half of its own move is getting along, and must not snag.
    if (!steady ||
        (2 * dot(move, own) > dot(own, own) && dot(move, state_.bodies[slot].last_move) >= 0))
      state_.leftovers[slot].relaxation = 0;
    // One that makes just its own move and turn may touch nothing, and must then make all of them.
    if (flips(slot) && (move != own || turn.solved != turn.predicted))
      cut(slot, relaxed_part(state_.leftovers[slot].relaxation));
  }
  for (std::uint32_t next = 0; next < queue_.size();) {  // Each change adds to it.
    const Lane lane = state_.table.lane(queue_[next++]);
    const float least = std::min(retreats_[lane.moved_a()].fraction, retreats_[lane.b()].fraction);
    if (least == 1 || holds(lane, 0)) continue;
    for (const std::uint32_t slot : {lane.moved_a(), lane.b()}) {
      if (retreats_[slot].fraction == least) set_fraction(slot, std::min(2 * least, 1.0F));
    }
  }
}

}  // namespace shove::detail
