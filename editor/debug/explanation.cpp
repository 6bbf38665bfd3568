#include "debug/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "debug/leverage.hpp"
#include "debug/step_walk.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Moves nearly cancel if their sum is shorter than this part of their lengths.
constexpr float most_left = 0.25F;
/// Of a body's width: a corner this near to a neighbour may bear on it.
constexpr float bearing_gap = 0.005F;

template <typename Key>
Total& total_for(std::vector<Total>& totals, Key Total::* member, Key key) {
  const auto found = std::ranges::find(totals, key, member);
  if (found != totals.end()) return *found;
  totals.emplace_back().*member = key;
  return totals.back();
}

/// The body that is asked about, as the step left it.
struct Studied {
  const Trace& trace;
  const World& world;
  const TraceBody& traced;
  BodyDef def;

  /// Whether the push is a neighbour's doing that no load stands for.
  [[nodiscard]] bool is_direct(const TracePush& push) const {
    if (world.settings().solver == Solver::pairwise || is_immovable(def)) return true;
    return push.load == 0 && (push.stage == Stage::unbury || push.stage == Stage::ricochet ||
                              push.stage >= Stage::soft);
  }

  /// Where its link to that body is tied.
  [[nodiscard]] Vec2 anchor_towards(BodyId other) const {
    if (!world.contains(other) || !world.contains(traced.id)) return def.position;
    return def.position + rotated(world.pair_rule(traced.id, other).anchors[0], def.angle);
  }

  /// See BodyDef::pushed_by. Two that may not push each other are both stopped.
  [[nodiscard]] bool yields_to(BodyId id) const {
    const TraceBody* other = find_traced(trace, id);
    if (!other || other->activity == Activity::wall || !world.contains(id)) return true;
    const BodyDef theirs = world.body(id);
    return (def.pushed_by & theirs.layers) != 0 || (theirs.pushed_by & def.layers) == 0;
  }

  /// Where a load may act: at its point, or anywhere on a side that lies flat on the neighbour.
  [[nodiscard]] std::vector<Vec2> patch_of(const TraceLoad& load) const {
    const float tolerance = bearing_gap * shorter_side(bounding_box(def.shape, {}));
    if (world.contains(load.a)) return touching_points(def, world.body(load.a), tolerance);
    std::vector<Vec2> points;
    for (const RoundedPolygon& piece : outline(def.shape, def.pose())) {
      for (const Vec2 corner : piece.points) {
        const Vec2 nearest = corner - load.normal * piece.radius;
        if (dot(nearest - load.point, load.normal) <= tolerance) points.push_back(nearest);
      }
    }
    return points;
  }
};

void add_pushes(const Studied& body, Explanation& why) {
  const BodyId id = body.traced.id;
  for (std::size_t index = 0; index < body.trace.pushes.size(); ++index) {
    const TracePush& push = body.trace.pushes[index];
    if (!moves(push, id)) continue;
    Cause cause = push.b == id ? Cause{index, push.a, push.move_b, push.turn_b}
                               : Cause{index, push.b, push.move_a, push.turn_a};
    cause.direct = cause.other && body.is_direct(push);
    why.causes.push_back(cause);
    const auto add = [&](Total& total, bool counts) {
      total.causes.push_back(cause);
      if (!counts) return;
      total.move += cause.move;
      total.turn += cause.turn;
    };
    add(total_for(why.by_stage, &Total::stage, push.stage), true);
    if (cause.other) add(total_for(why.by_neighbour, &Total::other, cause.other), cause.direct);
  }
}

/// How far a neighbour's load may turn the body, by where on their contact it acts.
struct TurnRange {
  BodyId other;
  float turn = 0;
  float least = 0;
  float most = 0;
};

/// A trace does not say where along a flat contact its load acts. It acts where that gives the turn
/// which the body made, if the contact reaches so far.
void settle_turns(std::vector<TurnRange>& ranges, float wanted) {
  for (const TurnRange& range : ranges) wanted -= range.turn;
  const auto room = [&](const TurnRange& range) {
    return (wanted > 0 ? range.most : range.least) - range.turn;
  };
  float all_room = 0;
  for (const TurnRange& range : ranges) all_room += room(range);
  if (all_room == 0) return;
  for (TurnRange& range : ranges) range.turn += room(range) * std::min(wanted / all_room, 1.0F);
}

void add_loads(const Studied& body, Explanation& why) {
  const BodyDef& def = body.def;
  const float inverse_mass = def.hinge ? 0 : 1 / def.mass;
  const float degrees = inverse_inertia(def) * degrees_per_radian;
  std::vector<TurnRange> ranges;
  for (const TraceLoad& traced : body.trace.loads) {
    if (traced.a != body.traced.id && traced.b != body.traced.id) continue;
    const TraceLoad load = given_by(traced, traced.a == body.traced.id ? traced.b : traced.a);
    if (is_immovable(def) && is_immovable(def_or_wall(body.world, load.a))) continue;
    const Vec2 friction = turned_left(load.normal) * load.friction;
    const Vec2 impulse = load.normal * load.load + friction;
    Total& total = total_for(why.by_neighbour, &Total::other, load.a);
    total.load += load.load;
    total.impulse += impulse;
    if (!load.link && !body.yields_to(load.a)) continue;
    total.move += impulse * inverse_mass;
    total.friction_move += friction * inverse_mass;
    if (degrees == 0) continue;
    const auto turn_at = [&](Vec2 point) {
      return cross(point - pivot_of(def), impulse) * degrees;
    };
    const float turn = turn_at(load.link ? body.anchor_towards(load.a) : load.point);
    TurnRange& range = ranges.emplace_back(TurnRange{load.a, turn, turn, turn});
    for (const Vec2 point : load.link ? std::vector<Vec2>{} : body.patch_of(load)) {
      range.least = std::min(range.least, turn_at(point));
      range.most = std::max(range.most, turn_at(point));
    }
  }

  float wanted = why.turn - why.own_turn;
  for (const Total& total : why.by_neighbour) wanted -= total.turn;
  if (why.absorber != Absorber::hinge_limit) settle_turns(ranges, wanted);
  const Vec2 arm = (body.traced.moved.position + body.traced.end.position) / 2.0F - pivot_of(def);
  for (const TurnRange& range : ranges) {
    Total& total = total_for(why.by_neighbour, &Total::other, range.other);
    total.turn += range.turn;
    if (def.hinge) total.move += turned_left(arm) * (range.turn / degrees_per_radian);
  }
}

void sort_by_size(std::vector<Total>& totals, float rim, float rounding) {
  std::ranges::stable_sort(totals, std::greater{}, [&](const Total& total) {
    const float size = length(total.move) + std::abs(total.turn) / degrees_per_radian * rim;
    return std::pair(size > rounding ? size : 0, total.load);
  });
}

}  // namespace

bool Explanation::is_rounding(const Total& total) const {
  // A load that moves nothing bears on a body which does not give way.
  return length(total.move) <= rounding && std::abs(total.turn) <= turn_rounding &&
         (total.load == 0 || total.move != Vec2{0, 0});
}

float Explanation::cancelled() const {
  Vec2 sum{0, 0};
  float lengths = 0;
  for (const Total& total : by_neighbour) {
    if (is_rounding(total)) continue;
    sum += total.move;
    lengths += length(total.move);
  }
  return length(sum) < most_left * lengths ? lengths : 0;
}

const TraceBody* find_traced(const Trace& trace, BodyId body) {
  const auto found = std::ranges::find(trace.bodies, body, &TraceBody::id);
  return found != trace.bodies.end() ? &*found : nullptr;
}

std::optional<Explanation> explain(const Trace& trace, const World& world, BodyId body) {
  const TraceBody* traced = find_traced(trace, body);
  if (!traced) return std::nullopt;
  const Pose start = traced->start;
  const Studied studied{trace, world, *traced,
                        world.contains(body) ? world.body(body) : BodyDef{.mass = traced->mass}};
  Explanation why{start.position, traced->moved.position - start.position,
                  traced->end.position - start.position,
                  std::remainder(traced->moved.angle - start.angle, 360.0F),
                  std::remainder(traced->end.angle - start.angle, 360.0F)};
  const float rim = length(size_of(traced->box)) / 2;
  why.rounding = std::max(2.4e-7F * length(start.position), 1e-5F * shorter_side(traced->box));
  why.turn_rounding = why.rounding / rim * degrees_per_radian;
  if (studied.def.axis) why.absorber = Absorber::axis;
  if (std::min(traced->turn_room.x, traced->turn_room.y) <= at_limit)
    why.absorber = Absorber::hinge_limit;

  add_pushes(studied, why);
  add_loads(studied, why);
  why.unexplained.move = why.displacement - why.own_motion;
  why.unexplained.turn = why.turn - why.own_turn;
  for (const Total& total : why.by_neighbour) {
    why.unexplained.move -= total.move;
    why.unexplained.turn -= total.turn;
  }
  sort_by_size(why.by_neighbour, rim, why.rounding);
  sort_by_size(why.by_stage, rim, why.rounding);
  return why;
}

TraceLoad given_by(TraceLoad load, BodyId body) {
  if (load.a == body) return load;
  std::swap(load.a, load.b);
  load.normal = -load.normal;
  return load;
}

BodyDef def_or_wall(const World& world, BodyId id) {
  return world.contains(id) ? world.body(id) : BodyDef{.mass = infinite_mass};
}

}  // namespace shove::editor
