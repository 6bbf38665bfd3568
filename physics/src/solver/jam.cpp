#include "solver/jam.hpp"

#include <algorithm>
#include <limits>

namespace shove::detail {
namespace {

// Compliances are fractions of the heaviest body's inverse mass. With the mass ratio below they
// span 1e12, which leaves doubles four digits.
constexpr double firm = 1e-6;
constexpr double yielding = 3e-3;
constexpr double max_mass_ratio = 1e6;
/// While infinite masses are being stopped, they weigh this many of any other body.
constexpr double unstoppable_mass = 1e5;
constexpr int max_turns = 8;

}  // namespace

/// With the compliance that suits unknowns whose inverse mass is 1.
void JamSolver::add_constraint(const Row& row) {
  ActiveSet::Constraint& constraint = set_.constraints.emplace_back();
  constraint.a = row.a;
  constraint.b = row.b;
  constraint.normal = row.normal;
  constraint.gap = row.gap;
  constraint.compliance = row.deep() ? yielding : firm;
  constraint.tolerance = tolerance::at_rest * row.slop;
  constraint.load = row.load > row.slop * row.mass ? row.load : 0;
}

void JamSolver::set_compliances(const Problem& problem, double stiffest) {
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    set_.constraints[i].compliance = stiffest * (problem.rows[i].deep() ? yielding : firm);
  }
}

void JamSolver::set_true_masses(const Problem& problem) {
  double stiffest = std::numeric_limits<float>::max();
  for (const Mover& mover : problem.movers) {
    if (mover.inverse_mass > 0) stiffest = std::min<double>(stiffest, mover.inverse_mass);
  }
  for (std::size_t i = 0; i < problem.movers.size(); ++i) {
    set_.unknowns[i].inverse_mass =
        std::min<double>(problem.movers[i].inverse_mass, stiffest * max_mass_ratio);
  }
  set_compliances(problem, stiffest);
}

bool JamSolver::gave_way(const Problem& problem, float launch_limit) const {
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const Row& row = problem.rows[i];
    const double allowed = row.deep() ? -row.gap : row.mass > 0 ? row.slop : 0;
    if (row.a == row.b) continue;
    if (set_.room(set_.constraints[i]) < -allowed) return false;
  }
  return std::ranges::all_of(set_.unknowns, [&](const ActiveSet::Unknown& unknown) {
    return length(unknown.move - unknown.target) <= launch_limit;
  });
}

bool JamSolver::solve_and_note_loads() {
  if (!set_.solve()) return false;
  for (std::size_t i = 0; i < set_.constraints.size(); ++i) {
    stopping_loads_[i] = std::max(stopping_loads_[i], set_.constraints[i].load);
  }
  return true;
}

/// As equals, infinite masses may push each other back, which rule 6 forbids. Then they take turns
/// instead: each goes as far as it can while the others stay, so every turn ends in a valid state.
bool JamSolver::advance_unstoppables(const Problem& problem, Vec2 Mover::* aim,
                                     double inverse_mass) {
  unstoppables_.clear();
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    if (!problem.is_unstoppable(i)) continue;
    unstoppables_.push_back(i);
    set_.unknowns[i] = {problem.movers[i].*aim, inverse_mass};
  }
  const auto slop = [&](std::uint32_t i) {
    const Body& body = problem.state->bodies[problem.movers[i].slot];
    return slop_of(body, body);
  };
  const auto is_only_stopped = [&](std::uint32_t i) {
    const Vec2 move = set_.unknowns[i].move;
    return only_stopped(problem.movers[i].*aim, move, slop(i)) == move;
  };
  stopping_loads_.assign(set_.constraints.size(), 0);
  const bool solved = solve_and_note_loads();
  if (unstoppables_.size() == 1) return solved;
  if (solved && std::ranges::all_of(unstoppables_, is_only_stopped)) return true;

  for (const std::uint32_t i : unstoppables_) set_.unknowns[i] = {};
  bool advanced = true;
  for (int round = 0; round < max_turns && advanced; ++round) {
    advanced = false;
    stopping_loads_.assign(set_.constraints.size(), 0);
    for (const std::uint32_t i : unstoppables_) {
      ActiveSet::Unknown& unknown = set_.unknowns[i];
      const DVec2 before = unknown.target;
      if (length(before - DVec2(problem.movers[i].*aim)) <= 0.1 * slop(i)) continue;
      unknown = {problem.movers[i].*aim, inverse_mass};
      if (!solve_and_note_loads()) return false;
      advanced = advanced || length(unknown.move - before) > slop(i);
      unknown = {unknown.move, 0, unknown.move};
    }
    std::ranges::reverse(unstoppables_);
  }
  return true;
}

/// Finds how far the infinite masses get when everything else weighs next to nothing.
bool JamSolver::stop_unstoppables(const Problem& problem) {
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) set_.unknowns[i].inverse_mass = 1;
  set_compliances(problem, 1 / unstoppable_mass);
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    // Prying a bad start apart must not take more than an infinite mass would give.
    if (problem.rows[i].deep()) set_.constraints[i].gap = 0;
    set_.constraints[i].load = std::min(set_.constraints[i].load, 1.0);
  }
  if (!advance_unstoppables(problem, &Mover::own, 1 / unstoppable_mass)) return false;

  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    ActiveSet::Constraint& constraint = set_.constraints[i];
    constraint.gap -= std::min(set_.room(constraint), 0.0);
    if (problem.rows[i].deep()) constraint.gap = problem.rows[i].gap;
  }
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    if (problem.is_unstoppable(i)) set_.unknowns[i].target = set_.unknowns[i].move;
  }
  return true;
}

/// Compliance lets a thin wedge, driven hard, sink in a little. This takes the smallest moves that
/// leave nothing deeper than it started, with masses so even that it can be far stiffer.
void JamSolver::polish(Problem& problem) {
  const auto sank = [&](const Row& row) {
    return row.a != row.b && problem.room(row) - std::min(row.gap, 0.0F) < -0.5F * row.slop;
  };
  if (std::ranges::none_of(problem.rows, sank)) return;
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    set_.unknowns[i] = {problem.movers[i].move, problem.is_unstoppable(i) ? 1e-2 : 1};
  }
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    ActiveSet::Constraint& constraint = set_.constraints[i];
    constraint.gap = std::max(problem.rows[i].gap, 0.0F);
    constraint.compliance = 1e-11;
    constraint.load = 0;
  }
  if (!set_.solve()) return;
  for (std::size_t i = 1; i < problem.movers.size(); ++i)
    problem.movers[i].move = set_.unknowns[i].move;
}

bool JamSolver::solve(Problem& problem, float launch_limit) {
  set_.unknowns.clear();
  set_.constraints.clear();
  bool any_unstoppable = false;
  float heaviest = 0;
  for (std::uint32_t i = 0; i < problem.movers.size(); ++i) {
    set_.unknowns.emplace_back().target = problem.movers[i].own;
    any_unstoppable = any_unstoppable || problem.is_unstoppable(i);
  }
  for (const Row& row : problem.rows) {
    add_constraint(row);
    heaviest = std::max(heaviest, row.mass);
  }
  stopping_loads_.assign(any_unstoppable ? problem.rows.size() : 0, 0);
  set_true_masses(problem);
  if (!set_.solve()) return false;
  if (any_unstoppable && !gave_way(problem, launch_limit)) {
    if (!stop_unstoppables(problem)) return false;
    set_true_masses(problem);
    if (!set_.solve()) return false;
  }

  for (std::size_t i = 1; i < problem.movers.size(); ++i) {
    problem.movers[i].move = set_.unknowns[i].move;
  }
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const double stopping =
        any_unstoppable ? stopping_loads_[i] * (heaviest > 0 ? heaviest : 1) : 0;
    problem.rows[i].load = static_cast<float>(std::min(set_.constraints[i].load + stopping, 1e30));
  }
  polish(problem);
  return true;
}

void JamSolver::hold_one(Problem& problem, std::span<const WallRow> rows) {
  Mover& mover = problem.movers[rows[0].first];
  set_.unknowns.assign({{}, {mover.move, 1}});
  set_.constraints.clear();
  for (const WallRow& entry : rows) {
    Row row = problem.rows[entry.second];
    row.a = std::min(row.a, 1U);
    row.b = std::min(row.b, 1U);
    row.load = 0;
    add_constraint(row);
  }
  // Staying at the start is always allowed.
  mover.move = set_.solve() ? Vec2(set_.unknowns[1].move) : Vec2(0, 0);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = problem.rows[rows[i].second];
    row.load += static_cast<float>(set_.constraints[i].load) * row.mass;
  }
}

void JamSolver::hold_unstoppables(Problem& problem) {
  set_.unknowns.assign(problem.movers.size(), {});
  set_.constraints.clear();
  for (Row& row : problem.rows) {
    if (row.mass != 0) continue;
    if (problem.room(row) < 0) row.load = std::max(row.load, -problem.room(row));
    add_constraint(row);
  }
  // They aim for where the crowd has let them come, not for where they wanted to go.
  const bool solved = advance_unstoppables(problem, &Mover::move, 1);
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    if (!problem.is_unstoppable(i)) continue;
    problem.movers[i].move = solved ? Vec2(set_.unknowns[i].move) : Vec2(0, 0);
  }
}

void JamSolver::hold_walls(Problem& problem) {
  const auto is_violated = [&](const Row& row) { return problem.room(row) < -row.slop; };
  bool unstoppables_overlap = false;
  bool any_in_wall = false;
  wall_rows_.clear();
  for (const std::uint32_t i : problem.held_rows) {
    const Row& row = problem.rows[i];
    if (row.mass == 0) {
      unstoppables_overlap = unstoppables_overlap || (row.a != row.b && is_violated(row));
    } else {
      wall_rows_.emplace_back(row.a + row.b, i);
      any_in_wall = any_in_wall || is_violated(row);
    }
  }
  if (unstoppables_overlap) hold_unstoppables(problem);
  if (!any_in_wall) return;
  std::sort(wall_rows_.begin(), wall_rows_.end());
  for (auto first = wall_rows_.begin(), end = first; first != wall_rows_.end(); first = end) {
    bool in_wall = false;
    for (; end != wall_rows_.end() && end->first == first->first; ++end) {
      in_wall = in_wall || is_violated(problem.rows[end->second]);
    }
    if (in_wall) hold_one(problem, {first, end});
  }
}

}  // namespace shove::detail
