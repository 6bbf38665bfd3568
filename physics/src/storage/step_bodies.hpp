#pragma once

#include <cstddef>

#include <shove/math.hpp>

// Each body as the solver sees it, by slot. The kernels move these four words at a time. A body
// that sleeps keeps its own, so it takes part with its true mass and needs no preparing.
namespace shove::detail {

/// The solver's unknowns. The first stands for everything that stays put.
struct alignas(32) StepMove {
  float turn = 0;  ///< Radians.
  float load = 0;  ///< The sum of its pushes, and above 0 if anything acts on it.
  Vec2 move{0, 0};
  Vec2 correction{0, 0};  ///< Added to `move` after the passes.
  Vec2 predicted{0, 0};
};

struct alignas(64) StepBody {
  Vec2 start{0, 0};
  /// In a crowd, the part of a width by which it may overlap others; otherwise 0.
  float core = 0;
  float degree = 0;  ///< How many constraints move it.

  float inverse_mass = 0;  ///< With added mass. 0 if it is hinged.
  float evened = 0;        ///< Its inverse mass in corrections.
  float reach = 0;         ///< No point of it moves further in this step. 0 while it sleeps.
  float last_sweep = 0;    ///< No turn has moved any further since the last step began.

  Vec2 rotation{1, 0};
  Vec2 centre{0, 0};  ///< Of its turns, relative to `start`.

  float inverse_inertia = 0;
  float rim = 0;        ///< How far a turn of one radian moves its outline.
  Vec2 expected{0, 0};  ///< Its predicted move, or without one its last.
};

static_assert(sizeof(StepMove) == 32 && sizeof(StepBody) == 64);

/// What one step of a body leaves to the next.
struct alignas(16) Leftover {
  /// What rounding has left out of its position, or slow motion would be lost far from the origin.
  Vec2 remainder{0, 0};
  /// Planes are flat where shapes are not, so a body in a hard jam can overshoot its resting
  /// place from side to side. This level rises whenever its move turns back, and slowly falls while
  /// it does not.
  float relaxation = 0;
  float unused = 0;
};

/// One corner of a convex part, and the normal of the edge to the next. A disk's has no normal.
struct alignas(16) StepCorner {
  Vec2 point{0, 0};
  Vec2 normal{0, 0};
};

}  // namespace shove::detail
