#pragma once

#include "narrow/body_geometry.hpp"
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

/// Sets Problem::held_rows and ::deepest_start. The census leaves `likely` empty.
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

/// Replaces each row that the kernels left undrawn by a line for each pair of parts that may meet,
/// on the near side of where the bodies start. The problem's rows are then in `storage`.
void draw_general_rows(Problem& problem, std::vector<Row>& storage);

/// The way back: of each pair's rows, the one that pushed hardest replaces the kernels'.
void keep_hardest_pushes(const Problem& problem, std::span<Row> drawn);

/// A line that was drawn for one path can block another that is clear. Redraws such lines for the
/// moves as solved, and says whether there were any.
bool redraw_stale_rows(Problem& problem);

/// A link is a circle that the offset stays inside. Its row is the tangent where the moves lead.
void draw_link(const Problem& problem, const Pair& pair, Row& row, Vec2 move);

/// `gap` is the true room along `normal` at the start.
void set_line(const Problem& problem, Row& row, Vec2 normal, float gap);

[[nodiscard]] inline PartPair parts_of(const Problem& problem, const Row& row) {
  return {problem.pairs[row.pair].a, problem.pairs[row.pair].b, row.part_a, row.part_b};
}

}  // namespace shove::detail
