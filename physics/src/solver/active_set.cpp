#include "solver/active_set.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "storage/block_pool.hpp"

namespace shove::detail {
namespace {

/// The factor's memory grows with the square of this.
constexpr std::size_t most_active = 768;
/// With fewer entrants, their order hardly matters.
constexpr std::size_t worth_sorting = 12;

/// Two sums, in a fixed order, so that neither waits for the other.
inline double dot_between(const double* p, const double* q, std::size_t first, std::size_t end) {
  double even = 0;
  double odd = 0;
  for (; first + 1 < end; first += 2) {
    even += p[first] * q[first];
    odd += p[first + 1] * q[first + 1];
  }
  return first < end ? even + odd + p[first] * q[first] : even + odd;
}

}  // namespace

inline double ActiveSet::response(const Row& p, const Row& q) const {
  const int aa = static_cast<int>(p.a == q.a);
  const int ab = static_cast<int>(p.a == q.b);
  const int ba = static_cast<int>(p.b == q.a);
  const int bb = static_cast<int>(p.b == q.b);
  const Unknown& a = unknowns[p.a];
  const Unknown& b = unknowns[p.b];
  return ((aa - ab) * a.inverse_mass + (bb - ba) * b.inverse_mass) * dot(p.normal, q.normal) +
         a.inverse_inertia * p.arm_a * (aa * q.arm_a - ab * q.arm_b) +
         b.inverse_inertia * p.arm_b * (bb * q.arm_b - ba * q.arm_a);
}

/// Afresh, since taking a huge impulse out again would leave its rounding behind.
void ActiveSet::update_bases() {
  bases_.resize(unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); ++i)
    bases_[i] = {unknowns[i].target, unknowns[i].target_turn};
  for (const Row& row : rows) {
    if (row.active || row.impulse == 0) continue;
    bases_[row.a].move -= row.normal * (row.impulse * unknowns[row.a].inverse_mass);
    bases_[row.b].move += row.normal * (row.impulse * unknowns[row.b].inverse_mass);
    bases_[row.a].turn -= row.arm_a * row.impulse * unknowns[row.a].inverse_inertia;
    bases_[row.b].turn += row.arm_b * row.impulse * unknowns[row.b].inverse_inertia;
  }
  budget -= static_cast<std::int64_t>(rows.size());
}

void ActiveSet::activate(std::uint32_t index) {
  Row& added = rows[index];
  const Unknown& a = unknowns[added.a];
  const Unknown& b = unknowns[added.b];
  const std::uint32_t count = pivots_.size();
  if (count == most_active) budget = -1;
  if (budget < 0) return;
  lower_.resize((count + 1) * (count + 2) / 2);
  scaled_.resize(count + 1);
  stale_bases_ |= added.impulse != 0;
  added.active = true;
  // Any stiffer, and a redundant row's pivot would be lost in the rounding of its diagonal.
  const double softness = response(added, added);
  const double compliance = std::max(added.compliance, 1e-11 * softness);
  Pivot pivot{index, a.inverse_mass + a.inverse_inertia > 0 ? added.a : none,
              b.inverse_mass + b.inverse_inertia > 0 ? added.b : none, 0, softness + compliance};
  const Pivot* const pivots = pivots_.data();
  const auto shares = [&](const Pivot& other) {
    return added.a == other.a || added.a == other.b || added.b == other.a || added.b == other.b;
  };
  while (pivot.first < count && !shares(pivots[pivot.first])) ++pivot.first;
  double* const entries = lower(count);
  double* const scaled = scaled_.data();
  std::size_t work = 16 + count / 2;
  for (std::size_t i = pivot.first; i < count; ++i) {
    const std::size_t from = std::max(pivot.first, pivots[i].first);
    scaled[i] = (shares(pivots[i]) ? response(added, rows[pivots[i].row]) : 0) -
                dot_between(lower(i), scaled, from, i);
    entries[i] = scaled[i] / pivots[i].diagonal;
    pivot.diagonal -= entries[i] * scaled[i];
    work += i - from + 6;
  }
  budget -= static_cast<std::int64_t>(work);
  // In exact arithmetic the pivot is at least the compliance. Where rounding has eaten into it, the
  // row is made softer by far more than the error, or the error would grow with each row.
  if (pivot.diagonal < 0.9 * compliance) pivot.diagonal = 1e3 * (compliance - pivot.diagonal);
  pivots_.append() = pivot;
}

void ActiveSet::deactivate(std::size_t position, double bound) {
  Row& dropped = rows[pivots_[position].row];
  dropped.active = false;
  dropped.impulse = bound;
  stale_bases_ |= bound != 0;
  gains_.resize(pivots_.size());
  // Without its row and column, the rest of the matrix differs by a positive rank-one term.
  double weight = pivots_[position].diagonal;
  for (std::size_t i = position + 1; i < pivots_.size(); ++i) {
    Pivot pivot = pivots_[i];
    const double* from = lower(i);
    double* to = lower(i - 1);
    double carried = pivot.first <= position ? from[position] : 0;
    for (std::size_t j = pivot.first; j < position; ++j) to[j] = from[j];
    for (std::size_t j = std::max<std::size_t>(pivot.first, position + 1); j < i; ++j) {
      carried -= scaled_[j] * from[j];
      to[j - 1] = from[j] + gains_[j] * carried;
    }
    const double diagonal = pivot.diagonal + weight * carried * carried;
    scaled_[i] = carried;
    gains_[i] = weight * carried / diagonal;
    weight *= pivot.diagonal / diagonal;
    pivot.diagonal = diagonal;
    budget -= static_cast<std::int64_t>(2 * (i - pivot.first) + 8);
    if (pivot.first > position) --pivot.first;
    pivots_[i - 1] = pivot;
  }
  pivots_.resize(pivots_.size() - 1);
}

void ActiveSet::solve_active() {
  const std::size_t count = pivots_.size();
  double* const scaled = scaled_.data();
  std::size_t work = 16;
  for (std::size_t i = 0; i < count; ++i) {
    const Row& row = rows[pivots_[i].row];
    const Base& a = bases_[row.a];
    const Base& b = bases_[row.b];
    scaled[i] = -row.gap - dot(row.normal, b.move - a.move) -
                (row.arm_b * b.turn - row.arm_a * a.turn) -
                dot_between(lower(i), scaled, pivots_[i].first, i);
    work += 2 * (i - pivots_[i].first) + 16;
  }
  for (std::size_t i = 0; i < count; ++i) scaled[i] /= pivots_[i].diagonal;
  for (std::size_t i = count; i-- > 0;) {
    const double* entries = lower(i);
    const double value = pivots_[i].solution = scaled[i];
    for (std::size_t j = pivots_[i].first; j < i; ++j) scaled[j] -= entries[j] * value;
  }
  budget -= static_cast<std::int64_t>(work);
}

bool ActiveSet::advance_impulses() {
  const auto bound_of = [&](const Pivot& pivot) {
    return std::clamp(pivot.solution, rows[pivot.row].low, rows[pivot.row].high);
  };
  double fraction = 1;
  std::size_t blocker = pivots_.size();
  for (std::size_t i = 0; i < pivots_.size(); ++i) {
    const Pivot& pivot = pivots_[i];
    if (bound_of(pivot) == pivot.solution) continue;
    const double impulse = rows[pivot.row].impulse;
    const double limit = (impulse - bound_of(pivot)) / (impulse - pivot.solution);
    if (!(limit <= fraction)) continue;
    fraction = limit;
    blocker = i;
  }
  const bool arrived = blocker == pivots_.size();
  for (const Pivot& pivot : pivots_) {
    Row& row = rows[pivot.row];
    row.impulse = arrived ? pivot.solution
                          : std::clamp(row.impulse + fraction * (pivot.solution - row.impulse),
                                       row.low, row.high);
  }
  if (arrived) return true;
  deactivate(blocker, bound_of(pivots_[blocker]));
  // Others that were only just added and would turn back go with it, rather than one a solve.
  for (std::size_t i = fraction == 0 ? blocker : 0; i-- > 0;) {
    const double bound = bound_of(pivots_[i]);
    if (bound != pivots_[i].solution && bound == rows[pivots_[i].row].impulse) deactivate(i, bound);
  }
  return false;
}

void ActiveSet::update_moves() {
  for (Unknown& unknown : unknowns) {
    unknown.move = {0, 0};
    unknown.turn = 0;
  }
  for (const Pivot& pivot : pivots_) {
    const Row& row = rows[pivot.row];
    unknowns[row.a].move -= row.normal * row.impulse;
    unknowns[row.b].move += row.normal * row.impulse;
    unknowns[row.a].turn -= row.arm_a * row.impulse;
    unknowns[row.b].turn += row.arm_b * row.impulse;
  }
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    Unknown& unknown = unknowns[i];
    unknown.move = bases_[i].move + unknown.move * unknown.inverse_mass;
    unknown.turn = bases_[i].turn + unknown.turn * unknown.inverse_inertia;
  }
}

double ActiveSet::find_entrants() {
  entrants_.clear();
  double energy = 0;
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double residual = row.active ? 0 : separation(row) + row.compliance * row.impulse;
    if (row.impulse != 0) {
      const Unknown& a = unknowns[row.a];
      const Unknown& b = unknowns[row.b];
      energy -= row.impulse * (residual + row.gap + dot(row.normal, b.target - a.target) +
                               (row.arm_b * b.target_turn - row.arm_a * a.target_turn));
    }
    const bool wants = (residual < -row.tolerance && row.impulse < row.high) ||
                       (residual > row.tolerance && row.impulse > row.low);
    if (wants && response(row, row) > 0) entrants_.append() = {i, std::abs(residual)};
  }
  budget -= 8 * static_cast<std::int64_t>(rows.size() + unknowns.size());
  return energy;
}

/// Fast bodies cross many more planes than can push at once, and each that enters in vain costs as
/// much as a solution.
void ActiveSet::thin_out_entrants(std::size_t most) {
  if (entrants_.size() <= most) return;
  neediest_.resize(unknowns.size());
  std::ranges::fill(neediest_, Entrant{});
  for (const Entrant& entrant : entrants_) {
    for (const std::uint32_t end : {rows[entrant.row].a, rows[entrant.row].b}) {
      if (entrant.need > neediest_[end].need) neediest_[end] = entrant;
    }
  }
  const auto dropped = std::ranges::remove_if(entrants_, [&](const Entrant& entrant) {
    return entrant.row != neediest_[rows[entrant.row].a].row &&
           entrant.row != neediest_[rows[entrant.row].b].row;
  });
  entrants_.resize(entrants_.size() - dropped.size());
}

void ActiveSet::activate_entrants() {
  if (entrants_.size() > worth_sorting) {
    for (Entrant& entrant : entrants_)
      entrant.need =
          std::max(unknowns[rows[entrant.row].a].place, unknowns[rows[entrant.row].b].place);
    std::ranges::sort(entrants_, {},
                      [](const Entrant& entrant) { return std::pair(entrant.need, entrant.row); });
  }
  for (const Entrant& entrant : entrants_) activate(entrant.row);
}

void ActiveSet::set_bounds(std::uint32_t index, double bound) {
  Row& row = rows[index];
  row.low = -bound;
  row.high = bound;
  const double nearer = row.impulse > 0 ? bound : -bound;
  if (!row.active && row.impulse != 0) {
    stale_bases_ = true;
    row.impulse = nearer;
  } else if (row.active && std::abs(row.impulse) >= bound) {
    deactivate(std::ranges::find(pivots_, index, &Pivot::row) - pivots_.begin(), nearer);
  }
}

bool ActiveSet::solve() {
  pivots_.clear();
  entrants_.clear();
  stale_bases_ = true;
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    assert(row.low <= 0 && row.high >= 0 && row.compliance > 0);
    row.active = false;
    if (row.impulse == 0) continue;
    row.impulse = response(row, row) > 0 ? std::clamp(row.impulse, row.low, row.high) : 0;
    if (row.impulse > row.low && row.impulse < row.high)
      entrants_.append() = {i, std::abs(row.impulse)};
  }
  // Those that are thinned out start from nothing.
  guesses_.resize(rows.size());
  for (const Entrant& entrant : entrants_)
    guesses_[entrant.row] = std::exchange(rows[entrant.row].impulse, 0);
  thin_out_entrants(std::size_t{6} * unknowns.size());
  activate_entrants();
  for (const Pivot& pivot : pivots_) rows[pivot.row].impulse = guesses_[pivot.row];
  return resume();
}

bool ActiveSet::resume() {
  // Each round raises the energy, so it ends, unless rounding hides the gain.
  double best = -unbounded;
  for (int stalls = 0; budget >= 0;) {
    if (std::exchange(stale_bases_, false)) update_bases();
    solve_active();
    if (!advance_impulses()) continue;
    update_moves();
    const double energy = find_entrants();
    if (!(energy < 1e100)) return false;
    if (entrants_.empty() || (energy <= best && ++stalls == 3)) return true;
    best = std::max(best, energy);
    if (stalls == 0) thin_out_entrants(unknowns.size());
    activate_entrants();
  }
  return false;
}

}  // namespace shove::detail
