#pragma once

#include "geometry/minkowski.hpp"
#include "storage/frame.hpp"

// What a fast body meets first on a straight path. Grazing a body, as at a seam, is no hit.

namespace shove::detail {

struct Strike {
  std::uint32_t slot = none;
  Cast cast;
};

/// `leg` takes the last `time_left` of the step. Leaves the bodies along it in `near`.
[[nodiscard]] Strike first_hit(const State& state, std::uint32_t slot, Vec2 leg, float time_left,
                               Nearby& near);

/// If a wall is in the way of a very fast body, ends its reach there, so that it does not pair with
/// all that lies beyond. The solver widens the reach again if the body slides on. The caller fits
/// it.
void shorten_reach(State& state, Stride& stride, Nearby& near);

}  // namespace shove::detail
