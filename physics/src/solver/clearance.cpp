#include "solver/clearance.hpp"

#include "solver/link.hpp"

namespace shove::detail {

namespace {

/// `move` is b's less a's, and the turns are in radians. `linear` is their result to first order.
/// Past `enough`, it is a lower bound.
double gap_after(const State& state, std::uint32_t id, DVec2 normal, DVec2 move, double turn_a,
                 double turn_b, double linear, double enough) {
  const ConstraintKey& key = state.table[id];
  DVec2 offset = offset_of(state, key) + move;
  const auto turned = [&](std::uint32_t slot, std::size_t part, double turn, double sign) {
    Convex shape = convex_of(state, slot, part);
    if (turn == 0) return shape;
    const DVec2 rotation = rotation_by(turn);
    const DVec2 centre = state.step_bodies[slot].centre;
    offset += (centre - rotate(centre, rotation)) * sign;
    shape.rotation = rotate(shape.rotation, rotation);
    return shape;
  };
  const Convex a = turned(key.a, key.part_a, turn_a, -1);
  const Convex b = turned(key.b, key.part_b, turn_b, 1);
  const double across_plane = gap_along(a, b, offset, normal);
  // Of two that block each other, each keeps to the plane without knowing where the other goes.
  if (across_plane >= enough || state.table.lane(id).has(trait::blocking)) return across_plane;
  // A plane that has turned with a face still has the parts on the sides that they started on.
  // Moves that cross it even to first order may have led through, however clear they end.
  const Nearest found = closest(state, key.a, a, b, offset);
  return std::max(
      dot(found.normal, normal) > 0.5 ? std::min(found.distance, linear) : -max_magnitude,
      across_plane);
}

}  // namespace

float room_at_start(const State& state, Lane lane) {
  if (lane.has(trait::link))
    return lane.bound() - lane.gap() +
           static_cast<float>(lane.radii() - length(Link(state, lane.id()).span));
  if (lane.bound() >= 0 || !lane.is(status::moved)) return lane.bound();
  const ConstraintKey& key = state.table[lane.id()];
  return static_cast<float>(closest(state, key.a, convex_of(state, key.a, key.part_a),
                                    convex_of(state, key.b, key.part_b), offset_of(state, key))
                                .distance);
}

Clearance clearance_of_link(const State& state, Lane lane) {
  const Link link(state, lane.id());
  const DVec2 span = span_now(state, lane, link);
  const DVec2 normal = span != DVec2(0, 0) ? -span / length(span) : DVec2(lane.normal());
  const auto arm = [&](std::size_t end, std::uint32_t slot) {
    return static_cast<float>(cross(Link::turned(link.arms[end], state.moves[slot].turn), normal));
  };
  return {static_cast<float>(link.length - length(span)), normal, arm(0, lane.a()),
          arm(1, lane.b())};
}

Clearance clearance_with_turns(const State& state, Lane lane, float enough) {
  const ManifoldBlock& block = *lane.manifold();
  const std::uint32_t i = lane.index;
  const StepMove& a = state.moves[lane.moved_a()];
  const StepMove& b = state.moves[lane.b()];
  const float parting = dot(lane.normal(), b.move - a.move);
  const auto at = [&](std::size_t point) {
    const float arm_a = block.arm_a[point][i];
    const float arm_b = block.arm_b[point][i];
    return Clearance{
        block.gap[i] + (block.extra_gap[point][i] + (parting + (arm_b * b.turn - arm_a * a.turn))),
        lane.normal(), arm_a, arm_b};
  };
  Clearance least = at(1).gap < at(0).gap ? at(1) : at(0);
  const float rim_a = state.step_bodies[lane.a()].rim;
  const float rim_b = state.step_bodies[lane.b()].rim;
  const float sweep = std::abs(a.turn) * rim_a + std::abs(b.turn) * rim_b;
  const float turns = (rim_a > 0 ? std::abs(a.turn) : 0) + (rim_b > 0 ? std::abs(b.turn) : 0);
  const bool rough = lane.has(trait::blunt) || lane.is(status::grazing | status::given) ||
                     turns > tolerance::pushed_turn * radians_per_degree;
  const float doubt = turns * (sweep + turns * block.radii[i] + length(b.move - a.move) +
                               length(b.predicted - a.predicted)) +
                      (rough ? 2 * sweep : 0);
  if (doubt > 0 && least.gap - doubt < enough) {
    least.gap = static_cast<float>(gap_after(state, block.id[i], lane.normal(), b.move - a.move,
                                             rim_a > 0 ? a.turn : 0, rim_b > 0 ? b.turn : 0,
                                             least.gap, enough));
  }
  return least;
}

}  // namespace shove::detail
