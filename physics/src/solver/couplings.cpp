#include "solver/couplings.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

/// In slops.
constexpr float lifted = 100;

void set_arms(const Problem& problem, const Constraint& constraint, Coupling& coupling) {
  const Rotor& rotor_a = problem.rotors[constraint.a];
  const Rotor& rotor_b = problem.rotors[constraint.b];
  const DVec2 normal = constraint.normal;
  Manifold manifold;
  double height_a = 0;
  double height_b = 0;
  if (!constraint.has(Constraint::link)) {  // A link pulls at the bodies' positions.
    const Convex a = convex_of(*problem.state, constraint.slot_a, constraint.part_a());
    const Convex b = convex_of(*problem.state, constraint.slot_b, constraint.part_b());
    const DVec2 offset = problem.offset(constraint);
    height_a = a.support(normal);
    height_b = -b.support(-normal);
    coupling.allowance = static_cast<float>(
        std::max(constraint.gap - (dot(offset, normal) - height_a + height_b), 0.0));
    // They bear on each other where they meet, which a fast pair does far from where it starts.
    const Vec2 move = problem.predicted(constraint);
    const float closing = -dot(constraint.normal, move);
    const float when = constraint.gap <= 0        ? 0
                       : constraint.gap < closing ? constraint.gap / closing
                                                  : 1;
    if (rotor_a.matters || rotor_b.matters) {
      manifold = manifold_of(constraint.slot_a < side_count ? nullptr : &a, b,
                             offset + DVec2(move * when), normal);
    }
  }
  coupling.points = static_cast<std::uint32_t>(manifold.count);
  for (std::size_t i = 0; i < manifold.count; ++i) {
    coupling.axes[i] = {static_cast<float>(manifold.extra_gaps[i]),
                        static_cast<float>(cross(normal, rotor_a.centre) - manifold.places_a[i]),
                        static_cast<float>(cross(normal, rotor_b.centre) - manifold.places_b[i])};
  }
  coupling.axes[Coupling::tangent] = {0, static_cast<float>(height_a - dot(normal, rotor_a.centre)),
                                      static_cast<float>(height_b - dot(normal, rotor_b.centre))};
}

}  // namespace

void prepare_rotors(Problem& problem) {
  const State& state = *problem.state;
  problem.rotors.resize(problem.bodies.size());
  problem.couplings.resize(problem.constraints.size());
  problem.rotors[0] = {};
  for (std::size_t i = 1; i < problem.bodies.size(); ++i) {
    Rotor& rotor = problem.rotors[i] = {};
    const std::uint32_t slot = problem.bodies[i].slot;
    const Body& body = state.bodies[slot];
    if (!body.turning) continue;
    rotor.inverse_inertia = inverse_inertia_of(state, slot);
    rotor.gyration = state.details[slot].gyration;
    rotor.rim = body.swing;
    rotor.matters = body.kind != Kind::disk;
    if (is_hinged(state, slot)) {
      rotor.centre = DVec2(centre_of(state, slot, body.position)) - DVec2(body.position);
      rotor.matters = true;
      problem.bodies[i].inverse_mass = 0;
    }
    const float degrees =
        body.spins ? problem.frame->turns[state.awake_indices[slot]].predicted : 0;
    const float most = rotor.matters ? tolerance::most_turn : max_magnitude;
    const float pushed = rotor.inverse_inertia == 0 ? 0
                         : rotor.matters            ? tolerance::pushed_turn
                                                    : most;
    const Vec2 range = turn_range_of(state, slot);
    rotor.predicted = double{degrees} * radians_per_degree;
    rotor.low =
        double{std::max({range.x, -most, std::min(degrees, 0.0F) - pushed})} * radians_per_degree;
    rotor.high =
        double{std::min({range.y, most, std::max(degrees, 0.0F) + pushed})} * radians_per_degree;
    if (degrees != 0) rotor.set_turn(rotor.predicted);
  }
}

void prepare_coupling(Problem& problem, std::size_t index) {
  const Constraint& constraint = problem.constraints[index];
  Coupling& coupling = problem.couplings[index] = {};
  if (problem.rotors[constraint.a].rim + problem.rotors[constraint.b].rim > 0 &&
      !constraint.is_rail())
    set_arms(problem, constraint, coupling);
  coupling.axes[0].impulse = constraint.impulse - constraint.correction;
  if (!constraint.has(Constraint::coupled)) return;
  const Body& a = problem.stored(constraint.slot_a);
  const Body& b = problem.stored(constraint.slot_b);
  if (a.rubs && b.rubs &&
      !constraint.has(Constraint::link | Constraint::immovable | Constraint::deep))
    coupling.friction = a.root_of_friction * b.root_of_friction;
  if (constraint.impulse <= 0 || constraint.contact == none) return;
  const Grip grip = problem.state->grips[constraint.contact];
  const float impulse = coupling.axes[0].impulse;
  // A point that has lifted hands its share to the other.
  const float lift = coupling.axes[1].gap - coupling.axes[0].gap;
  const float second_share = std::abs(lift) < lifted * constraint.slop ? grip.second_point
                             : lift < 0                                ? 1
                                                                       : 0;
  coupling.axes[1].impulse = coupling.points == 2 ? impulse * second_share : 0;
  coupling.axes[0].impulse -= coupling.axes[1].impulse;
  coupling.axes[Coupling::tangent].impulse =
      impulse * std::clamp(grip.friction, -coupling.friction, coupling.friction);
}

void prepare_couplings(Problem& problem) {
  for (std::size_t i = 0; i < problem.constraints.size(); ++i) {
    if (problem.constraints[i].has(Constraint::coupled)) prepare_coupling(problem, i);
  }
}

double clearance(const Problem& problem, const Constraint& constraint, double enough) {
  if (!constraint.has(Constraint::coupled)) return problem.separation(constraint);
  const Rotor& rotor_a = problem.rotors[constraint.a];
  const Rotor& rotor_b = problem.rotors[constraint.b];
  const double sweep = (rotor_a.matters ? std::abs(rotor_a.turn) * rotor_a.rim : 0) +
                       (rotor_b.matters ? std::abs(rotor_b.turn) * rotor_b.rim : 0);
  const double unturned = problem.separation(constraint);
  if (sweep == 0 || unturned - sweep >= enough) return unturned - sweep;
  const DVec2 normal = constraint.normal;
  const DVec2 swing = rotor_b.swing() - rotor_a.swing();
  if (constraint.has(Constraint::link)) return unturned + dot(normal, swing);

  Convex a = convex_of(*problem.state, constraint.slot_a, constraint.part_a());
  Convex b = convex_of(*problem.state, constraint.slot_b, constraint.part_b());
  a.rotation = rotate(a.rotation, rotor_a.rotation);
  b.rotation = rotate(b.rotation, rotor_b.rotation);
  const DVec2 offset = problem.offset(constraint) + DVec2(problem.move(constraint)) + swing;
  const Coupling& coupling = problem.coupling(constraint);
  const double allowance = coupling.points > 0 ? coupling.allowance : 0;
  const double across_line = gap_along(a, b, offset, normal) + allowance;
  if (across_line >= enough) return across_line;
  // A line that has turned with a face still has the parts on the sides that they started on.
  const Nearest found = closest(*problem.state, constraint.slot_a, a, b, offset);
  return dot(found.normal, normal) > 0.5 ? found.distance + allowance : across_line;
}

}  // namespace shove::detail
