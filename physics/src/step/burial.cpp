#include "step/burial.hpp"

#include <algorithm>
#include <limits>

#include "broad/nearby.hpp"
#include "narrow/body_geometry.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

constexpr int max_hops = 64;
constexpr double no_way = std::numeric_limits<double>::infinity();

class Digger {
 public:
  Digger(const State& state, std::uint32_t slot, Nearby& near)
      : state_(state), slot_(slot), body_(state.bodies[slot]), near_(near) {}

  /// The wall part that holds the body's middle; its `a` is `none` if there is no such part.
  PartPair grave() {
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
    for (int hop = 0; hop < max_hops && distance < limit; ++hop) {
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

 private:
  template <typename Visit>
  void for_each_wall_part(DVec2 shift, Visit visit) {
    find_near(state_, shifted(body_.box(), shift), near_);
    for (const std::uint32_t wall : near_) {
      if (!state_.bodies[wall].wall || role_of(state_, wall, slot_) != Role::solid) continue;
      const DVec2 offset = DVec2(body_.position) + shift - DVec2(state_.bodies[wall].position);
      for_each_part_pair(state_, wall, slot_, [&](PartPair parts) { visit(parts, offset); });
    }
  }

  const State& state_;
  std::uint32_t slot_;
  const Body& body_;
  Nearby& near_;
};

}  // namespace

void unbury(State& state, std::uint32_t slot, Nearby& near, PushLog* log) {
  if (state.extras(slot).hinge) return;
  Digger digger(state, slot, near);
  const PartPair grave = digger.grave();
  if (grave.a == none) return;
  Body& body = state.bodies[slot];
  const Nearest mtv =
      Obstacle(state, grave).nearest(DVec2(body.position) - DVec2(state.bodies[grave.a].position));
  double shortest = digger.way_out(mtv.normal, no_way);
  if (shortest <= -mtv.distance + tolerance::flush * body.width) return;

  DVec2 best = mtv.normal;
  const auto consider = [&](DVec2 direction) {
    const double distance = digger.way_out(direction, shortest);
    if (distance >= shortest) return;
    shortest = distance;
    best = direction;
  };
  const Hull wall = hull_of(state, grave.a, grave.part_a);
  for (std::size_t face = 0; face < wall.edge_count(); ++face) consider(wall.edge_normal(face));
  for (const DVec2 turn : {DVec2(0, 1), DVec2(-1, 0), DVec2(0, -1)})
    consider(rotate(mtv.normal, turn));
  if (shortest == no_way) return;
  const Vec2 lift = best * shortest;
  body.position += lift;
  if (log != nullptr) log->single(Stage::unbury, grave.a, slot, lift);
}

}  // namespace shove::detail
