#include "solver/couplings.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {

void prepare_rotors(Problem& problem) {
  const State& state = *problem.state;
  problem.rotors.resize(problem.bodies.size());
  problem.rotors[0] = {};
  for (std::size_t i = 1; i < problem.bodies.size(); ++i) {
    Rotor& rotor = problem.rotors[i] = {};
    const std::uint32_t slot = problem.bodies[i].slot;
    const Body& body = state.bodies[slot];
    if (!body.turning) continue;
    if (body.hinged) problem.bodies[i].inverse_mass = 0;
    const float degrees = problem.frame->turn_of(state.awake_indices[slot]).predicted;
    const DVec2 limits = DVec2(turn_limits_of(state, slot, degrees)) * double{radians_per_degree};
    const double turn = double{degrees} * radians_per_degree;
    rotor = {
        turn,       limits.x,         limits.y, body.inverse_inertia, state.details[slot].gyration,
        body.swing, rim_of(body) > 0, turn};
  }
}

void prepare_couplings(Problem& problem) {
  problem.couplings.resize(problem.constraints.size());
  for (std::size_t index = 0; index < problem.constraints.size(); ++index) {
    const Constraint& constraint = problem.constraints[index];
    Coupling& coupling = problem.couplings[index] = {};
    coupling.axes[0].impulse = constraint.impulse;
    if (constraint.has(Constraint::link)) {
      const Link link(*problem.state, constraint.id);
      const auto axis = [&](DVec2 way, double gap, float impulse) {
        return Coupling::Axis{static_cast<float>(gap), static_cast<float>(cross(link.arms[0], way)),
                              static_cast<float>(cross(link.arms[1], way)), impulse};
      };
      const DVec2 tangent = perpendicular(constraint.normal);
      coupling.axes[0] = axis(constraint.normal, 0, constraint.impulse);
      coupling.axes[Coupling::tangent] = axis(tangent, dot(tangent, link.span), 0);
    } else if (constraint.has(Constraint::coupled)) {
      const Lane lane = problem.state->table.lane(constraint.id);
      const ManifoldBlock& block = *lane.manifold();
      const std::uint32_t i = lane.index;
      const float part = lane.push() > 0 ? std::min(constraint.impulse / lane.push(), 1.0F) : 0;
      const std::array impulses{block.push[i], block.second_push[i], block.friction_impulse[i]};
      for (std::size_t axis = 0; axis < coupling.axes.size(); ++axis) {
        coupling.axes[axis] = {axis < 2 ? block.extra_gap[axis][i] : 0, block.arm_a[axis][i],
                               block.arm_b[axis][i], impulses[axis] * part};
      }
      coupling.points = block.arm_a[0][i] != block.arm_a[1][i] ? 2 : 1;
      coupling.friction =
          constraint.has(Constraint::immovable | Constraint::deep) ? 0 : block.friction[i];
    }
  }
}

double clearance(const Problem& problem, const Constraint& constraint, double enough) {
  const double unturned = problem.separation(constraint);
  if (!constraint.has(Constraint::coupled)) return unturned;
  const Rotor& a = problem.rotors[constraint.a];
  const Rotor& b = problem.rotors[constraint.b];
  if (constraint.has(Constraint::link)) {
    const Link link(*problem.state, constraint.id);
    const DVec2 span = link.span_after(problem.move(constraint), a.turn, b.turn);
    const bool circle = problem.links_are_circles || constraint.has(Constraint::hitch);
    return constraint.allowance + link.length -
           (circle ? length(span) : -dot(DVec2(constraint.normal), span));
  }
  const double turn_a = a.matters ? a.turn : 0;
  const double turn_b = b.matters ? b.turn : 0;
  const double sweep = std::abs(turn_a) * a.rim + std::abs(turn_b) * b.rim;
  if (sweep == 0 || unturned - sweep >= enough) return unturned - sweep;
  return constraint.allowance + gap_after(*problem.state, constraint.id, constraint.normal,
                                          problem.move(constraint), turn_a, turn_b,
                                          enough - constraint.allowance);
}

}  // namespace shove::detail
