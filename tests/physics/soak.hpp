#pragma once

#include <cstddef>
#include <cstdint>

namespace shove::test {

/// The most SoakResult::unrest that counts as rest.
inline constexpr float most_unrest = 0.05F;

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
  /// The mean change of the bodies' moves from step to step at the end, as a part of the move asked
  /// for.
  float unrest = 0;
  float link_stretch = 0;  ///< The most, as a fraction of the link, beyond a hundredth of a width.
  double slowest_step_ms = 0;  ///< For the record; no test depends on it.
};

struct SoakPlan {
  int steps = 0;            ///< Of random input. Steady input follows.
  std::size_t bodies = 0;   ///< At most.
  bool characters = false;  ///< Adds the fields from `pushed_by` on.
  /// Keeps masses within 1:10,000 and speeds within 60 widths a second, and waits for rest.
  bool games_ranges = false;
};

/// Drives random bodies about one random closed room, and removes and adds some. Odd seeds have
/// furniture that turns, rubs, swings and is linked.
[[nodiscard]] SoakResult soak_room(std::uint64_t seed, const SoakPlan& plan);

/// Sends one body with random features into a corner of a closed room, in one fast step.
[[nodiscard]] SoakResult shoot_into_corner(std::uint64_t seed);

}  // namespace shove::test
