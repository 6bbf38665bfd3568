#pragma once

#include <cstddef>
#include <cstdint>

// The solver's 50 tuned constants, and those that follow from them. Lengths are fractions of a
// body's width, so that metres and pixels behave alike. Changing any of them changes results, and
// so what recordings replay.
namespace shove::detail::tolerance {

// Gaps and overlaps.

/// Overlap that is left alone. Less, and rounding keeps resting bodies awake.
inline constexpr float slop = 1e-4F;
/// A push of less than this many slops counts as none.
inline constexpr float at_rest = 0.1F;
/// An overlap of more than this many slops keeps its bodies awake.
inline constexpr float restless = 4;
/// The rounding of a coordinate, as a fraction of it. Less, and bodies far from the origin jitter.
inline constexpr float rounding = 1.2e-7F;
/// A contact begins within this gap. More, and near misses count as touches.
inline constexpr float touch = 10 * slop;
/// A contact ends past this gap. Less, and a steady push flickers between begin and end.
inline constexpr float release = 0.02F;
/// The most error that passes may leave outside a crowd. Less sends more islands to the direct
/// solver.
inline constexpr float accepted = 2e-3F;
/// Nor may it exceed this part of the bodies' moves, so that what stands still is exact.
inline constexpr float accepted_per_move = 0.1F;
/// Walls that differ by less are flush. More, and bodies climb real steps.
inline constexpr float flush = accepted;
/// The overlap that a turn may cause before the island is solved again.
inline constexpr float turn_error = accepted / 2;
/// The overlap past which moves are cut short, outside a crowd and at walls.
inline constexpr float sink = 2 * accepted;
/// A deeper overlap is a bad start, and yields to contacts that are still clean.
inline constexpr float deep = 2.25F * sink;
/// The overlap past which a body counts as inside a one-way body.
inline constexpr float inside_one_way = release;

// Moves.

/// A pair whose relative move exceeds this fraction of its two widths is cast along its path. More,
/// and corners are cut; near 0.33, a triangle can come out on the far side of a wall.
inline constexpr float fast = 0.125F;
/// A fast body's path is folded at walls for at most this many legs, and the solver takes the rest.
/// A buried body is lifted through at most as many walls.
inline constexpr std::uint32_t most_legs = 256;
/// A swept box has room for this much more than the predicted move.
inline constexpr float slack_per_move = 0.25F;
/// It holds this many times a last move that was pushed, and grows by as much when a body outruns
/// it. A constraint retires at this many times the gap that admits it.
inline constexpr float headroom = 1.5F;
/// A swept box of more than this many widths only doubles at a time. More, and one very fast body
/// pairs with much of the level.
inline constexpr float far_sweep = 8;
/// In a crowd, no body goes more than this many widths past its first hit, or is pushed further.
/// More, and one very fast body makes thousands pair with each other.
inline constexpr float crowd_stride = far_sweep / 2;
/// No push moves a body further than this many times the longest predicted move in its island.
/// More, and thin wedges fling bodies; less, and they stall the pusher.
inline constexpr float launch = 8;
/// The same where more bodies than this are thrown, and for a core or the depth of a bad start.
inline constexpr float heap_launch = 2;
/// Near other bodies, the degrees that a body may turn in a step: by pushes, and in all. More, and
/// the first order is too far off.
inline constexpr float pushed_turn = 12;
inline constexpr float most_turn = 45;
/// Radians. A smaller turn is rounding, and would keep a body awake.
inline constexpr float least_turn = 1e-6F;
/// A loaded body's least inertia, in loads times its size. Less, and jams flip to and fro; more,
/// and single pushes turn a body less than its mass says.
inline constexpr float turn_damping = 3;
/// A body that flips gains this many levels of relaxation, which halves its move. It loses one in a
/// step. More, and it is slow to get going again.
inline constexpr float levels_per_flip = 4;
inline constexpr float most_relaxation = 11 * levels_per_flip;

// Characters.

/// A body steers at a direction in which it has at least this part of its speed.
inline constexpr double least_steering = 0.2;
/// It slips only into an opening that is this many widths deep.
inline constexpr double least_opening = 0.25;
/// Carrying fades over this many of its moves, for a body that walks against it at an edge.
inline constexpr double fading_steps = 1.5;

// The direct solver.

// Its compliances, as fractions of the heaviest body's inverse mass. With the mass ratio they span
// 1e12, which leaves doubles four digits.
inline constexpr double firm = 1e-6;
inline constexpr double yielding = 3e-3;
inline constexpr double most_mass_ratio = 1 / firm;
/// While drivers are being stopped, they weigh this many of any other body.
inline constexpr double driver_mass = 1e5;
/// How often an island is solved again for friction, turns and links, for drivers, for guarded
/// bodies or for other planes; a move is cut twice as often before it stops.
inline constexpr int refinements = 4;
/// Friction's bounds are left alone once they would change by less than this fraction.
inline constexpr double friction_accuracy = 0.02;
/// An island is a crowd if it has more constraints that push than this, or more bodies.
inline constexpr std::uint32_t most_exact_pushes = 320;
/// Or if they close more loops than this, or a third as many among more than `small_crowd` bodies.
/// The direct solver's cost grows with their cube.
inline constexpr std::uint32_t most_exact_loops = 48;
/// Or if it takes more multiplications than this.
inline constexpr std::int64_t exact_work = 4'000'000;
/// How often an island may be solved again because a body outran its swept box.
inline constexpr int growth_rounds = 3 * refinements - 1;

// Crowds. Each of these trades overlap against shake or flow: measure all the crowd workloads, at
// several sizes, after a change.

/// Passes for each of Settings::iterations.
inline constexpr float passes_per_iteration = 1.5F;
/// The warm starts. More, and crowds ripple; less, and they sink.
inline constexpr float warm_push = 0.99F;
inline constexpr float warm_correction = 0.7F;
/// Each push overshoots by this factor, which carries loads further in a pass.
inline constexpr float overshoot = 1.3F;
/// The fraction of its overlap that a correction undoes in a step. More, and crowds shake.
inline constexpr float undone_overlap = 0.23F;
/// A body weighs at least this many times its load over its width. More, and crowds are firmer but
/// flow more slowly.
inline constexpr float added_mass = 2.5F;
/// The fraction of its last move that the added mass goes on with. The rest is a drag, which calms.
inline constexpr float carried_move = 0.8F;
/// In corrections, bodies weigh as much as the heaviest kind that is at least one in this many.
inline constexpr std::uint32_t common_one_in = 40;
/// A driver outweighs the free crowds by this much, so that only a jam stops it.
inline constexpr float driver_margin = 20;
/// The hard core: how far two bodies may overlap, and soft ones beyond their softness.
inline constexpr float core = 0.115F;
inline constexpr float soft_core = 0.04F;
/// The part of its length by which a crowd may stretch a link.
inline constexpr float link_stretch = 0.018F;
/// Crowds of up to this many bodies have the thin core.
inline constexpr std::uint32_t small_crowd = 50;
inline constexpr float thin_core = 2 * sink;
/// How often, for each of its bodies, a crowd's cores are pushed apart before bodies move as
/// one.
inline constexpr std::uint32_t core_pushes = 2 * refinements;
/// The steps between two counts of the crowds.
inline constexpr std::uint32_t census_steps = 16;

/// A body stands in a pile if this many others are within a width of it: six times as many as fit.
inline constexpr std::uint32_t pile_size = 24;
/// A pile's bodies scatter by up to this much in a step, and the same way for this many steps.
/// Faster, and each pairs with many as the pile thins out.
inline constexpr float scatter = 2 * fast;
inline constexpr std::uint32_t scatter_steps = 4 * census_steps;
/// A body takes no more bad starts once it has this many constraints. The rest of a pile waits.
inline constexpr std::uint32_t pile_degree = pile_size * 4 / 3;
/// A soft body in a crowd gives up this part of what it was last denied. More, and soft crowds
/// ripple; less, and they sink.
inline constexpr float eased_off = 0.95F;
/// Soft bodies of up to this many times the mass of the idle ones in their way do not ease off.
inline constexpr float pushers_per_idle = 2;

// Crushes.

/// A pusher is stalled along a normal when it keeps less than this of its move that way.
inline constexpr float stalled = 0.25F;
/// A contact only brushes if it takes less than this of a pusher's move, load or direction.
inline constexpr float brushing = 0.02F;
/// A crush ends after this many steps unpinned. Fewer, and a shifting heap repeats its events.
inline constexpr unsigned crush_episode_steps = 6;
/// In a crowd, where each search covers thousands, they are looked for once in this many steps.
inline constexpr unsigned crowd_crush_steps = crush_episode_steps / 2;

}  // namespace shove::detail::tolerance
