#include "solver/block_solve.hpp"

#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace shove::detail {
namespace {

constexpr std::size_t most_pushing = 16;
constexpr int most_guesses = 6;
/// A row whose pivot keeps less than this of its diagonal all but repeats others.
constexpr double least_pivot = 1e-4;

using RowSet = std::uint64_t;

/// The pushing rows, and the impulses at which all of them just touch.
struct Guess {
  std::array<Constraint*, most_pushing> rows;
  std::array<double, most_pushing> impulses;
};

/// By L D L^T.
bool find_impulses(const SolverBody* bodies, Guess& guess, auto count) {
  std::array<std::array<double, most_pushing>, most_pushing> lower;  // NOLINT: written, then read
  std::array<double, most_pushing> scaled;                           // NOLINT: likewise
  std::array<double, most_pushing> per_pivot;                        // NOLINT: likewise
  bool sound = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Constraint& row = *guess.rows[i];
    const double give_a = bodies[row.a].inverse_mass;
    const double give_b = bodies[row.b].inverse_mass;
    const DVec2 normal = row.normal;
    const double diagonal = (give_a + give_b) * dot(normal, normal);
    double pivot = diagonal;
    double impulse =
        -row.gap - dot(normal, DVec2(bodies[row.b].predicted - bodies[row.a].predicted));
    for (std::size_t j = 0; j < i; ++j) {
      const Constraint& other = *guess.rows[j];
      const int at_a = static_cast<int>(row.a == other.a) - static_cast<int>(row.a == other.b);
      const int at_b = static_cast<int>(row.b == other.b) - static_cast<int>(row.b == other.a);
      double value = (at_a * give_a + at_b * give_b) * dot(normal, DVec2(other.normal));
      for (std::size_t k = 0; k < j; ++k) value -= lower[j][k] * scaled[k];
      scaled[j] = value;
      lower[i][j] = value * per_pivot[j];
      pivot -= lower[i][j] * value;
      impulse -= lower[i][j] * guess.impulses[j];
    }
    sound = sound && pivot > least_pivot * diagonal;
    per_pivot[i] = 1 / std::max(pivot, least_pivot * diagonal);
    guess.impulses[i] = impulse;
  }
  for (std::size_t i = count; i-- > 0;) {
    double impulse = guess.impulses[i] * per_pivot[i];
    for (std::size_t j = i + 1; j < count; ++j) impulse -= lower[j][i] * guess.impulses[j];
    guess.impulses[i] = impulse;
  }
  return sound;
}

enum class Verdict { pushes, pulls, unsound };

/// Makes the pushes of the rows in `set`, unless some would pull: those it takes out of the set.
Verdict try_guess(Problem& problem, RowSet& set, Guess& guess, auto count) {
  SolverBody* const bodies = problem.bodies.data();
  if (!find_impulses(bodies, guess, count)) return Verdict::unsound;
  RowSet pulling = 0;
  for (std::size_t i = 0; i < count; ++i) {
    pulling |= static_cast<RowSet>(guess.impulses[i] < 0)
               << (guess.rows[i] - problem.constraints.data());
  }
  set ^= pulling;
  if (pulling != 0) return Verdict::pulls;
  for (std::size_t i = 0; i < count; ++i) {
    const Constraint& row = *guess.rows[i];
    const DVec2 push = DVec2(row.normal) * guess.impulses[i];
    bodies[row.a].move -= Vec2(push * double{bodies[row.a].inverse_mass});
    bodies[row.b].move += Vec2(push * double{bodies[row.b].inverse_mass});
  }
  return Verdict::pushes;
}

Verdict try_guess(Problem& problem, RowSet& set, Guess& guess) {
  std::size_t count = 0;
  for (RowSet left = set; left != 0; left &= left - 1) {
    if (count == most_pushing) return Verdict::unsound;
    guess.rows[count++] = &problem.constraints[std::countr_zero(left)];
  }
  return with_small_constant(count,
                             [&](auto rows) { return try_guess(problem, set, guess, rows); });
}

}  // namespace

bool solve_lone_pair(Problem& problem) {
  std::size_t count = 0;
  std::size_t index_sum = 0;
  for (std::size_t i = 0; i < problem.constraints.size(); ++i) {
    const std::size_t violated = problem.constraints[i].flags & Constraint::violated;
    count += violated;
    index_sum += violated * i;
  }
  if (count != 1) return false;
  Constraint& lone = problem.constraints[index_sum];
  if (!lone.has(Constraint::slow) ||
      lone.has(Constraint::off_mtv | Constraint::immovable | Constraint::coupled))
    return false;
  SolverBody& a = problem.bodies[lone.a];
  SolverBody& b = problem.bodies[lone.b];
  const float impulse =
      std::max(-lone.moved.distance, 0.0F) * (1 / (a.inverse_mass + b.inverse_mass));
  a.move -= lone.moved.normal * (impulse * a.inverse_mass);
  b.move += lone.moved.normal * (impulse * b.inverse_mass);
  bool disturbed = false;
  for (const Constraint& other : problem.constraints)
    disturbed |= (&other != &lone) & (problem.separation(other) < 0);
  if (disturbed) {
    a.move = a.predicted;
    b.move = b.predicted;
    return false;
  }
  for (Constraint& other : problem.constraints) other.impulse = other.correction = 0;
  lone.normal = lone.moved.normal;
  lone.gap = lone.moved.distance - dot(lone.normal, problem.predicted(lone));
  lone.impulse = impulse;
  return true;
}

bool solve_block(Problem& problem) {
  const std::span<Constraint> constraints = problem.constraints;
  if (constraints.size() > std::numeric_limits<RowSet>::digits) return false;
  RowSet set = 0;
  for (std::size_t i = 0; i < constraints.size(); ++i)
    set |= static_cast<RowSet>(constraints[i].has(Constraint::violated | Constraint::warm)) << i;
  Guess guess;  // NOLINT: written before it is read
  for (int guesses = 0; guesses < most_guesses; ++guesses) {
    const Verdict verdict = try_guess(problem, set, guess);
    if (verdict == Verdict::unsound) return false;
    if (verdict == Verdict::pulls) continue;
    RowSet crossed = 0;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      const float allowed = -tolerance::at_rest * constraints[i].slop;
      crossed |= static_cast<RowSet>(problem.separation(constraints[i]) < allowed) << i;
    }
    if (crossed == 0) {
      for (Constraint& constraint : constraints) constraint.impulse = constraint.correction = 0;
      for (int i = 0; set != 0; ++i, set &= set - 1)
        guess.rows[i]->impulse = static_cast<float>(std::min(guess.impulses[i], 1e30));
      return true;
    }
    for (SolverBody& body : problem.bodies) body.move = body.predicted;
    // Where a pushing row is still crossed, rounding has spoilt the sum of large pushes.
    if ((crossed & set) != 0) return false;
    set |= crossed;
  }
  return false;
}

}  // namespace shove::detail
