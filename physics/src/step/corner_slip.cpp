#include <algorithm>
#include <optional>

#include "narrow/body_geometry.hpp"
#include "step/roles.hpp"
#include "step/steering.hpp"

namespace shove::detail {
namespace {

/// The walls round one body. Places are relative to where it stands.
class WallsAround {
 public:
  struct Stop {
    std::uint32_t wall = none;
    Cast cast;
    bool rounded = false;
  };

  WallsAround(const State& state, std::uint32_t slot, float reach, Nearby& near)
      : state_(state), slot_(slot), near_(near) {
    const Aabb box = grown(state.bodies[slot].box(), reach + state.bodies[slot].width);
    find_near(state, box, near);
    const auto others = std::ranges::remove_if(near, [&](std::uint32_t wall) {
      return !state.bodies[wall].wall || !overlaps(box, state.swept_boxes[wall]) ||
             role_of(state, wall, slot) != PairRole::solid;
    });
    near.resize(near.size() - others.size());
  }

  /// The first wall that it steers at.
  [[nodiscard]] Stop first_stop(DVec2 move) const {
    Stop first;
    for_each_part([&](std::uint32_t wall, const Obstacle& obstacle, DVec2 offset, double slop) {
      if (wall < side_count || obstacle.is_grazed(offset, move, slop)) return;
      const Cast cast = obstacle.cast(offset, move);
      if (cast.hit && -dot(cast.normal, move) > tolerance::least_steering * length(move) &&
          (first.wall == none || cast.fraction < first.cast.fraction))
        first = {wall, cast, obstacle.hull().radius > 0};
    });
    return first;
  }

  /// How far it must go `aside` from `place` to be free to go `ahead`; none past `limit`.
  [[nodiscard]] std::optional<double> way_round(DVec2 place, DVec2 ahead, DVec2 aside,
                                                double limit) const {
    const DVec2 probe = place + ahead * (tolerance::least_opening * state_.bodies[slot_].width);
    double distance = 0;
    for (int i = 0; i < 2 * tolerance::refinements && distance <= limit; ++i) {
      double further = 0;
      for_each_part([&](std::uint32_t wall, const Obstacle& obstacle, DVec2 offset, double slop) {
        const DVec2 there = offset + probe + aside * distance;
        if (obstacle.nearest(there).distance >= -slop) return;
        further = std::max(
            further, wall < side_count ? 2 * limit + slop : -obstacle.gap_along(there, aside));
      });
      if (further == 0) return distance;
      distance += further;
    }
    return std::nullopt;
  }

 private:
  void for_each_part(auto visit) const {
    const Body& body = state_.bodies[slot_];
    for (const std::uint32_t wall : near_) {
      const DVec2 offset = DVec2(body.position) - DVec2(state_.bodies[wall].position);
      for_each_part_pair(state_, wall, slot_, [&](PartPair parts) {
        visit(wall, Obstacle(state_, parts), offset, slop_of(state_.bodies[wall], body));
      });
    }
  }

  const State& state_;
  std::uint32_t slot_;
  const Nearby& near_;
};

struct Sidestep {
  DVec2 direction{0, 0};
  double distance = 0;
};

/// The shorter way round, but never against the steering. `rest` is the move that is left at
/// `place`.
std::optional<Sidestep> sidestep(const WallsAround& walls, DVec2 place, DVec2 rest, DVec2 ahead,
                                 double slip) {
  std::optional<Sidestep> best;
  for (const DVec2 aside : {perpendicular(ahead), -perpendicular(ahead)}) {
    const double steering = dot(rest, aside);
    if (steering < -tolerance::least_steering * length(rest)) continue;
    // It must not slide past an opening within one step.
    const auto distance =
        walls.way_round(place, ahead, aside, std::max(slip * (1 + tolerance::touch), steering));
    if (distance && (!best || *distance < best->distance)) best = {aside, *distance};
  }
  return best;
}

}  // namespace

void Steering::slip(std::uint32_t slot) {
  const DVec2 move = frame_.awake[state_.awake_indices[slot]].predicted;
  if (move == DVec2(0, 0)) return;
  const float most = state_.extras(slot).corner_slip;
  const WallsAround walls(state_, slot, most + 2 * static_cast<float>(length(move)), near_);
  const WallsAround::Stop stop = walls.first_stop(move);
  if (stop.wall == none || stop.cast.fraction >= 1) return;
  const DVec2 place = move * stop.cast.fraction;
  const DVec2 rest = move - place;
  DVec2 ahead = -stop.cast.normal;
  DVec2 tangent = perpendicular(ahead);
  DVec2 instead = rest;
  if (const auto way = sidestep(walls, place, rest, ahead, most); way && way->distance > 0) {
    instead = way->direction * std::min(way->distance, length(rest));
  } else if (way) {
    // Corner to corner, both ways may be open. It turns into the one that it was not going.
    if (dot(tangent, rest) < 0) tangent = -tangent;
    const DVec2 last = state_.bodies[slot].last_move;
    if (dot(tangent, rest) > tolerance::least_steering * length(rest) &&
        dot(tangent, last) < dot(ahead, last) && walls.way_round(place, tangent, ahead, 0))
      ahead = tangent;
    instead = ahead * dot(ahead, rest);
  } else if (stop.rounded) {
    // A curve has no face to go by, so its overlap is measured across the path.
    if (const auto round = sidestep(walls, place, rest, rest / length(rest), most);
        round && round->distance > 0)
      instead = tangent * std::copysign(length(rest), dot(tangent, round->direction));
  }
  add(Stage::slip, slot, {stop.wall, instead - rest});
}

}  // namespace shove::detail
