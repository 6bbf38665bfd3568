#include "debug/explanation.hpp"

#include <cmath>

#include "debug/step_walk.hpp"

namespace shove::editor {

Vec2 Explanation::remainder() const {
  Vec2 sum = own_motion;
  for (const Cause& cause : causes) sum += cause.move;
  return displacement - sum;
}

std::optional<Explanation> explain(const Trace& trace, BodyId body) {
  for (const TraceBody& traced : trace.bodies) {
    if (traced.id != body) continue;
    Explanation why;
    why.start = traced.start.position;
    why.own_motion = traced.moved.position - why.start;
    why.displacement = traced.end.position - why.start;
    why.own_turn = std::remainder(traced.moved.angle - traced.start.angle, 360.0F);
    why.turn = std::remainder(traced.end.angle - traced.start.angle, 360.0F);
    for (std::size_t index = 0; index < trace.pushes.size(); ++index) {
      const TracePush& p = trace.pushes[index];
      if (!moves(p, body)) continue;
      why.causes.push_back(
          p.b == body
              ? Cause{index, p.a, p.mtv, p.mass_b, p.mass_a, p.share_b, p.move_b, p.turn_b}
              : Cause{index, p.b, -p.mtv, p.mass_a, p.mass_b, p.share_a, p.move_a, p.turn_a});
    }
    return why;
  }
  return std::nullopt;
}

}  // namespace shove::editor
