#include "step/breakage.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "step/removal.hpp"
#include "step/reports.hpp"

namespace shove::detail {
namespace {

/// How far a body really comes along `direction` in a step, were the contact not there: its
/// predicted move with the last step's push carried on. So a stalled walker does not close, and a
/// shoved crate does.
float approach(const State& state, const Frame& frame, std::uint32_t slot, Vec2 direction,
               Vec2 point) {
  const Body& body = state.bodies[slot];
  const std::uint32_t index = state.awake_indices[slot];
  if (index == none) return 0;
  const float predicted = dot(frame.awake[index].predicted, direction) /
                          std::max(frame.time_left(slot), tolerance::rounding);
  const float last = dot(body.last_move, direction);
  const float carried_on =
      std::clamp(predicted + dot(body.last_move - body.intended, direction),
                 std::min({0.0F, predicted, last}), std::max({0.0F, predicted, last}));
  const float made =
      dot(frame.awake[index].start + frame.move_of(index) - body.position, direction);
  float swept = 0;
  if (body.turning) {
    const Vec2 arm = point - centre_of(state, slot, body.position);
    swept = cross(arm, direction) * frame.turn_of(index).solved * radians_per_degree;
  }
  return std::max(carried_on, made) + swept;
}

}  // namespace

void find_breakages(const State& state, Frame& frame) {
  for (const Press& pair : frame.presses) {
    if (std::min(state.extras(pair.a).strength, state.extras(pair.b).strength) == unbreakable)
      continue;
    const Vec2 point =
        separation_of(state, std::min(pair.a, pair.b), std::max(pair.a, pair.b)).point;
    const float closing = approach(state, frame, pair.a, pair.normal, point) +
                          approach(state, frame, pair.b, -pair.normal, point);
    if (closing <= tolerance::touch * width_of(state.bodies[pair.a], state.bodies[pair.b]) +
                       slop_of(state.bodies[pair.a], state.bodies[pair.b]))
      continue;
    const float speed = closing * state.settings.steps_per_second;
    for (const auto& [victim, cause] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
      const float mass = state.details[state.bodies[cause].wall ? victim : cause].mass;
      if (frame.is_broken(victim) || !(mass * speed > state.extras(victim).strength)) continue;
      frame.broken_bits.resize(state.awake_bits.size());
      set_bit(frame.broken_bits, victim, true);
      frame.breakages.push_back({victim, cause, mass, speed});
    }
  }
}

void remove_broken(State& state, PairCache& cache, Frame& frame) {
  if (frame.breakages.empty()) return;
  for (const Breakage& breakage : frame.breakages) {
    if (!state.settings.events) break;
    const auto [a, b] = std::minmax(breakage.victim, breakage.cause);
    const Separation where = separation_of(state, a, b);
    Event event = event_between(state, EventType::breakage, breakage.victim, breakage.cause,
                                where.point, a == breakage.victim ? where.normal : -where.normal);
    event.mass = breakage.mass;
    event.speed = breakage.speed;
    state.events.push_back(event);
  }
  for (const Breakage& breakage : frame.breakages) {
    for (const auto& [owner, sensor] : state.attached_to(breakage.victim)) {
      if (!frame.is_broken(sensor)) frame.orphans.push_back(sensor);
    }
  }
  for (const std::uint32_t orphan : frame.orphans) remove_body(state, cache, orphan);
  for (const Breakage& breakage : frame.breakages) remove_body(state, cache, breakage.victim);
  state.events.insert(state.events.end(), state.pending_events.begin(), state.pending_events.end());
  state.pending_events.clear();
}

}  // namespace shove::detail
