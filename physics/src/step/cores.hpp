#pragma once

#include <span>

#include "solver/push_log.hpp"
#include "solver/rigid_groups.hpp"
#include "step/growth.hpp"

namespace shove::detail {

/// Keeps a crowd's bodies out of walls and out of each other's hard cores, whatever the passes
/// left.
///
/// A pair that is too deep is pushed back, and then its neighbours are looked at. If that has not
/// ended when its budget does, the pairs that are still too deep move as one, which always holds.
class Cores {
 public:
  Cores(State& state, Frame& frame, Growth& growth, Planes& planes)
      : state_(state), frame_(frame), growth_(growth), planes_(planes) {}

  /// Starts from `suspects`, and empties it. Adds to `touched` the constraints whose moves change.
  void keep(Marks& suspects, Marks& touched, PushLog* log);

 private:
  /// How one end gives way to a push.
  struct Give {
    Vec2 move{0, 0};
    float turn = 0;
    float total = 0;
  };

  [[nodiscard]] Give give_of(std::uint32_t slot, Vec2 direction, float arm) const;
  void push_apart(std::uint32_t id, PushLog* log);

  void stop_drivers(Lane lane, float depth);

  State& state_;
  Frame& frame_;
  Growth& growth_;
  Planes& planes_;
  RigidGroups groups_{state_};
  Slots too_deep_;
  Marks moved_;
};

}  // namespace shove::detail
