#include "solver/active_set.hpp"

#include <algorithm>

#include "tolerances.hpp"

namespace shove::detail {

std::size_t ActiveSet::most_active() const {
  return unknowns.size() <= tolerance::small_jam_bodies ? tolerance::max_small_jam_rows
                                                        : tolerance::max_jam_rows;
}

bool ActiveSet::can_move(const Constraint& constraint) const {
  const Unknown& a = unknowns[constraint.a];
  const Unknown& b = unknowns[constraint.b];
  if (a.inverse_inertia + b.inverse_inertia == 0) return a.inverse_mass + b.inverse_mass > 0;
  return coupling(constraint, constraint) > 0;
}

inline double ActiveSet::coupling(const Constraint& p, const Constraint& q) const {
  const int aa = static_cast<int>(p.a == q.a);
  const int ab = static_cast<int>(p.a == q.b);
  const int ba = static_cast<int>(p.b == q.a);
  const int bb = static_cast<int>(p.b == q.b);
  const Unknown& a = unknowns[p.a];
  const Unknown& b = unknowns[p.b];
  const double moving =
      ((aa - ab) * a.inverse_mass + (bb - ba) * b.inverse_mass) * dot(p.normal, q.normal);
  if (a.inverse_inertia + b.inverse_inertia == 0) return moving;
  return moving + a.inverse_inertia * p.arm_a * (aa * q.arm_a - ab * q.arm_b) +
         b.inverse_inertia * p.arm_b * (bb * q.arm_b - ba * q.arm_a);
}

bool ActiveSet::activate(std::uint32_t index) {
  const std::size_t count = pivots_.size();
  if (count == most_active()) return false;
  if (scaled_.size() <= count) {
    const std::size_t rows = 2 * count + 32;
    lower_.resize(rows * (rows + 1) / 2);
    scaled_.resize(rows);
    gains_.resize(rows);
  }
  Constraint& added = constraints[index];
  added.active = true;
  // Any stiffer, and a redundant constraint's pivot would be lost in the rounding of its diagonal.
  const double softness = coupling(added, added);
  const double compliance = std::max(added.compliance, 1e-11 * softness);
  Pivot& pivot = pivots_.emplace_back();
  pivot.constraint = index;
  pivot.a = added.a;
  pivot.b = added.b;
  pivot.first = count;
  pivot.diagonal = softness + compliance;
  const Unknown& a = unknowns[added.a];
  const Unknown& b = unknowns[added.b];
  pivot.violation = -added.gap - dot(added.normal, b.target - a.target) -
                    (added.arm_b * b.target_turn - added.arm_a * a.target_turn);
  double* entries = row(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Pivot& other = pivots_[i];
    const bool shares =
        added.a == other.a || added.a == other.b || added.b == other.a || added.b == other.b;
    if (!shares && pivot.first == count) {
      scaled_[i] = entries[i] = 0;
      continue;
    }
    double value = shares ? coupling(added, constraints[other.constraint]) : 0;
    const double* earlier = row(i);
    for (std::size_t j = std::max(pivot.first, pivots_[i].first); j < i; ++j) {
      value -= earlier[j] * scaled_[j];
    }
    scaled_[i] = value;
    entries[i] = 0;
    if (value == 0) continue;
    pivot.first = std::min(pivot.first, i);
    entries[i] = value / pivots_[i].diagonal;
    pivot.diagonal -= entries[i] * value;
  }
  // In exact arithmetic the pivot is at least the compliance. Where rounding has eaten into it, the
  // constraint is made softer by far more than the error, or the error would grow with each row.
  if (pivot.diagonal < 0.9 * compliance) pivot.diagonal = 1e3 * (compliance - pivot.diagonal);
  return true;
}

void ActiveSet::deactivate(std::size_t position) {
  Constraint& dropped = constraints[pivots_[position].constraint];
  dropped.active = false;
  dropped.load = 0;
  // Without its row and column, the rest of the matrix differs by a positive rank-one term.
  double weight = pivots_[position].diagonal;
  for (std::size_t i = position + 1; i < pivots_.size(); ++i) {
    Pivot pivot = pivots_[i];
    const double* from = row(i);
    double* to = row(i - 1);
    std::copy_n(from, position, to);
    double carried = from[position];
    for (std::size_t j = position + 1; j < i; ++j) {
      carried -= scaled_[j] * from[j];
      to[j - 1] = from[j] + gains_[j] * carried;
    }
    const double diagonal = pivot.diagonal + weight * carried * carried;
    scaled_[i] = carried;
    gains_[i] = weight * carried / diagonal;
    weight *= pivot.diagonal / diagonal;
    pivot.diagonal = diagonal;
    if (pivot.first > position) --pivot.first;
    pivots_[i - 1] = pivot;
  }
  pivots_.pop_back();
}

void ActiveSet::solve_active() {
  const std::size_t count = pivots_.size();
  for (std::size_t i = 0; i < count; ++i) {
    const double* entries = row(i);
    double value = pivots_[i].violation;
    for (std::size_t j = pivots_[i].first; j < i; ++j) value -= entries[j] * scaled_[j];
    scaled_[i] = value;
  }
  for (std::size_t i = 0; i < count; ++i) scaled_[i] /= pivots_[i].diagonal;
  for (std::size_t i = count; i-- > 0;) {
    const double* entries = row(i);
    const double value = scaled_[i];
    pivots_[i].solution = value;
    for (std::size_t j = pivots_[i].first; j < i; ++j) scaled_[j] -= entries[j] * value;
  }
}

bool ActiveSet::advance_loads() {
  double fraction = 1;
  std::size_t blocker = pivots_.size();
  for (std::size_t i = 0; i < pivots_.size(); ++i) {
    if (pivots_[i].solution >= 0) continue;
    const double load = constraints[pivots_[i].constraint].load;
    const double limit = load / (load - pivots_[i].solution);
    if (limit <= fraction) {
      fraction = limit;
      blocker = i;
    }
  }
  const bool arrived = blocker == pivots_.size();
  for (const Pivot& pivot : pivots_) {
    double& load = constraints[pivot.constraint].load;
    load = arrived ? pivot.solution : std::max(load + fraction * (pivot.solution - load), 0.0);
  }
  if (!arrived) deactivate(blocker);
  // Others that were only just added and would pull go with it, rather than one a solve.
  for (std::size_t i = fraction == 0 ? blocker : 0; i-- > 0;) {
    if (pivots_[i].solution < 0 && constraints[pivots_[i].constraint].load == 0) deactivate(i);
  }
  return arrived;
}

void ActiveSet::update_moves() {
  for (Unknown& unknown : unknowns) {
    unknown.move = {0, 0};
    unknown.turn = 0;
  }
  for (const Pivot& pivot : pivots_) {
    const Constraint& constraint = constraints[pivot.constraint];
    unknowns[constraint.a].move -= constraint.normal * constraint.load;
    unknowns[constraint.b].move += constraint.normal * constraint.load;
    unknowns[constraint.a].turn -= constraint.arm_a * constraint.load;
    unknowns[constraint.b].turn += constraint.arm_b * constraint.load;
  }
  for (Unknown& unknown : unknowns) {
    unknown.move = unknown.target + unknown.move * unknown.inverse_mass;
    unknown.turn = unknown.target_turn + unknown.turn * unknown.inverse_inertia;
  }
}

void ActiveSet::relax(int passes) {
  pivots_.clear();
  update_moves();
  for (Constraint& constraint : constraints) constraint.load = 0;
  for (int pass = 0; pass < passes; ++pass) {
    for (Constraint& constraint : constraints) {
      const double softness = coupling(constraint, constraint);
      if (softness == 0) continue;
      const double load = std::max(-(room(constraint) + constraint.compliance * constraint.load) /
                                       (softness + constraint.compliance),
                                   -constraint.load);
      Unknown& a = unknowns[constraint.a];
      Unknown& b = unknowns[constraint.b];
      constraint.load += load;
      a.move -= constraint.normal * (load * a.inverse_mass);
      b.move += constraint.normal * (load * b.inverse_mass);
      a.turn -= constraint.arm_a * load * a.inverse_inertia;
      b.turn += constraint.arm_b * load * b.inverse_inertia;
    }
  }
}

/// Fast bodies cross many more lines than can push at once, and each that enters in vain costs as
/// much as a solution.
void ActiveSet::thin_out_entrants(std::size_t most) {
  if (entrants_.size() <= most) return;
  neediest_.assign(unknowns.size(), {});
  for (const Entrant& entrant : entrants_) {
    const Constraint& constraint = constraints[entrant.constraint];
    for (const std::uint32_t end : {constraint.a, constraint.b}) {
      if (entrant.need > neediest_[end].need) neediest_[end] = entrant;
    }
  }
  std::erase_if(entrants_, [&](const Entrant& entrant) {
    Constraint& constraint = constraints[entrant.constraint];
    if (entrant.constraint == neediest_[constraint.a].constraint ||
        entrant.constraint == neediest_[constraint.b].constraint)
      return false;
    constraint.load = 0;
    return true;
  });
}

void ActiveSet::activate_loaded() {
  pivots_.clear();
  entrants_.clear();
  for (std::uint32_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    constraint.active = false;
    if (!can_move(constraint)) constraint.load = 0;
    if (constraint.load > 0) entrants_.push_back({i, constraint.load});
  }
  thin_out_entrants(3 * unknowns.size());
  for (const Entrant& entrant : entrants_) {
    if (!activate(entrant.constraint)) constraints[entrant.constraint].load = 0;
  }
}

bool ActiveSet::solve() {
  activate_loaded();
  // Each round lowers the energy, so it ends, unless rounding hides the gain.
  double best = -1;
  int stalls = 0;
  for (std::size_t budget = 8 * most_active(); budget > 0; --budget) {
    solve_active();
    if (!advance_loads()) continue;
    update_moves();
    double work = 0;
    for (const Pivot& pivot : pivots_) work += pivot.solution * pivot.violation;
    if (!(work < 1e100)) return false;
    if (work <= best && ++stalls == 3) return true;
    best = std::max(best, work);
    const std::size_t before = pivots_.size();
    entrants_.clear();
    for (std::uint32_t i = 0; i < constraints.size(); ++i) {
      const Constraint& constraint = constraints[i];
      if (constraint.active || room(constraint) >= -constraint.tolerance) continue;
      if (can_move(constraint)) entrants_.push_back({i, -room(constraint)});
    }
    if (stalls == 0) thin_out_entrants(unknowns.size());
    for (const Entrant& entrant : entrants_) {
      if (!activate(entrant.constraint) && pivots_.size() == before) return false;
    }
    if (pivots_.size() == before) return true;
  }
  return false;
}

}  // namespace shove::detail
