#include "solver/rows.hpp"

#include <algorithm>

namespace shove::detail {
namespace {

Gap gap_of(const Nearest& found) { return {static_cast<float>(found.distance), found.normal}; }

void assign_line(const Pair& pair, Row& row, Vec2 normal, float gap) {
  row.normal = normal;
  const bool deep = gap < -(tolerance::deep * pair.width + 2 * pair.slop);
  // Infinite masses are not pushed apart; they only may not go deeper.
  row.gap = deep && row.mass == 0 ? 0 : std::max(gap, std::min(gap + pair.slop, 0.0F));
  row.mark(Mark::deep, deep && row.mass > 0);
  row.mark(Mark::buried, row.deep() && std::min(row.a, row.b) == 0);
}

/// The line through the MTV of the moved pair is the truest, but only serves if the bodies start on
/// the right side of it. Otherwise the line between them at the start does.
void choose_line(const Pair& pair, Row& row, Gap start, Gap moved, Vec2 move) {
  const float gap = moved.distance - dot(moved.normal, move);
  const bool serves = gap >= std::min(start.distance, 0.0F) - pair.slop;
  assign_line(pair, row, serves ? moved.normal : start.normal, serves ? gap : start.distance);
}

void draw_along(const Obstacle& obstacle, const Pair& pair, Row& row, Vec2 move) {
  const Cast cast = obstacle.cast(pair.offset, move);
  assign_line(pair, row, cast.normal,
              static_cast<float>(obstacle.gap_along(pair.offset, cast.normal)));
  row.mark(Mark::plain, false);
}

/// A fixed point for each slot. Bodies on one spot part as if they stood at theirs, so that a pile
/// spreads out, and no three of them are told to pass each other in a circle.
DVec2 scatter_of(std::uint32_t slot) {
  return rotation_of(137.50776405 * slot) * (1.0 + (slot * 7 % 11) / 11.0);
}

void draw_in_general(const Problem& problem, const Pair& pair, Row& row, Vec2 move) {
  const Obstacle obstacle(*problem.state, parts_of(problem, row));
  if (!row.plain() && (row.marks & Mark::general) == 0 && row.gap > 0) {
    draw_along(obstacle, pair, row, move);  // The kernels have found that they start apart.
    return;
  }
  const Gap start = gap_of(obstacle.nearest(pair.offset));
  if (is_zero(pair.offset) && start.distance < 0 && row.a != 0 && row.b != 0) {
    const DVec2 apart = scatter_of(pair.b) - scatter_of(pair.a);
    const DVec2 normal = apart / length(apart);
    assign_line(pair, row, normal, static_cast<float>(obstacle.gap_along({0, 0}, normal)));
  } else if (!row.plain() && start.distance > 0) {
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

void add_part_rows(const Problem& problem, Row row, std::vector<Row>& rows) {
  const Pair& pair = problem.pairs[row.pair];
  const Vec2 move = problem.movers[row.b].own - problem.movers[row.a].own;
  row.mark(Mark::deep | Mark::buried, false);
  if (pair.role != Role::solid) {
    if (pair.role != Role::link) return;
    draw_link(problem, pair, row, move);
    rows.push_back(row);
    return;
  }
  const bool discrete = !row.plain() && !problem.state->settings.continuous;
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
    if (compound || turning) part_row.mark(Mark::plain, false);
    if (turning || part_row.gap <= out_of_reach) rows.push_back(part_row);
  });
}

}  // namespace

void draw_link(const Problem& problem, const Pair& pair, Row& row, Vec2 move) {
  const Vec2 offset = pair.offset + move;
  const Vec2 outward = is_zero(offset) ? Vec2(1, 0) : offset / length(offset);
  const float limit = problem.state->rules.at({pair.a, pair.b}).max_distance;
  assign_line(pair, row, -outward, limit - dot(outward, pair.offset));
  row.mark(Mark::plain, false);
}

void set_line(const Problem& problem, Row& row, Vec2 normal, float gap) {
  assign_line(problem.pairs[row.pair], row, normal, gap);
  row.mark(Mark::plain, false);
}

void draw_general_rows(Problem& problem, std::vector<Row>& storage) {
  storage.clear();
  for (const Row& row : problem.rows) {
    if ((row.marks & Mark::undrawn) == 0) {
      storage.push_back(row);
    } else {
      add_part_rows(problem, row, storage);
    }
  }
  problem.rows = storage;
}

void keep_hardest_pushes(const Problem& problem, std::span<Row> drawn) {
  const std::uint32_t first_pair = drawn.front().pair;
  for (const Row& row : problem.rows) {
    if (Row& kept = drawn[row.pair - first_pair]; row.load >= kept.load) kept = row;
  }
}

bool redraw_stale_rows(Problem& problem) {
  bool redrew = false;
  for (Row& row : problem.rows) {
    if (row.load <= 0 || row.deep()) continue;
    const Pair& pair = problem.pairs[row.pair];
    const Vec2 move = problem.movers[row.b].move - problem.movers[row.a].move;
    const Vec2 own = problem.movers[row.b].own - problem.movers[row.a].own;
    const float fast_move = tolerance::fast * (problem.state->bodies[pair.a].width +
                                               problem.state->bodies[pair.b].width);
    const bool slow = std::max(dot(move, move), dot(own, own)) <= fast_move * fast_move;
    if (slow && pair.role != Role::link) continue;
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
      Row fresh = row;
      draw_along(obstacle, pair, fresh, move);
      // Not worth another solution, and without one the moves may cross it.
      if (dot(row.normal, fresh.normal) > 0.9999F) continue;
      row = fresh;
    }
    redrew = true;
  }
  return redrew;
}

}  // namespace shove::detail
