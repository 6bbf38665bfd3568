#pragma once

#include "storage/state.hpp"

namespace shove::detail {

[[nodiscard]] inline bool is_door_at_wall(const State& state, std::uint32_t door,
                                          std::uint32_t wall) {
  return state.bodies[door].filtered && state.bodies[wall].wall && state.extras(door).hinge &&
         !state.extras(wall).hinge && !state.bodies[wall].has_moved;
}

/// Whether a door has its pivot at a wall of one part, which is then its frame however it turns.
[[nodiscard]] bool hangs_on(const State& state, std::uint32_t door, std::uint32_t wall);

/// For a door at a wall: whether the door passes through this part, as it must to turn at all.
/// Those are the parts that it hangs on, that it touches when closed, or that only its corners
/// would catch.
[[nodiscard]] bool is_frame(const State& state, std::uint32_t door, std::uint32_t wall,
                            std::size_t part);

}  // namespace shove::detail
