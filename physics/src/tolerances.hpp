#pragma once

#include <cstddef>
#include <cstdint>

// Lengths are fractions of a body's width, so that metres and pixels behave alike. Changing any of
// these changes simulation results, and so what recordings replay.

namespace shove::detail::tolerance {

/// Overlap that is left alone. Less, and rounding keeps resting bodies awake.
inline constexpr float slop = 1e-4F;
/// A push of less than this many slops counts as none.
inline constexpr float at_rest = 0.1F;
/// An overlap of more than this many slops keeps its bodies awake.
inline constexpr float restless = 4;
/// A contact reports its MTV if the cosine between that and its push is at least this.
inline constexpr float same_way = 0.9F;
/// The rounding of a coordinate, as a fraction of it. Less, and bodies far from the origin jitter.
inline constexpr float rounding = 1.2e-7F;
/// A contact begins within this gap. More, and near misses count as touches.
inline constexpr float touch = 1e-3F;
/// A contact ends past this gap. Less, and a steady push flickers between begin and end.
inline constexpr float release = 0.02F;
/// Walls that differ by less are flush. More, and bodies climb real steps.
inline constexpr float flush = 2e-3F;
/// A deeper overlap is a bad start, and yields to contacts that are still clean.
inline constexpr float deep = 5e-3F;
/// A pair whose relative move exceeds this fraction of its two widths is cast along its path. More,
/// and corners are cut; near 0.33, a triangle can come out on the far side of a wall.
inline constexpr float fast = 0.125F;
/// No push moves a body further than these multiples of the longest predicted move and of the
/// deepest overlap in its island. More, and thin wedges fling bodies; less, and they stall the
/// pusher.
inline constexpr float launch_per_move = 8;
inline constexpr float launch_per_depth = 2;
/// Where more bodies than `launched_in_full` go beyond this multiple, they share what those few
/// may.
inline constexpr float heap_launch_per_move = 2;
inline constexpr float launched_in_full = 2;

/// A swept box of more than this many widths grows only step by step, as the solver finds that it
/// must. More, and one very fast body pairs with much of the level; less, and rounds run out.
inline constexpr float far_sweep = 8;
inline constexpr float sweep_growth = 2;
/// A body is very fast if it covers more than this many widths in a step. In a crowd, it goes no
/// further than that past its first hit.
inline constexpr float very_fast = 2 * far_sweep;
/// The most slack that bodies get wholesale: in a crowd, or when woken beside another. More, and
/// one very fast body makes thousands pair with each other; less, and fast pushers sink into
/// crowds.
inline constexpr float wholesale_slack = 4;

/// Near other bodies, the degrees that a body may turn in a step: by pushes, and in all. More, and
/// the first order is too far off.
inline constexpr float pushed_turn = 12;
inline constexpr float most_turn = 45;
/// Radians. A smaller turn is rounding, and would keep a body awake.
inline constexpr double least_turn = 1e-6;
/// The overlap that a turn may cause before the island is solved again. Less costs time.
inline constexpr float turn_error = 1e-3F;
/// A loaded body's least inertia, in loads times its size. Less, and jams flip to and fro; more,
/// and single pushes turn a body less than its mass says.
inline constexpr double turn_damping = 3;
/// A body that flips is slowed to no less than a 1024th. More, and it is slow to get going again.
inline constexpr std::uint32_t most_relaxation = 44;
/// The overlap past which projection cuts moves short. It must stay under `deep`.
inline constexpr float sink = 4e-3F;

// The direct solver's compliances, as fractions of the heaviest body's inverse mass. With the mass
// ratio they span 1e12, which leaves doubles four digits.
inline constexpr double firm = 1e-6;
inline constexpr double yielding = 3e-3;
inline constexpr double most_mass_ratio = 1e6;
/// While drivers are being stopped, they weigh this many of any other body.
inline constexpr double driver_mass = 1e5;

/// An island with no more bodies than this, or no more constraints that are likely to push, goes to
/// the direct solver. Its cost grows with the cube.
inline constexpr std::size_t small_island_bodies = 64;
inline constexpr std::size_t most_exact_pushes = 192;
/// The multiplications that the direct solver may spend before the iterative one takes over. More,
/// and hard jams take longer; less, and more of them overlap for a step.
inline constexpr std::int64_t small_island_work = 8'000'000;
inline constexpr std::int64_t work_per_constraint = 16'000;
/// An island is not solved again once its rounds have cost about this much.
inline constexpr std::int64_t round_work = 4'000'000;

// The iterative solver. Each of these trades overlap against shake or flow: measure all the crowd
// workloads, at several sizes, after a change.

/// Passes for each of Settings::iterations, and where the crowd has a driver or a giant in it.
inline constexpr float passes_per_iteration = 1.5F;
inline constexpr float passes_with_giant = 4;
/// The warm starts. More, and crowds ripple; less, and they sink.
inline constexpr float warm_push = 0.99F;
inline constexpr float warm_correction = 0.7F;
/// Each push overshoots by this factor, which carries loads further in a pass.
inline constexpr float push_relaxation = 1.3F;
/// The fraction of its overlap that a correction undoes in a step. More, and crowds shake.
inline constexpr float undone_overlap = 0.23F;
/// Where no body drives at all, there is nothing to shake.
inline constexpr float undone_idle_overlap = 0.5F;
/// A body weighs at least this many times its load over its width. More, and crowds are firmer but
/// flow more slowly.
inline constexpr float added_mass = 2.5F;
/// The fraction of its last move that the added mass goes on with. The rest is a drag, which calms.
inline constexpr float carried_move = 0.85F;
/// With a giant in the crowd, which that drag would slow.
inline constexpr float carried_with_giant = 0.95F;
/// Near a giant, a body counts as having this much of the load of any within that many slops.
inline constexpr float spread_load = 0.7F;
inline constexpr float spread_gap = 500;
/// A driver outweighs a free crowd by this much. More, and it packs a jam too tightly to stop in
/// time.
inline constexpr double driver_margin = 20;
/// The part of its move that it may seem to lose, and still make all of it.
inline constexpr double driver_allowance = 0.2;
/// A warm start is dropped if it gives this many times the energy that the swept boxes have room
/// for.
inline constexpr float flinging = 16;
/// Or if it moves a crowd this many times as far as its longest predicted move. More, and a crowd
/// of extreme masses boils; less, and crowds forget real loads and sink.
inline constexpr float flinging_per_move = 2;
/// A driver counts in that once it is thrown this many times as far. More, and the passes cannot
/// bring it back; less, and a ram forgets the jam that had stopped it.
inline constexpr float flinging_driver = 100;

/// The fraction of their overlap by which soft bodies part in a step. More, and they shake.
inline constexpr float soft_parting = 0.2F;
/// A soft body eases off wholly for a neighbour that takes this share of their parting, or more.
/// More, and mixed crowds build up pressure; less, and the heavy no longer wade through the light.
inline constexpr float easing_share = 0.01F;
/// The overlap past which a body counts as inside a one-way body. It must stay above what walls
/// allow.
inline constexpr float inside_one_way = 0.02F;

/// Counted from 0. After each earlier round, a step may wake bodies or widen their swept boxes, and
/// solve their island again.
inline constexpr int last_round = 11;
/// A crush ends after this many steps unpinned. Fewer, and a shifting heap repeats its events.
inline constexpr unsigned crush_episode_steps = 6;

}  // namespace shove::detail::tolerance
