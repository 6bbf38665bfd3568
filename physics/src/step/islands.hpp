#pragma once

#include <cstdint>
#include <vector>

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

/// Follows the kept pairs from body to body, and lays each island out in the frame. The order
/// depends on slots alone.
class Gatherer {
 public:
  Gatherer(State& state, Frame& frame) : state_(state), frame_(frame) {}

  void begin_round(int round);
  /// Appends the island of one stride, unless this round has gathered it already, and retires the
  /// earlier islands of its bodies.
  void gather(std::uint32_t seed);

 private:
  void enlist(Stride& stride);
  void add_pair(std::uint32_t slot, std::uint32_t mine, Link link, Role role);
  void add_pairs_of(std::uint32_t slot, std::uint32_t mine);

  State& state_;
  Frame& frame_;
  int round_ = 0;
  std::uint8_t pass_ = 1;
  std::uint32_t first_mover_ = 0;
  std::vector<Link> wanted_;
};

}  // namespace shove::detail
