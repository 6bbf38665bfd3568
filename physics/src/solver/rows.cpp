#include "solver/rows.hpp"

#include <array>

namespace shove::detail {
namespace {

Gap gap_of(const Nearest& found) { return {static_cast<float>(found.distance), found.normal}; }

inline void assign_line(const Pair& pair, Row& row, Vec2 normal, float gap) {
  row.normal = normal;
  row.deep = gap < -(tolerance::deep * pair.width + 2 * pair.slop);
  row.gap = std::max(gap, std::min(gap + pair.slop, 0.0F));
  if (row.mass == 0 && row.deep) {
    // Infinite masses are not pushed apart; they only may not go deeper.
    row.gap = 0;
    row.deep = false;
  }
}

/// The line through the MTV of the moved pair is the truest, but only serves if the bodies start on
/// the right side of it. Otherwise the line between them at the start does.
inline void choose_line(const Pair& pair, Row& row, Gap start, Gap moved, Vec2 move) {
  const float gap = moved.distance - dot(moved.normal, move);
  const bool serves = gap >= std::min(start.distance, 0.0F) - pair.slop;
  // Picked by index, since a branch here could not be predicted.
  const std::size_t pick = serves ? 1 : 0;
  assign_line(pair, row,
              {std::array{start.normal.x, moved.normal.x}[pick],
               std::array{start.normal.y, moved.normal.y}[pick]},
              std::array{start.distance, gap}[pick]);
}

void draw_along(const Obstacle& obstacle, const Pair& pair, Row& row, Vec2 move) {
  const Cast cast = obstacle.cast(pair.offset, move);
  assign_line(pair, row, cast.normal,
              static_cast<float>(obstacle.gap_along(pair.offset, cast.normal)));
  row.plain = false;
}

/// A fixed point for each slot. Bodies on one spot part as if they stood at theirs, so that a pile
/// spreads out, and no three of them are told to pass each other in a circle.
DVec2 scatter_of(std::uint32_t slot) {
  return rotation_of(137.50776405 * slot) * (1.0 + (slot * 7 % 11) / 11.0);
}

void draw_in_general(const Problem& problem, const Pair& pair, Row& row, Vec2 move) {
  const Obstacle obstacle(*problem.state, parts_of(problem, row));
  const Gap start = gap_of(obstacle.nearest(pair.offset));
  if (is_zero(pair.offset) && start.distance < 0 && row.a != 0 && row.b != 0) {
    const DVec2 apart = scatter_of(pair.b) - scatter_of(pair.a);
    const DVec2 normal = apart / length(apart);
    assign_line(pair, row, normal, static_cast<float>(obstacle.gap_along({0, 0}, normal)));
  } else if (!row.plain && start.distance > 0) {
    draw_along(obstacle, pair, row, move);
  } else {
    const Gap moved = gap_of(obstacle.nearest(DVec2(pair.offset) + DVec2(move)));
    choose_line(pair, row, start, moved, move);
  }
}

/// Without continuous collision, a fast pair is only looked at where it arrives.
void draw_at_arrival(const Problem& problem, const Pair& pair, Row& row, Vec2 move) {
  const Obstacle obstacle(*problem.state, parts_of(problem, row));
  const Gap moved = gap_of(obstacle.nearest(DVec2(pair.offset) + DVec2(move)));
  row.normal = moved.normal;
  row.gap = moved.distance - dot(moved.normal, move);
}

void add_part_rows(Problem& problem, const Pair& pair, Row row, Vec2 move) {
  if (pair.role != Role::solid) {
    if (pair.role != Role::link) return;
    draw_link(problem, pair, row, move);
    problem.rows.push_back(row);
    return;
  }
  const bool discrete = !row.plain && !problem.state->settings.continuous;
  const Mover& a = problem.movers[row.a];
  const Mover& b = problem.movers[row.b];
  const bool turning =
      problem.state->bodies[pair.a].turning || problem.state->bodies[pair.b].turning;
  const float out_of_reach = length(move) + 1.5F * (a.reach_radius + b.reach_radius);
  const bool compound = part_count(*problem.state, pair.a) * part_count(*problem.state, pair.b) > 1;
  for_each_part_pair(*problem.state, pair.a, pair.b, [&](PartPair parts) {
    Row part_row = row;
    part_row.part_a = parts.part_a;
    part_row.part_b = parts.part_b;
    (discrete ? draw_at_arrival : draw_in_general)(problem, pair, part_row, move);
    part_row.plain = part_row.plain && !compound && !turning;
    if (turning || part_row.gap <= out_of_reach) problem.rows.push_back(part_row);
  });
}

}  // namespace

void draw_link(const Problem& problem, const Pair& pair, Row& row, Vec2 move) {
  const Vec2 offset = pair.offset + move;
  const Vec2 outward = is_zero(offset) ? Vec2(1, 0) : offset / length(offset);
  const float limit = problem.state->rules.at({pair.a, pair.b}).max_distance;
  assign_line(pair, row, -outward, limit - dot(outward, pair.offset));
  row.plain = false;
}

void set_line(const Problem& problem, Row& row, Vec2 normal, float gap) {
  assign_line(problem.pairs[row.pair], row, normal, gap);
  row.plain = false;
}

RowCensus build_rows(Problem& problem) {
  problem.rows.clear();
  const Mover* const movers = problem.movers.data();
  float least_room = 0;
  RowCensus census;
  std::uint32_t last_by_wall = 0;
  for (std::uint32_t i = 0; i < problem.pairs.size(); ++i) {
    const Pair& pair = problem.pairs[i];
    const Mover& a = movers[pair.mover_a];
    const Mover& b = movers[pair.mover_b];
    const Vec2 move = b.own - a.own;
    const float inverse_mass = a.inverse_mass + b.inverse_mass;
    // A body's pairs with walls come together.
    const std::uint32_t by_wall = pair.with_wall ? pair.mover_a + pair.mover_b : none;
    census.may_have_seams |= by_wall == last_by_wall;
    last_by_wall = pair.with_wall ? by_wall : last_by_wall;
    Row& row = problem.rows.emplace_back();
    row.a = pair.mover_a;
    row.b = pair.mover_b;
    row.slop = pair.slop;
    row.pair = i;
    row.mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
    row.plain = dot(move, move) <= pair.fast_move * pair.fast_move;
    if (pair.lane != none && row.plain && largest(pair.offset) > 0) [[likely]] {
      choose_line(pair, row, pair.start, pair.moved, move);
      least_room = std::min(least_room, row.gap + dot(row.normal, move));
      census.any_deep |= row.deep;
      continue;
    }
    const Row pattern = row;
    problem.rows.pop_back();
    const std::size_t first = problem.rows.size();
    add_part_rows(problem, pair, pattern, move);
    census.may_have_seams |= problem.rows.size() > first + 1;
    for (const Row& added : std::span(problem.rows).subspan(first)) {
      least_room = std::min(least_room, problem.room(added));
      census.any_deep |= added.deep;
    }
  }
  census.any_violated = least_room < 0;
  return census;
}

bool redraw_stale_rows(Problem& problem) {
  bool redrew = false;
  for (Row& row : problem.rows) {
    const Pair& pair = problem.pairs[row.pair];
    const Vec2 move = problem.movers[row.b].move - problem.movers[row.a].move;
    const Vec2 own = problem.movers[row.b].own - problem.movers[row.a].own;
    const bool slow = std::max(dot(move, move), dot(own, own)) <= pair.fast_move * pair.fast_move;
    if ((slow && pair.role != Role::link) || row.load <= 0 || row.deep) continue;
    if (pair.role == Role::link) {
      const float limit = problem.state->rules.at({pair.a, pair.b}).max_distance;
      if (row.mass == 0 || length(pair.offset + move) <= limit * (1 + tolerance::touch) + pair.slop)
        continue;
      draw_link(problem, pair, row, move);
      redrew = true;
      continue;
    }

    const Obstacle obstacle(*problem.state, parts_of(problem, row));
    const Nearest there = obstacle.nearest(DVec2(pair.offset) + DVec2(move));
    if (there.distance <= tolerance::deep * pair.width + pair.slop) continue;
    const auto gap = static_cast<float>(obstacle.gap_along(pair.offset, there.normal));
    if (gap >= -pair.slop) {
      set_line(problem, row, there.normal, gap);
    } else {
      const Vec2 before = row.normal;
      draw_along(obstacle, pair, row, move);
      if (dot(before, row.normal) > 0.9999F) continue;
    }
    redrew = true;
  }
  return redrew;
}

}  // namespace shove::detail
