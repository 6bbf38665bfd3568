#pragma once

#include "geometry/minkowski.hpp"
#include "storage/frame.hpp"

// What a fast body meets first on a straight path. Grazing a body, as at a seam, is no hit.

namespace shove::detail {

struct Impact {
  std::uint32_t slot = none;
  Cast cast;
};

/// Its predicted move takes the last `time_left` of the step.
[[nodiscard]] Impact first_hit(const State& state, const Frame& frame, const AwakeBody& awake,
                               float time_left, Nearby& near);

/// If a wall is in the way of a very fast body, ends its swept box there, so that it does not pair
/// with all that lies beyond. The solver widens the box again if the body slides on. The caller
/// fits it.
void shorten_sweep(State& state, const Frame& frame, AwakeBody& awake, Nearby& near);

}  // namespace shove::detail
