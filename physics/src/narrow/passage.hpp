#pragma once

#include <optional>

#include "narrow/body_geometry.hpp"

namespace shove::detail {

/// A body that moves and turns evenly. The turns are in degrees, from how it stands. A hinged one
/// goes by its turns alone.
struct Sweep {
  std::uint32_t slot = 0;
  Vec2 from{0, 0};
  Vec2 to{0, 0};
  float turn_from = 0;
  float turn_to = 0;

  /// `time` runs from 0 to 1.
  [[nodiscard]] Placement at(const State& state, float time) const;
};

/// The first and the last time at which two bodies touch.
struct Passage {
  float enters = 0;
  float leaves = 1;
};

/// None if they never come within `touch` of each other. Where a body turns or has several parts,
/// it can miss a graze that is shallower than an eighth of the smaller width.
[[nodiscard]] std::optional<Passage> passage_of(const State& state, const Sweep& a, const Sweep& b,
                                                float touch);
/// The same for two disks, the second of which starts at `offset` from the first.
[[nodiscard]] std::optional<Passage> passage_of_disks(DVec2 offset, DVec2 move, double radii);

}  // namespace shove::detail
