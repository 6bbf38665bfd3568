#include "solver/seams.hpp"

#include <algorithm>

#include "solver/rows.hpp"

namespace shove::detail {
namespace {

/// The wall of a row, or `none`.
std::uint32_t wall_of(const Problem& problem, const Row& row) {
  if ((row.a != 0 && row.b != 0) || problem.pairs[row.pair].role != Role::solid) return none;
  const std::uint32_t slot = row.a == 0 ? problem.pairs[row.pair].a : problem.pairs[row.pair].b;
  return slot >= side_count && problem.state->bodies[slot].wall ? slot : none;
}

}  // namespace

void Seams::smooth(Problem& problem) {
  const std::span<Row> rows = problem.rows;
  std::size_t first = 0;
  for (std::uint32_t mover = 1; mover < problem.movers.size(); ++mover) {
    std::size_t end = first;
    int fixed = 0;
    bool compound = false;
    for (;
         end < rows.size() && rows[end].pair + problem.first_pair < problem.movers[mover].end_pair;
         ++end) {
      fixed += static_cast<int>(std::min(rows[end].a, rows[end].b) == 0);
      compound = compound || (rows[end].part_a | rows[end].part_b) != 0;
    }
    if (compound) smooth_compound(problem, rows.subspan(first, end - first));
    if (fixed > 1) smooth_walls(problem, mover, rows.subspan(first, end - first));
    first = end;
  }
}

void Seams::add(const Problem& problem, Row& row, bool slider_is_b) {
  const Pair& pair = problem.pairs[row.pair];
  if (slider_is_b) {
    added_.push_back({&row, pair.a, row.part_a, row.part_b, 1, -DVec2(pair.offset)});
  } else {
    added_.push_back({&row, pair.b, row.part_b, row.part_a, -1, DVec2(pair.offset)});
  }
}

void Seams::smooth_walls(Problem& problem, std::uint32_t mover, std::span<Row> rows) {
  added_.clear();
  for (Row& row : rows) {
    if (wall_of(problem, row) != none) add(problem, row, row.a == 0);
  }
  if (added_.size() < 2) return;
  smooth_pieces(problem, problem.movers[mover].slot, problem.movers[mover].own);
}

void Seams::smooth_compound(Problem& problem, std::span<Row> rows) {
  while (!rows.empty()) {
    const Pair& pair = problem.pairs[rows[0].pair];
    const auto count = static_cast<std::size_t>(
        std::ranges::find_if(rows, [&](const Row& row) { return row.pair != rows[0].pair; }) -
        rows.begin());
    const Vec2 move = problem.movers[pair.mover_b - pair.first_mover].own -
                      problem.movers[pair.mover_a - pair.first_mover].own;
    for (const bool slider_is_b : {true, false}) {
      if (count < 2 || pair.a < side_count) break;
      added_.clear();
      for (Row& row : rows.first(count)) add(problem, row, slider_is_b);
      smooth_pieces(problem, slider_is_b ? pair.b : pair.a, slider_is_b ? move : -move);
    }
    rows = rows.subspan(count);
  }
}

void Seams::smooth_pieces(Problem& problem, std::uint32_t slider, Vec2 move) {
  const State& state = *problem.state;
  for (std::size_t part = 0; part < part_count(state, slider); ++part) {
    pieces_.clear();
    for (const Piece& piece : added_) {
      if (piece.slider_part == part) pieces_.push_back(piece);
    }
    bool all_parallel = true;
    flush_ = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      all_parallel = all_parallel && normal_of(i) == normal_of(0);
      flush_ = std::max<double>(flush_, 2 * pieces_[i].row->slop);
    }
    if (all_parallel) continue;
    flush_ += tolerance::flush * state.bodies[slider].width;
    const Hull hull = hull_of(state, slider, part);
    if (hulls_.size() < pieces_.size()) hulls_.resize(pieces_.size());
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const Hull piece = hull_of(state, pieces_[i].slot, pieces_[i].part);
      std::copy_n(piece.points.begin(), piece.count, hulls_[i].points.begin());
      hulls_[i].count = piece.count;
      hulls_[i].radius = piece.radius;
      pieces_[i].behind = i;
      turn_to_face(problem, i, hull, move);
    }
    hide_pieces(problem, hull);
  }
}

DVec2 Seams::normal_of(std::size_t index) const {
  return pieces_[index].row->normal * pieces_[index].sign;
}

double Seams::height_of(std::size_t index, DVec2 normal) const {
  return dot(pieces_[index].origin, normal) + support(hulls_[index], normal);
}

void Seams::draw(Problem& problem, std::size_t index, const Hull& slider, DVec2 normal) {
  if (length(normal - normal_of(index)) < 1e-6) return;
  const double gap = -support(slider, -normal) - height_of(index, normal);
  set_line(problem, *pieces_[index].row, Vec2(normal) * pieces_[index].sign,
           static_cast<float>(gap));
}

void Seams::turn_to_face(Problem& problem, std::size_t index, const Hull& slider, DVec2 move) {
  const Hull& hull = hulls_[index];
  const Piece& piece = pieces_[index];
  double best_gap = 0;
  std::size_t best = none;
  for (std::size_t face = 0; face < hull.edge_count(); ++face) {
    const DVec2 normal = hull.edge_normal(face);
    const double height = dot(piece.origin + hull.points[face], normal) + hull.radius;
    if (dot(middle_of(slider), normal) < height) continue;
    const Extreme foot = extreme(slider, -normal);
    const double gap = -foot.height - height;
    if (gap < -flush_ && !piece.row->deep()) continue;
    // The slider is on this face if its foot is over it at the moment when it would land.
    const double closing = -dot(move, normal);
    const double when = closing > 0 && gap < closing ? std::max(gap, 0.0) / closing : 1;
    const DVec2 along = perpendicular(normal);
    const double place =
        dot(move * when - piece.origin - hull.points[face], along) - (foot.low + foot.high) / 2;
    if (place < -flush_ || place > dot(hull.edge(face), along) + flush_) continue;
    if (best == none || gap > best_gap) {
      best = face;
      best_gap = gap;
    }
  }
  pieces_[index].underfoot = best != none;
  if (best != none) draw(problem, index, slider, hull.edge_normal(best));
}

bool Seams::is_behind(std::size_t index, std::size_t line) const {
  const DVec2 normal = normal_of(line);
  return height_of(index, normal) <= height_of(line, normal) + flush_;
}

std::size_t Seams::cover_of(std::size_t index) const {
  std::size_t cover = index;
  for (std::size_t line = 0; line < pieces_.size(); ++line) {
    if (line == index || pieces_[line].behind != line || !is_behind(index, line)) continue;
    if (pieces_[line].underfoot) return line;
    if (cover == index && !pieces_[index].underfoot) cover = line;
  }
  return cover;
}

void Seams::hide_pieces(Problem& problem, const Hull& slider) {
  const std::size_t count = pieces_.size();
  // When a line goes, those behind it find another or take back their own, and are tried again.
  bool restored = true;
  for (std::size_t pass = 0; pass < count && restored; ++pass) {
    restored = false;
    for (std::size_t line = 0; line < count; ++line) {
      if (pieces_[line].behind != line) continue;
      pieces_[line].behind = cover_of(line);
      for (std::size_t i = 0; i < count && pieces_[line].behind != line; ++i) {
        if (pieces_[i].behind != line) continue;
        pieces_[i].behind = cover_of(i);
        restored = restored || pieces_[i].behind == i;
      }
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (pieces_[i].behind != i) draw(problem, i, slider, normal_of(pieces_[i].behind));
  }
}

}  // namespace shove::detail
