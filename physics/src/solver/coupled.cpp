#include "solver/coupled.hpp"

#include <algorithm>
#include <limits>

#include "narrow/turning.hpp"
#include "solver/manifold.hpp"
#include "solver/push_log.hpp"
#include "solver/rows.hpp"

namespace shove::detail {
namespace {

// The proposal need not be exact, so it spends less of a double's range on masses than a jam does.
constexpr double max_coupled_ratio = 1e4;
constexpr double driven_mass = 1e3;  ///< Times the heaviest, for motion that can only be stopped.
constexpr double coupled_firm = 1e-7;
constexpr double coupled_yielding = 1e-3;
/// Driven motion that loses less than this only lost it by being finitely heavy here.
constexpr float unhindered = 0.03F;
/// Degrees in a step, by pushes and in all. More, and the first order is too far off.
constexpr float most_pushed_turn = 12;
constexpr float most_turn = 45;
constexpr int friction_rounds = 6;

const Turn& turn_of(const Problem& problem, const Frame& frame, std::uint32_t mover) {
  return frame.turns[problem.state->strides[problem.movers[mover].slot]];
}

}  // namespace

bool is_coupled(const Problem& problem) {
  return std::ranges::any_of(problem.rows, [&](const Row& row) {
    const Body& a = problem.state->bodies[problem.pairs[row.pair].a];
    const Body& b = problem.state->bodies[problem.pairs[row.pair].b];
    return (a.turning && row.a != 0) || (b.turning && row.b != 0) || (a.rubs && b.rubs) ||
           (problem.pairs[row.pair].role == Role::link && problem.rows.size() > 1);
  });
}

void CoupledSolver::add_unknowns(const Problem& problem, const Frame& frame) {
  const State& state = *problem.state;
  stiffest_ = std::numeric_limits<float>::max();
  for (const Mover& mover : problem.movers) {
    if (mover.inverse_mass > 0) stiffest_ = std::min<double>(stiffest_, mover.inverse_mass);
  }
  if (stiffest_ == std::numeric_limits<float>::max()) stiffest_ = 1;
  set_.unknowns.assign(1, {});
  originals_.assign(1, {});
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    const Mover& mover = problem.movers[i];
    const Body& body = state.bodies[mover.slot];
    const double inverse_mass =
        mover.inverse_mass > 0 ? std::min<double>(mover.inverse_mass, stiffest_ * max_coupled_ratio)
                               : stiffest_ / driven_mass;
    Original original{mover.own, turn_of(problem, frame, i).own};
    original.anchored =
        state.extras(mover.slot).hinge || (mover.inverse_mass == 0 && is_zero(mover.own));
    original.centre = centre_of(state, mover.slot, body.position) - body.position;
    ActiveSet::Unknown unknown{mover.own, original.anchored ? 0 : inverse_mass};
    if (body.turning) {
      const double gyration = state.details[mover.slot].gyration;
      unknown.target_turn =
          std::clamp(original.own_turn, -most_turn, most_turn) * radians_per_degree;
      if (inverse_inertia_of(state, mover.slot) > 0) {
        unknown.inverse_inertia = inverse_mass / gyration;
      } else if (original.own_turn != 0) {
        unknown.inverse_inertia = stiffest_ / driven_mass / gyration;
      }
    }
    set_.unknowns.push_back(unknown);
    originals_.push_back(original);
  }
}

void CoupledSolver::add_contacts(const Problem& problem, std::uint32_t index) {
  const State& state = *problem.state;
  const Row& row = problem.rows[index];
  const Pair& pair = problem.pairs[row.pair];
  const DVec2 normal = row.normal;
  Manifold manifold;
  if (pair.role == Role::solid && (state.bodies[pair.a].turning || state.bodies[pair.b].turning)) {
    const Hull a = hull_of(state, pair.a, row.part_a);
    manifold = manifold_of(pair.a < side_count ? nullptr : &a, hull_of(state, pair.b, row.part_b),
                           pair.offset, normal);
  }
  const double friction = std::sqrt(state.extras(pair.a).friction * state.extras(pair.b).friction);
  for (std::size_t i = 0; i < manifold.count; ++i) {
    // A link pulls at the bodies' positions.
    const DVec2 on_b =
        pair.role == Role::link ? DVec2(0, 0) : manifold.points[i] - DVec2(pair.offset);
    const DVec2 arm_a = manifold.points[i] - DVec2(originals_[row.a].centre);
    const DVec2 arm_b = on_b - DVec2(originals_[row.b].centre);
    const auto along = [&](DVec2 direction, double gap) {
      return ActiveSet::Constraint{row.a,
                                   row.b,
                                   direction,
                                   gap,
                                   stiffest_ * (row.deep() ? coupled_yielding : coupled_firm),
                                   0.1 * pair.slop,
                                   0,
                                   cross(arm_a, direction),
                                   cross(arm_b, direction)};
    };
    if (friction > 0 && pair.role == Role::solid && row.mass > 0 && !row.deep()) {
      rubs_.push_back({static_cast<std::uint32_t>(set_.constraints.size()), friction,
                       along(perpendicular(normal), 0)});
    }
    set_.constraints.push_back(along(normal, row.gap + manifold.extra_gaps[i]));
    row_of_constraint_.push_back(index);
  }
}

void CoupledSolver::add_turn_limits(const Problem& problem) {
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    if (set_.unknowns[i].inverse_inertia == 0) continue;
    const std::uint32_t slot = problem.movers[i].slot;
    const auto own = static_cast<float>(set_.unknowns[i].target_turn / radians_per_degree);
    const float pushed = inverse_inertia_of(*problem.state, slot) > 0 ? most_pushed_turn : 0;
    const Vec2 range = turn_range_of(*problem.state, slot);
    const double low = std::max(range.x, std::min(own, 0.0F) - pushed) * radians_per_degree;
    const double high = std::min(range.y, std::max(own, 0.0F) + pushed) * radians_per_degree;
    // Measured at the rim, so that it is a length as the other constraints are.
    const double rim = problem.state->details[slot].swing;
    set_.constraints.push_back(
        {0, i, {0, 0}, -low * rim, stiffest_ * coupled_firm, 1e-6 * rim, 0, 0, rim});
    set_.constraints.push_back(
        {0, i, {0, 0}, high * rim, stiffest_ * coupled_firm, 1e-6 * rim, 0, 0, -rim});
  }
}

/// A link is round, so under load it resists sideways moves. Without that, a taut chain of light
/// bodies overshoots its line from side to side.
void CoupledSolver::stiffen_links(const Problem& problem) {
  const std::size_t before = set_.constraints.size();
  for (std::size_t i = 0; i < row_of_constraint_.size(); ++i) {
    const Pair& pair = problem.pairs[problem.rows[row_of_constraint_[i]].pair];
    const ActiveSet::Constraint link = set_.constraints[i];
    if (pair.role != Role::link || link.load <= 0) continue;
    const double compliance = problem.state->rules.at({pair.a, pair.b}).max_distance / link.load;
    for (const DVec2 side : {perpendicular(link.normal), -perpendicular(link.normal)}) {
      set_.constraints.push_back(
          {link.a, link.b, side, dot(side, DVec2(pair.offset)), compliance, 0.1 * link.tolerance});
    }
  }
  if (set_.constraints.size() > before && !set_.solve()) set_.relax(16);
}

/// Gives each rub that sticks a constraint either way, and each that slips its force.
void CoupledSolver::apply_friction(std::size_t contacts) {
  set_.constraints.resize(contacts);
  set_.unknowns = unforced_;
  for (const Rub& rub : rubs_) {
    if (rub.bound == 0) continue;
    ActiveSet::Constraint tangent = rub.tangent;
    if (rub.slip == 0) {
      set_.constraints.push_back(tangent);
      tangent.normal = -tangent.normal;
      tangent.arm_a = -tangent.arm_a;
      tangent.arm_b = -tangent.arm_b;
      set_.constraints.push_back(tangent);
      continue;
    }
    const double force = rub.slip * rub.bound;
    ActiveSet::Unknown& a = set_.unknowns[tangent.a];
    ActiveSet::Unknown& b = set_.unknowns[tangent.b];
    a.target -= tangent.normal * (force * a.inverse_mass);
    b.target += tangent.normal * (force * b.inverse_mass);
    a.target_turn -= tangent.arm_a * force * a.inverse_inertia;
    b.target_turn += tangent.arm_b * force * b.inverse_inertia;
  }
}

/// Starts with everything stuck. A rub slips once it needs more than its bound, and sticks again if
/// its force would drive the slip instead of braking it.
void CoupledSolver::solve_friction() {
  const std::size_t contacts = set_.constraints.size();
  unforced_ = set_.unknowns;
  for (Rub& rub : rubs_) rub.bound = rub.coefficient * set_.constraints[rub.contact].load;
  bool changed = std::ranges::any_of(rubs_, [](const Rub& rub) { return rub.bound > 0; });
  for (int round = 0; changed; ++round) {
    apply_friction(contacts);
    if (!set_.solve()) set_.relax(16);
    changed = false;
    std::size_t next = contacts;
    for (Rub& rub : rubs_) {
      const double bound = rub.coefficient * set_.constraints[rub.contact].load;
      // Past the last round rubs may only stick, so that the search ends, and on the safe side.
      const bool searching = round < friction_rounds;
      if (rub.bound > 0 && rub.slip == 0) {
        const double force = set_.constraints[next].load - set_.constraints[next + 1].load;
        next += 2;
        if (searching && std::abs(force) > bound * 1.001) {
          rub.slip = force > 0 ? 1 : -1;
          changed = true;
        }
      } else if (rub.bound > 0 && rub.slip * set_.room(rub.tangent) > rub.tangent.tolerance) {
        rub.slip = 0;
        changed = true;
      }
      if (!searching) continue;
      changed = changed || (rub.slip != 0 && std::abs(bound - rub.bound) > 0.01 * rub.bound);
      rub.bound = bound;
    }
  }
}

void CoupledSolver::solve(const Problem& problem, const Frame& frame) {
  add_unknowns(problem, frame);
  set_.constraints.clear();
  row_of_constraint_.clear();
  rubs_.clear();
  for (std::uint32_t i = 0; i < problem.rows.size(); ++i) add_contacts(problem, i);
  add_turn_limits(problem);
  if (!set_.solve()) set_.relax(16);
  stiffen_links(problem);
  solve_friction();
  rows_.assign(problem.rows.begin(), problem.rows.end());
  for (std::size_t i = 0; i < row_of_constraint_.size(); ++i) {
    rows_[row_of_constraint_[i]].load +=
        static_cast<float>(std::min(set_.constraints[i].load, 1e29));
  }
}

float CoupledSolver::proposed_turn(const Problem& problem, std::uint32_t mover) const {
  const State& state = *problem.state;
  const std::uint32_t slot = problem.movers[mover].slot;
  if (!state.bodies[slot].turning) return 0;
  const float own = std::clamp(originals_[mover].own_turn, -most_turn, most_turn);
  const auto turn = static_cast<float>(set_.unknowns[mover].turn / radians_per_degree);
  const float rim_per_degree = state.details[slot].swing * radians_per_degree;
  const float noise = 0.1F * slop_of(state.bodies[slot], state.bodies[slot]) / rim_per_degree;
  const bool pushable = inverse_inertia_of(state, slot) > 0;
  if (std::abs(turn - own) <= (pushable ? noise : unhindered * std::abs(own))) return own;
  if (std::abs(turn) <= noise) return 0;
  const Vec2 range = turn_range_of(state, slot);
  return std::clamp(turn, std::max(range.x, -most_turn), std::min(range.y, most_turn));
}

/// Keeps the parts on the sides of the line that they started on. If the line is a face of either,
/// it turns with that body.
void CoupledSolver::redraw(const Problem& problem, const Frame& frame, Row& row) const {
  const State& state = *problem.state;
  const Pair& pair = problem.pairs[row.pair];
  PartPair parts = parts_of(problem, row);
  parts.turn_a = row.a != 0 ? turn_of(problem, frame, row.a).solved : 0;
  parts.turn_b = row.b != 0 ? turn_of(problem, frame, row.b).solved : 0;
  if (parts.turn_a == 0 && parts.turn_b == 0 && pair.role != Role::link) return;
  const Vec2 swing = swing_of(state, pair.b, state.bodies[pair.b].position, parts.turn_b) -
                     swing_of(state, pair.a, state.bodies[pair.a].position, parts.turn_a);
  if (pair.role == Role::link) {
    draw_link(problem, pair, row, swing + problem.movers[row.b].own - problem.movers[row.a].own);
    row.gap += dot(row.normal, swing);
    return;
  }
  const double allowance =
      row.gap - Obstacle(state, parts_of(problem, row)).gap_along(pair.offset, row.normal);
  const Obstacle turned(state, parts);
  const DVec2 offset = DVec2(pair.offset) + DVec2(swing);
  const DVec2 arrival = offset + DVec2(problem.movers[row.b].own - problem.movers[row.a].own);
  DVec2 best = row.normal;
  const auto consider = [&](DVec2 normal) {
    if (turned.gap_along(arrival, normal) > turned.gap_along(arrival, best)) best = normal;
  };
  if (pair.a >= side_count) {
    for (const float turn : {parts.turn_a, parts.turn_b}) {
      if (turn != 0) consider(rotate(DVec2(row.normal), rotation_of(turn)));
    }
  }
  row.normal = best;
  row.gap = static_cast<float>(turned.gap_along(offset, row.normal) + std::max(allowance, 0.0));
}

void CoupledSolver::make_turns(Problem& problem, Frame& frame, float share) {
  const State& state = *problem.state;
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    Mover& mover = problem.movers[i];
    const float turn = share * proposed_turn(problem, i);
    frame.turns[state.strides[mover.slot]].solved = turn;
    const float sweep = sweep_of(state, mover.slot, turn);
    problem.least_launch = std::max(problem.least_launch, tolerance::launch_per_move * sweep);
    // Infinite masses keep their own moves, which the jam stage cuts exactly.
    if (mover.inverse_mass > 0) mover.own = set_.unknowns[i].move;
  }
  std::ranges::copy(rows_, problem.rows.begin());
  for (Row& row : problem.rows) {
    redraw(problem, frame, row);
    if (originals_[row.a].anchored) row.a = 0;
    if (originals_[row.b].anchored) row.b = 0;
    const float inverse_mass =
        problem.movers[row.a].inverse_mass + problem.movers[row.b].inverse_mass;
    row.mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
    row.mark(Mark::plain, false);
  }
  if (problem.log != nullptr) log_proposal(problem, frame);
}

void CoupledSolver::log_proposal(const Problem& problem, const Frame& frame) const {
  const State& state = *problem.state;
  problem.log->restart_from(Stage::coupled);
  std::vector<std::pair<float, std::uint32_t>> causes(problem.movers.size(), {0.0F, none});
  for (const Row& row : rows_) {
    if (row.load <= 0) continue;
    if (row.load > causes[row.a].first) causes[row.a] = {row.load, problem.pairs[row.pair].b};
    if (row.load > causes[row.b].first) causes[row.b] = {row.load, problem.pairs[row.pair].a};
  }
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    const std::uint32_t slot = problem.movers[i].slot;
    const Turn& turn = turn_of(problem, frame, i);
    const Vec2 position = state.bodies[slot].position;
    const Vec2 swing =
        swing_of(state, slot, position, turn.solved) - swing_of(state, slot, position, turn.own);
    problem.log->single(Stage::coupled, causes[i].second, slot,
                        problem.movers[i].own - originals_[i].own + swing, turn.solved - turn.own);
  }
}

void CoupledSolver::restore_own_moves(Problem& problem) const {
  for (std::size_t i = 1; i < problem.movers.size(); ++i) problem.movers[i].own = originals_[i].own;
}

bool CoupledSolver::fits(const Problem& problem, bool walls_only) const {
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const Row& row = problem.rows[i];
    const Pair& pair = problem.pairs[row.pair];
    if (pair.role != Role::solid || (walls_only && row.a != 0 && row.b != 0)) continue;
    const float allowed = std::min(rows_[i].gap, -tolerance::touch * pair.width - pair.slop);
    if (problem.room(row) < allowed) return false;
  }
  return true;
}

void CoupledSolver::finish(Problem& problem, const Frame& frame) const {
  for (std::size_t i = 0; i < problem.rows.size(); ++i) problem.rows[i].load += rows_[i].load;
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    if (!originals_[i].anchored) continue;
    Mover& mover = problem.movers[i];
    mover.move = swing_of(*problem.state, mover.slot, problem.state->bodies[mover.slot].position,
                          turn_of(problem, frame, i).solved);
  }
}

}  // namespace shove::detail
