#pragma once

#include "narrow/body_geometry.hpp"
#include "solver/problem.hpp"

namespace shove::detail {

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
