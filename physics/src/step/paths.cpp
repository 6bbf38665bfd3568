#include "step/paths.hpp"

#include <algorithm>

#include "broad/nearby.hpp"
#include "solver/clearance.hpp"
#include "solver/island.hpp"
#include "step/bounce.hpp"
#include "step/predict.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

double flush_of(const Body& body) { return tolerance::flush * body.width + slop_of(body, body); }

/// Far from its own origin, a small shape's box can round to nothing.
float near_way_of(const Body& body) {
  return tolerance::far_sweep *
         std::max(largest(body.local_box.max - body.local_box.min), body.width);
}

void sort_folds(Frame& frame) {
  for (std::size_t i = 0; i < frame.folds.size(); ++i) frame.folds[i].order = i;
  std::ranges::sort(frame.folds, {},
                    [](const Fold& fold) { return std::pair(fold.slot, fold.order); });
}

}  // namespace

bool Paths::holds(std::uint32_t wall, std::uint32_t slot) const {
  return state_.bodies[wall].wall &&
         std::min(state_.extras(wall).strength, state_.extras(slot).strength) == unbreakable;
}

Paths::Impact Paths::first_hit_within(std::uint32_t slot, const Leg& leg, bool walls_only) {
  const Aabb box = shifted(state_.bodies[slot].local_box, leg.from);
  const Aabb way = merged(box, shifted(box, leg.move));
  find_near_in_any_order(state_, way, near_);
  Impact first;
  for (const std::uint32_t other : near_) {
    const bool wall = state_.bodies[other].wall;
    if (other == slot || (walls_only && !(wall && state_.extras(other).strength == unbreakable)) ||
        !overlaps(way, state_.swept_boxes[other]) ||
        role_of(state_, slot, other) != PairRole::solid)
      continue;
    const DVec2 offset = leg.from - DVec2(state_.step_bodies[other].start);
    const DVec2 other_move = frame_.predicted_of(state_.awake_indices[other]);
    for_each_part_pair(state_, other, slot, [&](PartPair parts) {
      const Obstacle obstacle(state_, parts);
      const auto consider = [&](DVec2 from, DVec2 move) {
        const Cast cast = obstacle.cast(from, move);
        if (!cast.hit || dot(cast.normal, move) >= 0) return;
        // A wall that it grazes holds nothing back, but a leg ends there, for the next to pass it.
        if (wall && (walls_only || cast.fraction * length(move) <= graze_) &&
            obstacle.is_grazed(from, move, graze_))
          return;
        if (first.slot == none || std::pair(cast.fraction, state_.order_of(other)) <
                                      std::pair(first.cast.fraction, state_.order_of(first.slot)))
          first = {other, cast};
      };
      consider(offset, leg.move);
      if (other_move != DVec2(0, 0))
        consider(offset - other_move * leg.time, leg.move - other_move * leg.duration);
    });
  }
  return first;
}

/// Over longer and longer parts, so that the search costs no more than the way that it finds.
Paths::Impact Paths::first_hit(std::uint32_t slot, const Leg& leg, bool walls_only) {
  for (double part = 2 * near_way_of(state_.bodies[slot]) / length(leg.move);; part *= 2) {
    part = std::min(part, 1.0);
    Impact hit = first_hit_within(slot, {leg.from, leg.move * part, leg.time, leg.duration * part},
                                  walls_only);
    if (hit.slot != none) hit.cast.fraction *= part;
    if (hit.slot != none || !(part < 1)) return hit;
  }
}

void Paths::shorten_sweep(AwakeBody& awake) {
  const Body& body = state_.bodies[awake.slot];
  const float distance = length(awake.predicted);
  if (distance <= 2 * near_way_of(body) || body.turning) return;
  graze_ = flush_of(body);
  const Impact hit = first_hit(awake.slot, {awake.start, awake.predicted}, true);
  if (hit.slot == none) return;
  awake.middle = 0.5F * static_cast<float>(hit.cast.fraction);
  set_swept_box(
      state_, awake,
      std::max(near_way_of(body) / 2, 2 * tolerance::slack_per_move * awake.middle * distance));
}

bool Paths::find_touches(std::uint32_t slot, DVec2 place, bool at_start) {
  const Body& body = state_.bodies[slot];
  const double flush = flush_of(body) + tolerance::rounding * largest(place);
  find_near_in_any_order(
      state_, grown(shifted(body.local_box, place), 2 * static_cast<float>(flush)), near_);
  sort_bodies(state_, near_);
  touches_.clear();
  double depth = 0;
  for (const std::uint32_t wall : near_) {
    if (!state_.bodies[wall].wall || role_of(state_, slot, wall) != PairRole::solid) continue;
    const DVec2 offset = place - DVec2(state_.bodies[wall].position);
    for_each_part_pair(state_, wall, slot, [&](PartPair parts) {
      const Obstacle obstacle(state_, parts);
      const Nearest nearest = obstacle.nearest(offset);
      if (nearest.distance > flush) return;
      depth = std::max(depth, -nearest.distance);
      const Hull& hull = obstacle.hull();
      if (wall < side_count || hull.radius > 0)
        return touches_.push_back({wall, obstacle, offset, nearest.normal});
      // A sharp corner has the normals of both its faces.
      for (std::size_t face = 0; face < hull.edge_count(); ++face) {
        if (obstacle.gap_along(offset, hull.edge_normal(face)) >= nearest.distance - flush)
          touches_.push_back({wall, obstacle, offset, hull.edge_normal(face)});
      }
    });
  }
  // Not from each leg's own depth, or it would sink a little further into each tile of a row.
  if (at_start) graze_ = flush + depth;
  return depth <= tolerance::deep * body.width + flush &&
         std::ranges::all_of(touches_, [&](const Touch& touch) { return holds(touch.wall, slot); });
}

bool Paths::blocks(const Touch& touch, DVec2 way) const {
  return dot(touch.normal, way) < 0 && !touch.obstacle.is_grazed(touch.offset, way, graze_);
}

/// Along one of the walls that block its wish, as fast as no other forbids. Just past a seam a
/// hidden face can seem open, so it keeps its `heading` if it can.
Paths::Slide Paths::slide(std::uint32_t slot, DVec2 wish, DVec2 heading) const {
  const auto rank = [&](const Slide& slide) {
    return std::tuple(dot(slide.way, heading) > 0, length(slide.way),
                      -dot(slide.along->normal, wish));
  };
  Slide best{wish};
  for (const Touch& touch : touches_) {
    if (!blocks(touch, wish)) continue;
    const double pressing = -dot(touch.normal, wish);
    const double speed = cross(touch.normal, wish);
    const double friction =
        state_.bodies[slot].inverse_mass > 0 ? friction_of(state_, touch.wall, slot) : 0;
    DVec2 way = perpendicular(touch.normal) *
                std::copysign(std::max(std::abs(speed) - friction * pressing, 0.0), speed);
    if (std::ranges::any_of(
            touches_, [&](const Touch& other) { return &other != &touch && blocks(other, way); }))
      way = {0, 0};
    if (best.along == nullptr || rank({way, &touch}) > rank(best)) best = {way, &touch};
  }
  return best;
}

/// Until it has left the face that it slides on. A curve takes steps as long as a slow body's.
double Paths::duration_of(const Slide& slide, DVec2 wish) const {
  if (slide.along == nullptr || slide.along->wall < side_count) return 1;
  const auto& [wall, obstacle, offset, normal] = *slide.along;
  const Extreme face = extreme(obstacle.hull(), normal);
  const double place = cross(normal, offset);
  const double room = cross(normal, slide.way) > 0 ? face.high - place : place - face.low;
  const double radius = obstacle.hull().radius;
  return (std::max(room, 0.0) + (radius > 0 ? 0 : 2 * graze_)) / length(slide.way) +
         tolerance::fast / 2 * radius / length(wish);
}

/// A fold would take a body off its axis or past the end of its link, and knows nothing of turns.
bool Paths::can_fold(std::uint32_t slot) const {
  const Body& body = state_.bodies[slot];
  const auto is_link = [&](const auto& rule) {
    return is_linked(state_, slot, rule.first.second, rule.second);
  };
  const auto is_near_wall = [&](const CachedPair& pair) {
    return state_.bodies[pair.other].wall && !state_.bodies[pair.other].sensor &&
           overlaps(state_.swept_boxes[slot], state_.swept_boxes[pair.other]);
  };
  return rim_of(body) == 0 && (!body.turning || state_.extras(slot).friction == 0) &&
         !state_.is(slot, Options::railed) &&
         std::ranges::any_of(state_.pairs_of(slot), is_near_wall) &&
         std::ranges::none_of(state_.rules_of(slot), is_link);
}

void Paths::fold(AwakeBody& awake, PushLog* log) {
  const std::uint32_t slot = awake.slot;
  const bool bounces = state_.bodies[slot].bounces && state_.settings.bounce;
  const std::size_t before = frame_.folds.size();
  DVec2 place = awake.start;
  DVec2 wish = awake.predicted;
  DVec2 heading = wish;
  DVec2 velocity = free_motion_of(state_, slot).velocity;
  double time = 0;
  DVec2 pressing{0, 0};
  const auto note = [&](std::uint32_t wall, DVec2 normal, double since) {
    frame_.folds.push_back(
        {slot, wall, static_cast<float>(since), static_cast<float>(time), place, normal, velocity});
  };
  for (std::uint32_t legs = 0; legs < tolerance::most_legs && find_touches(slot, place, legs == 0);
       ++legs) {
    const Slide next = slide(slot, wish, heading);
    if (next.along != nullptr && bounces) {
      const auto& [wall, obstacle, offset, normal] = *next.along;
      const double restitution = restitution_of(state_, slot, wall);
      const DVec2 change = normal * (-dot(wish, normal) * restitution);
      heading = wish += change;
      velocity -= normal * (std::min(dot(velocity, normal), 0.0) * restitution);
      note(wall, normal, time);
      if (log != nullptr) log->single(Stage::ricochet, wall, slot, change * (1 - time));
      continue;
    }
    pressing = (wish - next.way) * (1 - time);
    if (length(next.way) * (1 - time) <= graze_) break;
    // One that it only grazes must be passed first, or the solver would turn the whole leg by it.
    const auto is_pressed = [&](const Touch& touch) { return dot(touch.normal, wish) < 0; };
    const auto grazed = std::ranges::find_if(touches_, is_pressed);
    const Touch* const near =
        next.along != nullptr || grazed == touches_.end() ? next.along : &*grazed;
    double duration = std::min(duration_of({next.way, near}, wish), 1 - time);
    const Impact hit = first_hit(slot, {place, next.way * duration, time, duration}, false);
    if (hit.slot == none ? duration == 1 - time : !holds(hit.slot, slot) || hit.cast.fraction == 0)
      break;
    duration *= hit.cast.fraction;
    heading = next.way;
    place += next.way * duration;
    pressing = {0, 0};
    const double since = std::exchange(time, time + duration);
    for (const Touch& touch : touches_) {
      if (&touch == near || blocks(touch, wish)) note(touch.wall, touch.normal, since);
    }
    if (hit.slot != none) note(hit.slot, hit.cast.normal, time);
    if (log != nullptr && next.along != nullptr)
      log->single(Stage::ricochet, next.along->wall, slot, (next.way - wish) * duration);
  }
  // A little is left in, so that the planes are those of a body that keeps to its wall.
  const double shown = tolerance::release * state_.bodies[slot].width + 2 * graze_;
  pressing *= 1 - shown / std::max(length(pressing), shown);
  if (!is_zero(pressing)) frame_.pressings.push_back({slot, pressing});
  if (frame_.folds.size() == before && is_zero(pressing)) return;
  frame_.steered.push_back(slot);
  awake.start = place;
  awake.predicted = wish * (1 - time) - pressing;
  const float slack = tolerance::slack_per_move * length(awake.predicted);
  awake.middle = 0.5F;
  set_swept_box(state_, awake, std::max(slack, tolerance::release * state_.bodies[slot].width));
  aim(state_, frame_, awake);
  shorten_sweep(awake);
  cache_.fit(slot);
}

void Paths::fold(std::span<std::uint32_t> fast, PushLog* log) {
  // Each keeps clear of where the earlier ones now start.
  sort_bodies(state_, fast);
  for (const std::uint32_t slot : fast) {
    if (can_fold(slot)) fold(frame_.awake[state_.awake_indices[slot]], log);
  }
  sort_folds(frame_);
  if (!frame_.folds.empty() || !frame_.pressings.empty()) std::ranges::sort(frame_.steered);
  std::ranges::sort(frame_.pressings, {}, &Pressing::slot);
  for (const auto [slot, move] : frame_.pressings) state_.moves[slot].move += move;
}

void Paths::add_pressings(KernelLoop& loop) {
  for (const auto [slot, move] : frame_.pressings) {
    state_.moves[slot].predicted = frame_.awake[state_.awake_indices[slot]].predicted += move;
    for (const Lane lane : state_.table.lanes_of(slot)) loop.run(&Kernels::check, lane.id());
  }
}

void Paths::bend(std::span<const std::uint32_t> fast) {
  bends_.clear();
  for (const std::uint32_t slot : fast) {
    const AwakeBody& awake = frame_.awake[state_.awake_indices[slot]];
    std::pair<float, float> hardest{0, 0};  // A push, and the part of the leg before it.
    for (const Lane lane : state_.table.lanes_of(slot)) {
      hardest = std::max(hardest, {lane.push(), fraction_to_plane(state_, frame_, lane)});
    }
    const auto [push, part] = hardest;
    if (push <= 0 || part <= 0 || part >= 1) continue;
    // Rounding must not put it before the last fold.
    const std::span<const Fold> path = frame_.folds_of(slot);
    const float time = (path.empty() ? 0 : path.back().time) + frame_.time_left(slot) * part;
    bends_.push_back({slot, none, time, time, awake.start + awake.predicted * part});
  }
  frame_.folds.insert(frame_.folds.end(), bends_.begin(), bends_.end());
  if (!bends_.empty()) sort_folds(frame_);
}

}  // namespace shove::detail
