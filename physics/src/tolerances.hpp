#pragma once

#include <cstddef>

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
/// No push moves a body further than these multiples of the longest own move and of the deepest
/// overlap in its island. More, and thin wedges fling bodies; less, and they stall the pusher.
inline constexpr float launch_per_move = 8;
inline constexpr float launch_per_depth = 2;

/// A reach of more than this many widths grows only step by step, as the solver finds that it must.
/// More, and one very fast body pairs with much of the level; less, and rounds run out.
inline constexpr float far_reach = 8;
inline constexpr float reach_growth = 2;
/// A body is very fast if it covers more than this many widths in a step. In a crowd, it goes no
/// further than that past its first hit.
inline constexpr float very_fast = 2 * far_reach;
/// The most slack that bodies get wholesale: in a crowd, or when woken beside another. More, and
/// one very fast body makes thousands pair with each other; less, and fast pushers sink into
/// crowds.
inline constexpr float wholesale_slack = 4;

/// The most pushing rows that are solved exactly; the cost grows with the cube. Fifty convex bodies
/// have fewer. A small island may have more, for its compounds and the tiles it leans on.
inline constexpr std::size_t max_jam_rows = 192;
inline constexpr std::size_t small_jam_bodies = 64;
inline constexpr std::size_t max_small_jam_rows = 512;
/// With a very fast body in it, an island this large is tried exactly, however it looks.
inline constexpr std::size_t far_jam_bodies = 512;
/// Counted from 0. After each earlier round, a step may wake bodies or widen their reach, and solve
/// their island again.
inline constexpr int last_round = 11;
/// A crush ends after this many steps unpinned. Fewer, and a shifting heap repeats its events.
inline constexpr unsigned crush_episode_steps = 6;

}  // namespace shove::detail::tolerance
