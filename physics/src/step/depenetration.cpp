#include "step/depenetration.hpp"

#include <algorithm>
#include <limits>

#include "broad/nearby.hpp"
#include "narrow/body_geometry.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

constexpr double no_way = std::numeric_limits<double>::infinity();

class WaysOut {
 public:
  WaysOut(const State& state, const AwakeBody& awake, Nearby& near)
      : state_(state),
        slot_(awake.slot),
        body_(state.bodies[slot_]),
        start_(awake.start),
        near_(near) {}

  /// The wall part that holds the body's middle; its `a` is `none` if there is no such part.
  PartPair enclosing_part() {
    const DVec2 middle = middle_of(hull_of(state_, slot_, 0));
    PartPair found{none};
    for_each_wall_part({0, 0}, [&](PartPair parts, DVec2 offset) {
      if (found.a != none || parts.a < side_count) return;
      if (nearest(hull_of(state_, parts.a, parts.part_a), offset + middle).distance <= 0) {
        found = parts;
      }
    });
    return found;
  }

  /// How far along `direction` the body is first clear of every wall, if that is under `limit`.
  double way_out(DVec2 direction, double limit) {
    double distance = 0;
    for (std::uint32_t hop = 0; hop < tolerance::most_legs && distance < limit; ++hop) {
      double further = 0;
      for_each_wall_part(direction * distance, [&](PartPair parts, DVec2 offset) {
        const Obstacle obstacle(state_, parts);
        const double flush =
            tolerance::flush * body_.width + slop_of(state_.bodies[parts.a], body_);
        if (obstacle.nearest(offset).distance >= -flush) return;
        if (parts.a < side_count) {
          further = no_way;
          return;
        }
        // Where a path leaves a convex shape is where the same path, walked backwards, enters it.
        const double beyond = flush - obstacle.gap_along(offset, direction);
        const Cast back = obstacle.cast(offset + direction * beyond, -direction * beyond);
        further = std::max(further, beyond * (1 - back.fraction));
      });
      if (further == 0) return distance;
      distance += further;
    }
    return no_way;
  }

  /// Whether that lift takes it into a wall that it starts clear of.
  bool crosses_clear_wall(DVec2 lift) {
    const double margin = tolerance::deep * body_.width;
    bool crosses = false;
    const auto test = [&](PartPair parts, DVec2 offset) {
      const Obstacle obstacle(state_, parts);
      const Cast cast = obstacle.cast(offset, lift);
      const bool grazes = obstacle.is_grazed(offset, lift, margin) ||
                          std::max(obstacle.gap_along(offset + lift, cast.normal),
                                   obstacle.gap_along(offset, lift / length(lift))) > -margin;
      crosses = crosses || (cast.hit && !grazes && obstacle.nearest(offset).distance > -margin);
    };
    for_each_wall_part({0, 0}, test, lift);
    return crosses;
  }

 private:
  template <typename Visit>
  void for_each_wall_part(DVec2 shift, Visit visit, Vec2 path = {0, 0}) {
    const Aabb box = shifted(body_.local_box, start_ + Vec2(shift));
    find_near(state_, merged(box, shifted(box, path)), near_);
    for (const std::uint32_t wall : near_) {
      if (!state_.bodies[wall].wall || role_of(state_, wall, slot_) != PairRole::solid) continue;
      const DVec2 offset = DVec2(start_) + shift - DVec2(state_.bodies[wall].position);
      for_each_part_pair(state_, wall, slot_, [&](PartPair parts) { visit(parts, offset); });
    }
  }

  const State& state_;
  std::uint32_t slot_;
  const Body& body_;
  Vec2 start_;
  Nearby& near_;
};

}  // namespace

bool depenetrate(const State& state, AwakeBody& awake, Nearby& near, PushLog* log) {
  if (state.extras(awake.slot).hinge || state.is(awake.slot, Options::railed)) return false;
  WaysOut ways(state, awake, near);
  const PartPair wall_part = ways.enclosing_part();
  if (wall_part.a == none) return false;
  const Nearest mtv = Obstacle(state, wall_part)
                          .nearest(DVec2(awake.start) - DVec2(state.bodies[wall_part.a].position));
  bool best_crosses = true;
  double shortest = no_way;
  DVec2 best = mtv.normal;
  const auto consider = [&](DVec2 direction) {
    const double distance = ways.way_out(direction, best_crosses ? no_way : shortest);
    if (distance == no_way || distance == 0) return;
    const bool crosses = ways.crosses_clear_wall(direction * distance);
    if (std::pair(crosses, distance) >= std::pair(best_crosses, shortest)) return;
    best_crosses = crosses;
    shortest = distance;
    best = direction;
  };
  consider(mtv.normal);
  // The solver finds the wall's own MTV by itself.
  if (!best_crosses &&
      shortest <= -mtv.distance + tolerance::flush * state.bodies[awake.slot].width)
    return false;
  const Convex wall = convex_of(state, wall_part.a, wall_part.part_a);
  for (std::size_t face = 0; face < wall.edge_count(); ++face) consider(wall.normal(face));
  for (const DVec2 turn : {DVec2(0, 1), DVec2(-1, 0), DVec2(0, -1)})
    consider(rotate(mtv.normal, turn));
  if (shortest == no_way) return false;
  const Vec2 lift = best * std::min<double>(shortest, state.parting_limit(wall_part.a, awake.slot));
  awake.start += lift;

  if (log != nullptr) log->single(Stage::unbury, wall_part.a, awake.slot, lift);
  return true;
}

}  // namespace shove::detail
