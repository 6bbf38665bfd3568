#pragma once

#include <cstdint>
#include <span>

#include "broad/kept_pairs.hpp"
#include "step/frame.hpp"
#include "step/turning.hpp"

namespace shove::detail {

/// Gives a body a stride for this step, with its own move.
Stride& begin_stride(State& state, Frame& frame, std::uint32_t slot);

/// Sets a body's reach from its stride, and links it to all that the reach touches.
inline void stretch(State& state, KeptPairs& kept, const Stride& stride) {
  Body& body = state.bodies[stride.slot];
  const float radius = length(stride.own) * 0.5F + stride.slack + skin_of(body);
  body.reach = grown(shifted(body.local_box, body.position + stride.own * 0.5F), radius);
  if (body.turning) [[unlikely]]
    body.reach = grown(swing_box(state, stride), radius);
  kept.fit(stride.slot);
}

/// Appends the island of one stride to the frame, unless this round has gathered it already, and
/// retires the earlier islands of its bodies. The order depends on slots alone.
void gather_island(const State& state, Frame& frame, std::uint32_t seed, int round);

}  // namespace shove::detail
