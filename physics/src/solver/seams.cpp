#include "solver/seams.hpp"

#include <algorithm>
#include <limits>

#include "solver/census.hpp"
#include "solver/rows.hpp"

namespace shove::detail {
namespace {

constexpr std::size_t most_lines = 64;
constexpr double same_normal = 1e-6;

bool is_at_wall(const Problem& problem, const Row& row) {
  if ((row.marks & Mark::at_wall) == 0) return false;
  const Pair& pair = problem.pairs[row.pair];
  return pair.role == Role::solid && pair.a >= side_count;
}

}  // namespace

void Seams::smooth(Problem& problem) {
  if (has_compounds(problem)) smooth_compounds(problem);
  added_.clear();
  std::uint32_t slider = 0;
  const auto smooth_walls = [&] {
    if (added_.size() > 1)
      smooth_pieces(problem, problem.movers[slider].slot, problem.movers[slider].own);
    added_.clear();
  };
  for (Row& row : problem.rows) {
    if (!is_at_wall(problem, row)) continue;
    if (row.a + row.b != slider) smooth_walls();
    slider = row.a + row.b;
    add(problem, row, row.a == 0);
  }
  smooth_walls();
}

void Seams::add(const Problem& problem, Row& row, bool slider_is_b) {
  const Pair& pair = problem.pairs[row.pair];
  if (slider_is_b) {
    added_.push_back({&row, pair.a, row.part_a, row.part_b, 1, -DVec2(pair.offset)});
  } else {
    added_.push_back({&row, pair.b, row.part_b, row.part_a, -1, DVec2(pair.offset)});
  }
}

void Seams::smooth_compounds(Problem& problem) {
  for (std::span<Row> rows = problem.rows; !rows.empty();) {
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
    flush_ += tolerance::flush * state.bodies[slider].width;
    if (all_parallel || is_inner_corner(state, slider)) continue;
    choose_lines(state, move);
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

/// The commonest case, in closed form: a disk or box stands squarely before a face of each of two
/// boxes, and each of those sticks out past the other's face. Then there is nothing to smooth.
bool Seams::is_inner_corner(const State& state, std::uint32_t slider) const {
  const auto is_box = [&](const Piece& piece) {
    return state.bodies[piece.slot].kind == Kind::box;
  };
  if (pieces_.size() != 2 || state.bodies[slider].kind > Kind::box ||
      !std::ranges::all_of(pieces_, is_box))
    return false;
  const auto seen_from = [&](std::size_t index, DVec2 v) {
    const DVec2 rotation = state.bodies[pieces_[index].slot].rotation;
    return DVec2(std::abs(dot(rotation, v)), std::abs(cross(rotation, v)));
  };
  const auto half_of = [&](std::size_t index) {
    return DVec2(state.bodies[pieces_[index].slot].half);
  };
  const auto height = [&](std::size_t index, DVec2 normal) {
    return dot(pieces_[index].origin, normal) + dot(seen_from(index, normal), half_of(index));
  };
  const auto stands = [&](std::size_t line) {
    const DVec2 normal = normal_of(line);
    const DVec2 facing = seen_from(line, normal);
    const int across = facing.x < facing.y ? 0 : 1;
    return facing[across] < same_normal / 2 && height(line, normal) < 0 &&
           seen_from(line, pieces_[line].origin)[across] < half_of(line)[across] - flush_ &&
           height(1 - line, normal) > height(line, normal) + 2 * flush_;
  };
  return stands(0) && stands(1);
}

/// A very fast body has a great many pieces in reach, and trying each behind every other would cost
/// the square of that. Those that it would cross first, and the nearest, are the ones that matter.
void Seams::choose_lines(const State& state, DVec2 move) {
  line_count_ = std::min(pieces_.size(), most_lines);
  if (pieces_.size() == line_count_) return;
  const auto by_distance = [&](const Piece& piece) {
    const Aabb box = shifted(state.bodies[piece.slot].local_box, piece.origin);
    return std::pair(std::max({box.min.x, box.min.y, -box.max.x, -box.max.y}), piece.row);
  };
  const auto by_time = [&](const Piece& piece) {
    const double closing = -dot(DVec2(piece.row->normal * piece.sign), move);
    return std::pair(
        closing > 0 ? piece.row->gap / closing : std::numeric_limits<double>::infinity(),
        by_distance(piece));
  };
  std::ranges::sort(pieces_, {}, by_time);
  std::ranges::sort(pieces_.begin() + most_lines / 2, pieces_.end(), {}, by_distance);
}

DVec2 Seams::normal_of(std::size_t index) const {
  return pieces_[index].row->normal * pieces_[index].sign;
}

double Seams::height_of(std::size_t index, DVec2 normal) const {
  return dot(pieces_[index].origin, normal) + support(hulls_[index], normal);
}

void Seams::draw(Problem& problem, std::size_t index, const Hull& slider, DVec2 normal) {
  if (length(normal - normal_of(index)) < same_normal) return;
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
  for (std::size_t line = 0; line < line_count_; ++line) {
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
  for (std::size_t pass = 0; pass < line_count_ && restored; ++pass) {
    restored = false;
    for (std::size_t line = 0; line < count; ++line) {
      if (pieces_[line].behind != line) continue;
      pieces_[line].behind = cover_of(line);
      if (line >= line_count_) continue;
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
