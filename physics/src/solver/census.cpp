#include "solver/census.hpp"

#include <algorithm>
#include <utility>

namespace shove::detail {

RowCensus survey_rows(Problem& problem) {
  RowCensus census{.few = false};
  problem.held_rows.clear();
  float least_gap = 0;
  std::uint32_t last_by_wall = 0;
  for (const Row& row : problem.rows) {
    census.marks |= row.marks;
    least_gap = std::min(row.gap, least_gap);
    if (row.a != 0 && row.b != 0 && row.mass > 0) [[likely]]
      continue;
    problem.held_rows.append() = static_cast<std::uint32_t>(&row - problem.rows.data());
    if ((row.marks & Mark::at_wall) == 0) continue;
    census.may_have_seams |= std::exchange(last_by_wall, row.a + row.b) == row.a + row.b;
  }
  problem.deepest_start = -least_gap;
  MassRange masses;
  for (const Mover& mover : problem.movers.subspan(1)) masses.add(mover);
  problem.masses = masses;
  return census;
}

RowCensus recount(Problem& problem) {
  for (Row& row : problem.rows) {
    const bool violated = problem.room(row) < 0;
    row.mark(Mark::violated, violated);
    row.mark(Mark::likely, violated || row.last_load > 0);
  }
  return census_of(problem);
}

bool has_compounds(const Problem& problem) {
  return std::ranges::any_of(problem.rows,
                             [](const Row& row) { return (row.part_a | row.part_b) != 0; });
}

}  // namespace shove::detail
