#pragma once

#include "solver/problem.hpp"

namespace shove::detail {

/// What the rows hold, so that most islands skip most stages.
struct RowCensus {
  static constexpr std::size_t most_calm_rows = 64;

  std::uint32_t marks = 0;   ///< Of any row.
  std::uint64_t likely = 0;  ///< A bit for each of the first rows.
  bool may_have_seams = false;
  bool few = true;

  [[nodiscard]] bool may_be_calm() const {
    return few && (marks & (Mark::deep | Mark::unstoppable)) == 0;
  }
};

/// Sets Problem::held_rows, ::deepest_start and ::masses. The census leaves `likely` empty.
RowCensus survey_rows(Problem& problem);

/// Surveys the rows too, unless they are few.
[[nodiscard]] inline RowCensus census_of(Problem& problem) {
  if (problem.rows.size() > RowCensus::most_calm_rows) return survey_rows(problem);
  RowCensus census;
  std::uint32_t last_by_wall = 0;
  for (std::size_t i = 0; i < problem.rows.size(); ++i) {
    const Row& row = problem.rows[i];
    census.marks |= row.marks;
    census.likely |= std::uint64_t{row.marks & Mark::likely} << i;
    // A body's rows come together.
    const std::uint32_t at_wall = (row.marks & Mark::at_wall) != 0 ? none : 0;
    census.may_have_seams |= ((row.a + row.b) | ~at_wall) == last_by_wall;
    last_by_wall ^= (last_by_wall ^ (row.a + row.b)) & at_wall;
  }
  return census;
}

/// For rows that were drawn again since the kernels marked them.
[[nodiscard]] RowCensus recount(Problem& problem);

[[nodiscard]] bool has_compounds(const Problem& problem);

}  // namespace shove::detail
