#pragma once

#include <cstddef>
#include <cstdint>

namespace shove::test {

/// Each count is of breaches of an invariant in docs/collision.md.
struct SoakResult {
  int escapes = 0;  ///< From the room, or to the far side of a moving wall.
  /// The deepest at the end of any step, as a fraction of the body's width.
  float wall_overlap = 0;
  float body_overlap = 0;  ///< Likewise between two bodies, of the narrower.
  int changed_velocities = 0;
  int hindered_free_bodies = 0;
  int derailed_bodies = 0;  ///< Off their axis, or their seat on another body.
  /// Steps in which a twin differed that has no sensors or vectors, but threads and a trace.
  int twin_differences = 0;
  /// Under steady input, the most bodies whose moves reversed in each of 20 steps running.
  int flipping_bodies = 0;
  /// Under steady input, the highest mean speed in any step, as a multiple of the speed asked for.
  float steady_speed = 0;
  double slowest_step_ms = 0;  ///< For the record; no test depends on it.
};

/// Drives up to `bodies` random bodies about one random closed room. Odd seeds have furniture
/// that turns, rubs, swings and is linked. `characters` adds the fields from `pushed_by` on.
[[nodiscard]] SoakResult soak_room(std::uint64_t seed, int steps, std::size_t bodies,
                                   bool characters);

/// Sends one body with random features into a corner of a closed room, in one fast step.
[[nodiscard]] SoakResult shoot_into_corner(std::uint64_t seed);

}  // namespace shove::test
