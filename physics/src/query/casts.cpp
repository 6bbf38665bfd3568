#include <algorithm>
#include <limits>
#include <tuple>

#include <shove/world.hpp>

#include "query/probe.hpp"

namespace shove {
namespace detail {
namespace {

/// A long cast is looked up in legs, so that a diagonal one does not ask for the whole level, and a
/// first hit ends the search.
constexpr double max_legs = 256;

struct Crossing {
  double fraction = std::numeric_limits<double>::infinity();
  DVec2 normal{1, 0};
  DVec2 point{0, 0};  ///< Relative to the body.
};

/// False if the path misses the box, or reaches it only after the fraction `enough`.
bool may_touch(const Probe& probe, const Aabb& box, float enough) {
  const QueryCall& call = probe.call();
  const DVec2 low = DVec2(box.min) - DVec2(probe.local_box().max);
  const DVec2 high = DVec2(box.max) - DVec2(probe.local_box().min);
  const DVec2 half = (high - low) / 2.0;
  const DVec2 move = call.move;
  const DVec2 middle = low + half - DVec2(call.pose.position);
  const DVec2 size{std::abs(move.x), std::abs(move.y)};
  const double along = dot(move, middle);
  const double depth = dot(size, half);
  return std::abs(cross(move, middle)) <= size.x * half.y + size.y * half.x && along + depth >= 0 &&
         along - depth <= enough * dot(move, move);
}

/// Sooner than casting: true if a ray's line passes clear of a disk or box.
bool passes_by(const Probe& probe, const Body& body) {
  if (probe.call().shape != nullptr || body.kind > Kind::box) return false;
  const DVec2 move = probe.call().move;
  const DVec2 axis = body.rotation;
  const double reach = std::abs(cross(move, axis)) * body.half.x +
                       std::abs(dot(move, axis)) * body.half.y +
                       length(move) * (body.radius + skin_of(body));
  return std::abs(cross(move, DVec2(body.position) - DVec2(probe.call().pose.position))) > reach;
}

/// Where the cast has left every part of the body: it hops from one part's exit to the next.
Crossing exit_of(const Probe& probe, std::uint32_t slot, auto crossing_at) {
  const DVec2 move = probe.call().move;
  Crossing exit{0};
  for (bool hopped = true; hopped && exit.fraction <= 1;) {
    hopped = false;
    const DVec2 from = probe.offset_from(slot) + move * exit.fraction;
    const double start = exit.fraction;
    probe.for_each_obstacle(
        slot, [&](const Obstacle& obstacle, std::size_t part, const Hull& hull) {
          if (obstacle.nearest(from).distance > 1e-7 * length(move)) return;
          const DVec2 end = probe.offset_from(slot) + move;
          const Cast back = obstacle.cast(end, from - end);
          const double fraction =
              obstacle.nearest(end).distance < 0 ? 2 : 1 - back.fraction * (1 - start);
          if (fraction <= exit.fraction + 1e-7 && exit.fraction > 0) return;
          hopped = hopped || fraction > exit.fraction + 1e-7;
          exit = crossing_at(fraction, back.normal, part, hull);
        });
  }
  return exit.fraction <= 1 ? exit : Crossing{};
}

/// The solver's tolerances, between one part of a cast and one body. A ray's are only rounding.
struct Margins {
  Margins(const Probe& probe, std::uint32_t slot, const Hull& hull) {
    const State& state = probe.state();
    const QueryCall& call = probe.call();
    const Body& body = state.bodies[slot];
    const double own = call.shape != nullptr ? width_of(hull) : 0;
    const double width = body.inverse_mass > 0 ? std::min<double>(own, body.width) : own;
    slop = tolerance::slop * width +
           4 * tolerance::rounding *
               (largest(call.pose.position) + largest(call.move) +
                (slot < side_count ? 0 : largest(body.local_box.max - body.local_box.min)));
    flush = tolerance::flush * width + slop;
    touching = (tolerance::deep + state.step_bodies[slot].core) * width + slop;
    if (call.shape != nullptr && state.holds(call.filter.ignore))
      touching += softness_depth(state, slot, call.filter.ignore.index);
  }

  /// A move along a face is never quite parallel to it.
  [[nodiscard]] bool heads_into(DVec2 normal, DVec2 move) const {
    return -dot(normal, move) > std::min(flush, tolerance::touch * length(move));
  }

  double slop;
  double flush;
  double touching;  ///< The solver may leave that much overlap, so no more counts as inside.
};

/// The normal of a hit, unless the obstacle lies wholly behind the face of another wall, or another
/// part, that the cast is on there. Then it is that face's, so that seams do not show.
DVec2 surface_normal(const Probe& probe, std::uint32_t slot, const Obstacle& obstacle,
                     const Hull& hull, const Cast& cast, const Margins& margins) {
  const State& state = probe.state();
  const bool wall = state.bodies[slot].wall;
  if (slot < side_count || state.bodies[slot].kind == Kind::disk ||
      (!wall && part_count(state, slot) == 1))
    return cast.normal;
  const DVec2 way = DVec2(probe.call().move) * cast.fraction;
  const DVec2 there = probe.offset_from(slot) + way;
  const Extreme face = extreme(obstacle.hull(), cast.normal);
  const double place = cross(cast.normal, there);
  if (hull.count == 1 && std::min(place - face.low, face.high - place) > margins.touching)
    return cast.normal;

  std::tuple<double, double, double> best{-1, cast.normal.x, cast.normal.y};
  for (const std::uint32_t other :
       probe.candidates(grown(shifted(probe.box(), way), static_cast<float>(margins.touching)),
                        false, &Engine::inner_near)) {
    if (other != slot && !(wall && state.bodies[other].wall &&
                           state.bodies[other].sensor == state.bodies[slot].sensor))
      continue;
    const DVec2 offset = probe.offset_from(other) + way;
    for (std::size_t part = 0; part < part_count(state, other); ++part) {
      const Obstacle cover(state, other, part, hull);
      if (cover.nearest(offset).distance > margins.flush) continue;
      for (std::size_t edge = 0; edge < cover.hull().edge_count(); ++edge) {
        const DVec2 normal = cover.hull().edge_normal(edge);
        const double gap = cover.gap_along(offset, normal);
        // The face must go on past the end of the obstacle's own, or this is a corner of both.
        const Extreme own = extreme(obstacle.hull(), normal);
        const Extreme covering = extreme(cover.hull(), normal);
        const double shift = cross(normal, there - offset);
        const double further =
            std::max(covering.high + shift - own.high, own.low - covering.low - shift);
        if (gap >= -margins.touching && further > margins.flush &&
            obstacle.gap_along(there, normal) >= gap - margins.flush &&
            cross(normal, offset) >= covering.low - margins.flush &&
            cross(normal, offset) <= covering.high + margins.flush)
          best = std::max(best, {further, normal.x, normal.y});
      }
    }
  }
  return {std::get<1>(best), std::get<2>(best)};
}

Crossing crossing_of(const Probe& probe, std::uint32_t slot) {
  const QueryCall& call = probe.call();
  const DVec2 offset = probe.offset_from(slot);
  const auto crossing_at = [&](double fraction, DVec2 normal, std::size_t part, const Hull& hull) {
    const DVec2 there = offset + DVec2(call.move) * fraction;
    if (call.shape == nullptr) return Crossing{fraction, normal, there};
    if (slot >= side_count) {
      return Crossing{fraction, normal,
                      contact_point(hull_of(probe.state(), slot, part), hull, there, normal)};
    }
    const Extreme foot = extreme(hull, -normal);
    return Crossing{
        fraction, normal,
        there - normal * foot.height - perpendicular(normal) * ((foot.low + foot.high) / 2)};
  };
  Crossing first;
  bool inside = false;
  probe.for_each_obstacle(slot, [&](const Obstacle& obstacle, std::size_t part, const Hull& hull) {
    Cast cast = obstacle.cast(offset, call.move);
    if (!cast.hit && (call.shape != nullptr || !probe.state().bodies[slot].wall)) return;
    const Margins margins(probe, slot, hull);
    // Rounding leaves cracks between flush walls, which a ray must not slip through.
    for (const double sign : {1.0, -1.0}) {
      const DVec2 side = perpendicular(DVec2(call.move)) * (sign / length(DVec2(call.move)));
      if (cast.hit || slot < side_count) break;
      if (const double gap = obstacle.gap_along(offset, side); gap >= 0 && gap <= margins.slop / 2)
        cast = obstacle.cast(offset - side * (gap + margins.slop / 8), call.move);
    }
    if (!cast.hit) return;
    const double tie = margins.slop / length(DVec2(call.move));
    const double depth = cast.fraction == 0 ? std::max(-obstacle.nearest(offset).distance, 0.0) : 0;
    if (depth > margins.touching) {
      inside = true;
    } else {
      if (cast.fraction > first.fraction + tie || !margins.heads_into(cast.normal, call.move) ||
          (call.shape != nullptr && obstacle.is_grazed(offset, call.move, depth + margins.slop)))
        return;
      cast.normal = surface_normal(probe, slot, obstacle, hull, cast, margins);
      if (!margins.heads_into(cast.normal, call.move)) return;
      // Of parts that it meets at once, the one that it meets most squarely stops it.
      if (!inside && cast.fraction >= first.fraction - tie) {
        if (dot(cast.normal - first.normal, DVec2(call.move)) < 0)
          first = crossing_at(std::min(cast.fraction, first.fraction), cast.normal, part, hull);
        return;
      }
    }
    if (cast.fraction < first.fraction) first = crossing_at(cast.fraction, cast.normal, part, hull);
  });
  if (!inside || call.inside == StartInside::hit) return first;
  return call.inside == StartInside::exit ? exit_of(probe, slot, crossing_at) : Crossing{};
}

/// Calls `found` with each hit, until it returns a fraction that has passed.
template <typename Found>
void cast_in_legs(const Probe& probe, Found found) {
  const State& state = probe.state();
  const Vec2 move = probe.call().move;
  const double leg =
      state.grid.usual_height() + largest(probe.local_box().max - probe.local_box().min);
  const auto legs = static_cast<int>(std::clamp(largest(move) / leg, 1.0, max_legs));
  float enough = 2;
  Aabb last;
  for (int i = 0; i < legs; ++i) {
    const auto box_at = [&](int index) {
      return shifted(probe.box(), move * (static_cast<float>(index) / static_cast<float>(legs)));
    };
    const Aabb box = merged(box_at(i), box_at(i + 1));
    for (const std::uint32_t slot : probe.candidates(box, true)) {
      const Body& body = state.bodies[slot];
      if ((slot >= side_count && !may_touch(probe, state.swept_boxes[slot], enough)) ||
          passes_by(probe, body) || (i > 0 && overlaps(body.fat_box, last)))
        continue;
      const Crossing crossing = crossing_of(probe, slot);
      if (crossing.fraction > 1) continue;
      enough = found(Hit{state.id_of(slot), state.details[slot].user,
                         static_cast<float>(crossing.fraction),
                         DVec2(body.position) + crossing.point, crossing.normal + 0.0});
    }
    if (enough * static_cast<float>(legs) < static_cast<float>(i + 1)) return;
    last = box;
  }
}

bool comes_before(const Hit& a, const Hit& b) {
  return std::tie(a.fraction, a.body) < std::tie(b.fraction, b.body);
}

std::optional<Hit> first_hit(const World& world, const QueryCall& call) {
  std::optional<Hit> first;
  cast_in_legs(Probe(world, call), [&](const Hit& hit) {
    if (!first || comes_before(hit, *first)) first = hit;
    return first->fraction;
  });
  return first;
}

void list_hits(const World& world, const QueryCall& call, std::vector<Hit>& hits) {
  hits.clear();
  cast_in_legs(Probe(world, call), [&](const Hit& hit) {
    hits.push_back(hit);
    return 2.0F;
  });
  // Only two sides of the bounds can tie.
  std::ranges::sort(hits, [](const Hit& a, const Hit& b) {
    return std::tie(a.fraction, a.body, a.normal.y, a.normal.x) <
           std::tie(b.fraction, b.body, b.normal.y, b.normal.x);
  });
}

}  // namespace
}  // namespace detail

using Kind = detail::QueryCall::Kind;

std::optional<Hit> World::cast_ray(Vec2 from, Vec2 move, const QueryFilter& filter,
                                   StartInside inside) const {
  return detail::first_hit(*this, {Kind::cast_first, nullptr, {from}, move, 0, filter, inside});
}

std::vector<Hit> World::cast_ray_all(Vec2 from, Vec2 move, const QueryFilter& filter,
                                     StartInside inside) const {
  std::vector<Hit> found;
  cast_ray_all(from, move, found, filter, inside);
  return found;
}

void World::cast_ray_all(Vec2 from, Vec2 move, std::vector<Hit>& found, const QueryFilter& filter,
                         StartInside inside) const {
  detail::list_hits(*this, {Kind::cast_all, nullptr, {from}, move, 0, filter, inside}, found);
}

std::optional<Hit> World::cast_shape(const Shape& shape, Pose from, Vec2 move,
                                     const QueryFilter& filter, StartInside inside) const {
  return detail::first_hit(*this, {Kind::cast_first, &shape, from, move, 0, filter, inside});
}

std::vector<Hit> World::cast_shape_all(const Shape& shape, Pose from, Vec2 move,
                                       const QueryFilter& filter, StartInside inside) const {
  std::vector<Hit> found;
  cast_shape_all(shape, from, move, found, filter, inside);
  return found;
}

void World::cast_shape_all(const Shape& shape, Pose from, Vec2 move, std::vector<Hit>& found,
                           const QueryFilter& filter, StartInside inside) const {
  detail::list_hits(*this, {Kind::cast_all, &shape, from, move, 0, filter, inside}, found);
}

}  // namespace shove
