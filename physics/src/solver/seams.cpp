#include "solver/seams.hpp"

#include "solver/clearance.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace shove::detail {

std::span<const Seams::Piece> Seams::smooth(const State& state, std::span<const Lane> lanes,
                                            std::uint32_t slider, std::size_t part, Vec2 move) {
  pieces_.clear();
  bool all_parallel = true;
  flush_ = 0;
  for (const Lane lane : lanes) {
    const ConstraintKey& key = state.table[lane.id()];
    if ((key.b == slider ? key.part_b : key.part_a) != part) continue;
    const std::uint32_t slot = lane.other(slider);
    const std::uint32_t order = pieces_.size();
    pieces_.append() = {
        lane, convex_of(state, slot, key.b == slider ? key.part_a : key.part_b),
        DVec2(state.step_bodies[slot].start) - DVec2(state.step_bodies[slider].start),
        lane.towards(slider), order};
    all_parallel = all_parallel && DVec2(lane.towards(slider)) == pieces_[0].normal;
    flush_ = std::max<double>(flush_, 2 * lane.slop());
  }
  if (all_parallel) return {};
  // At a wall it is the other body's width, whichever of the two has the seams.
  const float width =
      lanes[0].has(trait::at_wall) ? state.bodies[lanes[0].b()].width : lanes[0].width();
  flush_ += tolerance::flush * width;
  // A crowd leaves its bodies in each other by up to the core.
  buried_ = (lanes[0].has(trait::at_wall) ? tolerance::deep : 2 * tolerance::core) * width;
  choose_planes(move);
  const Convex shape = convex_of(state, slider, part);
  const DVec2 middle =
      state.bodies[slider].kind == Kind::other
          ? rotate(state.details[slider].shape->pieces[part].middle, shape.rotation)
          : DVec2(0, 0);

  // Most often one piece is underfoot and hides all the others, which then need no more thought.
  Piece& floor = *std::ranges::min_element(
      std::span(pieces_).first(plane_count_), {},
      [&](const Piece& piece) { return piece.lane.bound() + dot(piece.normal, DVec2(move)); });
  turn_to_face(floor, shape, middle, move);
  const bool hides_all =
      floor.underfoot && std::ranges::all_of(pieces_, [&](const Piece& piece) {
        return &piece == &floor || piece.height_along(floor.normal) <= floor.height + flush_;
      });
  for (Piece& piece : pieces_) {
    piece.behind = static_cast<std::uint32_t>((hides_all ? &floor : &piece) - pieces_.data());
    if (!hides_all && &piece != &floor) turn_to_face(piece, shape, middle, move);
  }
  if (!hides_all) hide_pieces();
  return pieces_;
}

/// A very fast body has a great many pieces in its swept box, and trying each behind every other
/// would cost the square of that. Those that it would cross first, and the nearest, are the ones
/// that matter.
void Seams::choose_planes(DVec2 move) {
  plane_count_ = std::min(pieces_.size(), 2 * tolerance::pile_degree);
  if (pieces_.size() == plane_count_) return;
  for (Piece& piece : pieces_) {
    const Aabb box = shifted(piece.shape.bounds(), piece.origin);
    piece.height = std::max({box.min.x, box.min.y, -box.max.x, -box.max.y});
  }
  const auto by_distance = [](const Piece& piece) { return std::pair(piece.height, piece.behind); };
  const auto by_time = [&](const Piece& piece) {
    const double closing = -dot(piece.normal, move);
    return std::pair(
        closing > 0 ? piece.lane.bound() / closing : std::numeric_limits<double>::infinity(),
        by_distance(piece));
  };
  std::ranges::sort(pieces_, {}, by_time);
  std::ranges::sort(pieces_.begin() + plane_count_ / 2, pieces_.end(), {}, by_distance);
}

inline void Seams::turn_to_face(Piece& piece, const Convex& slider, DVec2 middle,
                                DVec2 move) const {
  const Convex& shape = piece.shape;
  const DVec2 seen = unrotate(middle - piece.origin, shape.rotation);
  double best_gap = -std::numeric_limits<double>::max();

  // Only a slider that is well inside may take a face that it is further behind, and so go deeper.
  const bool is_buried =
      is_bad_start(piece.lane) && piece.lane.gap() + piece.lane.softness() < -buried_;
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

inline std::uint32_t Seams::cover_of(std::uint32_t index) const {
  std::uint32_t cover = index;
  for (std::uint32_t i = 0; i < plane_count_; ++i) {
    const Piece& plane = pieces_[i];
    if (i == index || plane.behind != i ||
        pieces_[index].height_along(plane.normal) > plane.height + flush_)
      continue;
    if (plane.underfoot) return i;
    if (cover == index && !pieces_[index].underfoot) cover = i;
  }
  return cover;
}

void Seams::hide_pieces() {
  const std::uint32_t count = pieces_.size();
  // When a plane goes, those behind it find another or take back their own, and are tried again.
  bool restored = true;
  for (std::uint32_t pass = 0; pass < plane_count_ && restored; ++pass) {
    restored = false;
    for (std::uint32_t plane = 0; plane < count; ++plane) {
      if (pieces_[plane].behind != plane) continue;
      pieces_[plane].behind = cover_of(plane);
      if (plane >= plane_count_) continue;
      for (std::uint32_t i = 0; i < count && pieces_[plane].behind != plane; ++i) {
        if (pieces_[i].behind != plane) continue;
        pieces_[i].behind = cover_of(i);
        restored = restored || pieces_[i].behind == i;
      }
    }
  }
}

}  // namespace shove::detail
