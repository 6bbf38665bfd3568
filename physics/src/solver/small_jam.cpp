#include "solver/small_jam.hpp"

#include <array>
#include <bit>
#include <utility>

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

constexpr std::size_t most_pushing = 16;
constexpr int most_guesses = 6;
/// A row whose pivot keeps less than this of its diagonal all but repeats others.
constexpr double least_pivot = 1e-4;

using RowSet = std::uint64_t;

/// The pushing rows, and the loads at which all of them just touch.
struct Guess {
  std::array<Row*, most_pushing> rows;
  std::array<double, most_pushing> loads;
};

/// By L D L^T. `count` is a std::integral_constant for the commonest sizes, so that loops unroll.
bool find_loads(const Mover* movers, Guess& guess, auto count) {
  std::array<std::array<double, most_pushing>, most_pushing> lower;  // NOLINT: written, then read
  std::array<double, most_pushing> scaled;                           // NOLINT: likewise
  std::array<double, most_pushing> per_pivot;                        // NOLINT: likewise
  bool sound = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Row& row = *guess.rows[i];
    const double give_a = movers[row.a].inverse_mass;
    const double give_b = movers[row.b].inverse_mass;
    const DVec2 normal = row.normal;
    const double diagonal = (give_a + give_b) * dot(normal, normal);
    double pivot = diagonal;
    double load = -row.gap - dot(normal, DVec2(movers[row.b].own - movers[row.a].own));
    for (std::size_t j = 0; j < i; ++j) {
      const Row& other = *guess.rows[j];
      const int at_a = static_cast<int>(row.a == other.a) - static_cast<int>(row.a == other.b);
      const int at_b = static_cast<int>(row.b == other.b) - static_cast<int>(row.b == other.a);
      double value = (at_a * give_a + at_b * give_b) * dot(normal, DVec2(other.normal));
      for (std::size_t k = 0; k < j; ++k) value -= lower[j][k] * scaled[k];
      scaled[j] = value;
      lower[i][j] = value * per_pivot[j];
      pivot -= lower[i][j] * value;
      load -= lower[i][j] * guess.loads[j];
    }
    sound = sound && pivot > least_pivot * diagonal;
    per_pivot[i] = 1 / std::max(pivot, least_pivot * diagonal);
    guess.loads[i] = load;
  }
  for (std::size_t i = count; i-- > 0;) {
    double load = guess.loads[i] * per_pivot[i];
    for (std::size_t j = i + 1; j < count; ++j) load -= lower[j][i] * guess.loads[j];
    guess.loads[i] = load;
  }
  return sound;
}

enum class Verdict { pushes, pulls, unsound };

/// Makes the pushes of the rows in `set`, unless some would pull: those it takes out of the set.
Verdict try_guess(Problem& problem, RowSet& set, Guess& guess, auto count) {
  Mover* const movers = problem.movers.data();
  if (!find_loads(movers, guess, count)) return Verdict::unsound;
  RowSet pulling = 0;
  for (std::size_t i = 0; i < count; ++i) {
    pulling |= static_cast<RowSet>(guess.loads[i] < 0) << (guess.rows[i] - problem.rows.data());
  }
  set ^= pulling;
  if (pulling != 0) return Verdict::pulls;
  for (std::size_t i = 0; i < count; ++i) {
    Row& row = *guess.rows[i];
    const DVec2 push = DVec2(row.normal) * guess.loads[i];
    row.load = static_cast<float>(std::min(guess.loads[i], 1e30));
    movers[row.a].move -= Vec2(push * double{movers[row.a].inverse_mass});
    movers[row.b].move += Vec2(push * double{movers[row.b].inverse_mass});
  }
  return Verdict::pushes;
}

Verdict try_guess(Problem& problem, RowSet& set) {
  Guess guess;  // NOLINT: written before it is read
  std::size_t count = 0;
  for (RowSet left = set; left != 0; left &= left - 1) {
    if (count == most_pushing) return Verdict::unsound;
    guess.rows[count++] = &problem.rows[std::countr_zero(left)];
  }
  switch (count) {
    case 1:
      return try_guess(problem, set, guess, std::integral_constant<std::size_t, 1>());
    case 2:
      return try_guess(problem, set, guess, std::integral_constant<std::size_t, 2>());
    case 3:
      return try_guess(problem, set, guess, std::integral_constant<std::size_t, 3>());
    case 4:
      return try_guess(problem, set, guess, std::integral_constant<std::size_t, 4>());
    default:
      return try_guess(problem, set, guess, count);
  }
}

}  // namespace

bool solve_small_jam(Problem& problem, std::uint64_t likely) {
  RowSet set = likely;
  for (int guesses = 0; guesses < most_guesses; ++guesses) {
    const Verdict verdict = try_guess(problem, set);
    if (verdict == Verdict::unsound) return false;
    if (verdict == Verdict::pulls) continue;
    RowSet crossed = 0;
    for (std::size_t i = 0; i < problem.rows.size(); ++i) {
      const Row& row = problem.rows[i];
      crossed |= static_cast<RowSet>(problem.room(row) < -tolerance::at_rest * row.slop) << i;
    }
    if (crossed == 0) {
      if (problem.log == nullptr) return true;
      for (const Row& row : problem.rows)
        problem.log->pushed(problem, row, row.load, Stage::jam, 0);
      return true;
    }
    // Where a pushing row is still crossed, rounding has spoilt the sum of large pushes.
    if ((crossed & set) != 0) return false;
    set |= crossed;
    problem.restart();
  }
  return false;
}

}  // namespace shove::detail
