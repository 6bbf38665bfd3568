#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <shove/body.hpp>
#include <shove/contact.hpp>
#include <shove/geometry.hpp>

/// @file
/// What a step did, for debuggers. Which stages run, and so the pushes, may change between
/// releases.

namespace shove {

/// How a body took part in a step.
enum class Activity {
  awake,   ///< Moving or disturbed: paired with everything in reach.
  asleep,  ///< At rest and undisturbed: only paired with bodies that are awake.
  wall,    ///< An infinite mass at rest: likewise.
};

/// One body's way through a step.
struct TraceBody {
  BodyId id;
  Activity activity = Activity::awake;
  float mass = 1;
  Pose start;  ///< Before the step.
  Pose moved;  ///< After its own motion, before any push.
  Pose end;    ///< After the step: `moved` plus its pushes.
  Aabb box;    ///< Its bounding box at `moved`.
  Aabb reach;  ///< Holds everywhere it may get in this step. The sweep runs on these.
  /// On x it is paired with the bodies after it in Trace::bodies, up to but not including this one.
  std::size_t sweep_end = 0;
  std::uint32_t island = 0;  ///< Bodies that were solved together share a number; 0 is for none.
  /// How many degrees its hinge's limits leave at `end`: clockwise, and counter-clockwise.
  Vec2 turn_room{max_magnitude, max_magnitude};
};

/// A pair that passed the sweep and the test on y, and so came to the narrow phase.
struct TracePair {
  BodyId a;  ///< May be bounds_id.
  BodyId b;
  Separation separation;  ///< At the `moved` poses.
  /// As TracePush has them, for a push of these two alone. Both are 0 unless they push each other.
  float share_a = 0;
  float share_b = 0;
};

/// A contact or a link that pressed or pulled in the step. It gave b an impulse of `load` along
/// the normal and of `friction` along the normal turned left, and a the opposite.
struct TraceLoad {
  BodyId a;  ///< May be bounds_id.
  BodyId b;
  Vec2 point{0, 0};   ///< In the world, at the `end` poses.
  Vec2 normal{1, 0};  ///< From a to b; of a link, from b to a.
  float load = 0;     ///< As Contact::load. 0 where it has no measure, as between infinite masses.
  float friction = 0;
  bool link = false;
};

/// The solver's stages. They run in this order, but those from `soft` on come first.
/// docs/collision.md explains each.
enum class Stage {
  unbury,    ///< A body whose middle starts among several walls is lifted clear; a pile scatters.
  ricochet,  ///< A fast body's path is folded at a wall: it bounces, or slides along it.
  coupled,   ///< Where bodies turn or rub: moves, turns and friction are solved together.
  push,      ///< Pair by pair, by mass. The only stage of `pairwise`.
  jam,       ///< The contacts of a group are solved together, in place of `push`.
  crowd,     ///< A group too large for that undoes part of its overlap; light bodies weigh more.
  wall,      ///< Whatever is still in a wall is moved out, alone.
  limit,     ///< A move is cut short, so that nothing is flung.
  soft,      ///< Soft bodies that overlap part a little.
  slip,      ///< A body is steered round a corner.
  carry,  ///< A body goes with the sensor that carries it, or a sensor with the body that it is on.
  axis,   ///< What leads off a body's axis is taken out of its move.
};

/// One correction, of either kind:
/// - Shared, at one contact: move_a = -mtv * share_a and move_b = mtv * share_b, plus any swing
///   about a hinge. Nearly all of `push` and `crowd` are so, and most of `jam`, where `mtv` is all
///   that the contact bore in the exact solution and can exceed the pair's own overlap.
/// - The net move of b alone in a stage. `a` is the neighbour that bore on it most, or null.
struct TracePush {
  Stage stage = Stage::push;
  int iteration = 0;  ///< From 0 within the stage.
  BodyId a;
  BodyId b;
  Vec2 normal{1, 0};  ///< From a to b.
  Vec2 mtv{0, 0};     ///< Against the normal when it takes back part of an earlier push.
  float mass_a = 1;
  float mass_b = 1;
  float share_a = 0;  ///< 0 to 1.
  float share_b = 1;
  Vec2 move_a{0, 0};
  Vec2 move_b{0, 0};
  float turn_a = 0;  ///< Degrees. Where a body turns, the shares add up to less than 1.
  float turn_b = 0;
  bool shared = false;  ///< Which of the two kinds it is.
  /// Not 0 for a part of a TraceLoad. The loads of a step act at once and largely cancel, so only
  /// the sum of their moves is one that a body makes. Negative where it takes some back.
  float load = 0;
  bool carried = false;  ///< The load is the one that the last step left, as a first guess.
};

/// What the solver did in one step. Reuse one to keep its memory.
struct Trace {
  std::vector<TraceBody> bodies;  ///< In sweep order: by the left end of `reach`, then by id.
  std::uint64_t x_overlaps = 0;   ///< The number of pairs whose intervals overlap.
  std::vector<TracePair> pairs;   ///< In sweep order.
  std::vector<TracePush> pushes;  ///< By stage, then iteration, then the order applied.
  std::vector<Event> events;      ///< As World::events.
  std::vector<TraceLoad> loads;
};

/// Counts of the last step, and the milliseconds that each phase took. Always kept.
struct StepStats {
  std::size_t awake_bodies = 0;
  std::size_t tested_pairs = 0;  ///< Constraints, or for `pairwise` the pairs that it measured.
  std::size_t contacts = 0;
  float deepest_overlap = 0;  ///< Left among the tested pairs, those of infinite masses aside.
  float move_ms = 0;
  float sweep_ms = 0;
  float test_ms = 0;
  float push_ms = 0;
  float events_ms = 0;
};

}  // namespace shove
