#pragma once

#include <array>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/world.hpp>

/// @file
/// Where a body can go at its present angle, if it may move in any direction.
///
/// Its walls are the bounds, and of the bodies that it meets: locked doors, and those at rest that
/// have an infinite mass or that it may not push. It passes a one-way wall in that way. A gap that
/// is 2% wider or narrower than the body is told right, and between flat walls an exact fit passes.
///
/// Both functions throw Error for a stale id, and in a build without SHOVE_REACH.

namespace shove::scene {

/// A place between two walls.
struct Gap {
  Vec2 point{0, 0};  ///< Where the body's position is as it passes.
  float width = 0;   ///< From wall to wall. Infinite for a leak that no walls narrow.
  float needed = 0;  ///< The body's own width that way.
};

/// The region that a body's position can get to.
struct Reach {
  double area = 0;  ///< With a leak, it is cut off where the body is clear of all the walls.
  /// The region's edges in no order, each with the region on its left.
  std::vector<std::array<Vec2, 2>> border;
  /// The narrowest point of each way out of the level: a room's hole, rather than the door to that
  /// room. A world with bounds has none.
  std::vector<Gap> leaks;
  std::vector<Gap> only_just_fits;    ///< At most a tenth wider than the body.
  std::vector<Gap> only_just_misses;  ///< At most a tenth narrower, and beside the region.
  /// Those that it would set off, but cannot get to. Ordered by id.
  std::vector<BodyId> unreached_sensors;
};

/// Works on all cores. If stopped, the result is empty.
[[nodiscard]] Reach find_reach(const World& world, BodyId body, const Progress& progress = {});

/// Whether the body can get to touch the other where that stands. Never, if the two do not meet.
[[nodiscard]] bool can_reach(const World& world, BodyId body, BodyId other);

}  // namespace shove::scene
