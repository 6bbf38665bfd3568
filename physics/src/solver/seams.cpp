#include "solver/seams.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace shove::detail {
namespace {

/// Normals that differ by less are one.
constexpr double same_normal = 1e-6;
constexpr std::size_t most_lines = std::size_t{2} * tolerance::pile_degree;

}  // namespace

void Seams::smooth(const State& state, std::span<Constraint> members, std::uint32_t slider,
                   Vec2 move) {
  const DVec2 start = state.step_bodies[slider].start;
  for (std::size_t part = 0; part < part_count(state, slider); ++part) {
    pieces_.clear();
    bool all_parallel = true;
    flush_ = 0;
    for (Constraint& member : members) {
      const ConstraintKey& key = member.key;
      const bool is_b = key.b == slider;
      if ((is_b ? key.part_b : key.part_a) != part) continue;
      const std::uint32_t slot = is_b ? key.a : key.b;
      Piece& piece = pieces_.append();
      piece.constraint = &member;
      piece.shape = convex_of(state, slot, is_b ? key.part_a : key.part_b);
      piece.origin = DVec2(state.step_bodies[slot].start) - start;
      piece.sign = is_b ? 1 : -1;
      piece.normal = member.normal * piece.sign;
      all_parallel = all_parallel && piece.normal == pieces_[0].normal;
      flush_ = std::max<double>(flush_, 2 * member.slop);
    }
    if (all_parallel) continue;
    // A wall may be entered by a part of the slider's width, but a body only by a part of its own.
    const Constraint& first = members[0];
    const float width = first.has(Constraint::at_wall) ? state.bodies[slider].width : first.width;
    flush_ += tolerance::flush * width;
    buried_ = tolerance::deep * width;
    choose_lines(move);
    const Convex shape = convex_of(state, slider, part);
    const DVec2 middle =
        state.bodies[slider].kind == Kind::other
            ? rotate(state.details[slider].shape->pieces[part].middle, shape.rotation)
            : DVec2(0, 0);
    // Most often one piece is underfoot and hides all the others, which then need no more thought.
    const auto nearest = static_cast<std::size_t>(
        std::ranges::min_element(pieces_.begin(), pieces_.begin() + line_count_, {},
                                 [&](const Piece& piece) {
                                   return piece.constraint->gap + dot(piece.normal, DVec2(move));
                                 }) -
        pieces_.begin());
    const Piece& floor = pieces_[nearest];
    turn_to_face(pieces_[nearest], shape, middle, move);
    const bool hides_all =
        floor.underfoot && std::ranges::all_of(pieces_, [&](const Piece& piece) {
          return &piece == &floor || piece.height_along(floor.normal) <= floor.height + flush_;
        });
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      pieces_[i].behind = hides_all ? nearest : i;
      if (!hides_all && i != nearest) turn_to_face(pieces_[i], shape, middle, move);
    }
    if (!hides_all) hide_pieces();
    for (const Piece& piece : pieces_) {
      Constraint& constraint = *piece.constraint;
      const Piece& cover = pieces_[piece.behind];
      if (largest(cover.normal - DVec2(constraint.normal * piece.sign)) >= same_normal)
        constraint.normal = Vec2(cover.normal) * piece.sign;
      if (&cover != &piece && !constraint.has(Constraint::deep))
        constraint.cover = cover.constraint->id;
    }
  }
}

/// A very fast body has a great many pieces in its swept box, and trying each behind every other
/// would cost the square of that. Those that it would cross first, and the nearest, are the ones
/// that matter.
void Seams::choose_lines(DVec2 move) {
  line_count_ = std::min<std::size_t>(pieces_.size(), most_lines);
  if (pieces_.size() == line_count_) return;
  for (Piece& piece : pieces_) {
    const Aabb box = shifted(piece.shape.bounds(), piece.origin);
    piece.height = std::max({box.min.x, box.min.y, -box.max.x, -box.max.y});
  }
  const auto by_distance = [](const Piece& piece) {
    return std::pair(piece.height, piece.constraint);
  };
  const auto by_time = [&](const Piece& piece) {
    const double closing = -dot(piece.normal, move);
    return std::pair(
        closing > 0 ? piece.constraint->gap / closing : std::numeric_limits<double>::infinity(),
        by_distance(piece));
  };
  std::ranges::sort(pieces_, {}, by_time);
  std::ranges::sort(pieces_.begin() + most_lines / 2, pieces_.end(), {}, by_distance);
}

inline void Seams::turn_to_face(Piece& piece, const Convex& slider, DVec2 middle,
                                DVec2 move) const {
  const Convex& shape = piece.shape;
  const DVec2 seen = unrotate(middle - piece.origin, shape.rotation);
  double best_gap = -std::numeric_limits<double>::max();
  piece.underfoot = false;
  // Only a slider that is well inside may take a face that it is further behind, and so go deeper.
  const bool is_buried =
      piece.constraint->has(Constraint::deep) &&
      (piece.constraint->has(Constraint::eased) || -piece.constraint->gap > buried_);
  for (std::size_t face = 0; face < shape.edge_count(); ++face) {
    const DVec2 corner = shape.local_point(face);
    if (dot(seen - corner, shape.corners[face].normal) < shape.radius) continue;
    const DVec2 normal = shape.normal(face);
    const DVec2 along = perpendicular(normal);
    const DVec2 first = piece.origin + rotate(corner, shape.rotation);
    const double gap = -slider.support(-normal) - dot(first, normal) - shape.radius;
    if ((gap < -flush_ && !is_buried) || gap <= best_gap) continue;
    // The slider is on this face if its foot is over it at the moment when it would land.
    const double closing = -dot(move, normal);
    const double when = closing > 0 && gap < closing ? std::max(gap, 0.0) / closing : 1;
    const double place =
        dot(move * when - first, along) +
        (slider.edge_count() > 0 ? facing_of(slider, -normal, along).tip() : dot(middle, along));
    const double span =
        cross(shape.corners[face].normal, shape.local_point(shape.next(face)) - corner);
    if (place < -flush_ || place > span + flush_) continue;
    best_gap = gap;
    piece.normal = normal;
    piece.underfoot = true;
  }
  piece.height = piece.height_along(piece.normal);
}

inline std::size_t Seams::cover_of(std::size_t index) const {
  std::size_t cover = index;
  for (std::size_t i = 0; i < line_count_; ++i) {
    const Piece& line = pieces_[i];
    if (i == index || line.behind != i ||
        pieces_[index].height_along(line.normal) > line.height + flush_)
      continue;
    if (line.underfoot) return i;
    if (cover == index && !pieces_[index].underfoot) cover = i;
  }
  return cover;
}

void Seams::hide_pieces() {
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
}

}  // namespace shove::detail
