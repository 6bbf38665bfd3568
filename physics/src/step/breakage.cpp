#include "step/breakage.hpp"

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "step/removal.hpp"
#include "step/reports.hpp"

namespace shove::detail {
namespace {

/// How far a body really comes along `direction` in a step, were the contact not there: its own
/// move with the last step's push carried on. So a stalled walker does not close, and a shoved
/// crate does.
float approach(const State& state, const Frame& frame, std::uint32_t slot, Vec2 direction,
               Vec2 point) {
  const Body& body = state.bodies[slot];
  const std::uint32_t stride = state.strides[slot];
  if (stride == none) return 0;
  const float own = dot(body.intended, direction);
  const float last = dot(body.last_move, direction);
  const float carried_on = std::clamp(own + dot(frame.last_pushes[stride], direction),
                                      std::min({0.0F, own, last}), std::max({0.0F, own, last}));
  const float made =
      dot(body.position + frame.move_of(stride) - frame.strides[stride].origin, direction);
  float swept = 0;
  if (body.turning) {
    const Vec2 arm = point - centre_of(state, slot, body.position);
    swept = cross(arm, direction) * frame.turns[stride].solved * radians_per_degree;
  }
  return std::max(carried_on, made) + swept;
}

}  // namespace

bool find_breakages(State& state, Frame& frame, std::uint32_t island) {
  const std::size_t before = frame.breakages.size();
  for (const Pair& pair : frame.pairs_of(frame.islands[island])) {
    if (pair.load <= 0 || pair.role != Role::solid) continue;
    if (std::min(state.extras(pair.a).strength, state.extras(pair.b).strength) == unbreakable)
      continue;
    const Vec2 point = separation_of(state, pair.a, pair.b).point;
    const float closing = approach(state, frame, pair.a, pair.push_normal, point) +
                          approach(state, frame, pair.b, -pair.push_normal, point);
    if (closing <= tolerance::touch * pair.width + pair.slop) continue;
    const float speed = closing * state.settings.steps_per_second;
    for (const auto& [victim, cause] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
      const float mass = state.details[state.bodies[cause].wall ? victim : cause].mass;
      if (state.bodies[victim].broken || !(mass * speed > state.extras(victim).strength)) continue;
      state.bodies[victim].broken = true;
      state.set_filtered(victim, true);
      frame.breakages.push_back({victim, cause, mass, speed});
    }
  }
  return frame.breakages.size() > before;
}

void remove_broken(State& state, KeptPairs& kept, const Frame& frame) {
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
  for (const Breakage& breakage : frame.breakages) remove_body(state, kept, breakage.victim);
  state.events.insert(state.events.end(), state.pending_events.begin(), state.pending_events.end());
  state.pending_events.clear();
}

}  // namespace shove::detail
