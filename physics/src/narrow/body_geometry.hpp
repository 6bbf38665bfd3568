#pragma once

#include <cstdint>

#include <shove/geometry.hpp>

#include "geometry/minkowski.hpp"
#include "storage/state.hpp"

// The general, one-at-a-time geometry of stored bodies. In a pair only `a` may be a side.

namespace shove::detail {

[[nodiscard]] std::size_t part_count(const State& state, std::uint32_t slot);
/// About the body's position, and turned by `turn` degrees more. A side's is a point.
[[nodiscard]] Hull hull_of(const State& state, std::uint32_t slot, std::size_t part,
                           float turn = 0);
[[nodiscard]] Aabb local_box_of(const State& state, std::uint32_t slot, float turn = 0);

/// Which part of each body.
struct PartPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint16_t part_a = 0;
  std::uint16_t part_b = 0;
  float turn_a = 0;
  float turn_b = 0;
};

/// The offsets of b from a at which two parts overlap: their Minkowski difference, or a half-plane.
class Obstacle {
 public:
  Obstacle(const State& state, PartPair pair);
  /// Against a hull that is no body.
  Obstacle(const State& state, std::uint32_t a, std::size_t part_a, const Hull& b,
           float turn_a = 0);

  [[nodiscard]] Nearest nearest(DVec2 offset) const;
  [[nodiscard]] Cast cast(DVec2 offset, DVec2 move) const;
  /// The gap between the parts along a unit normal. For a side, only its own normal is meaningful.
  [[nodiscard]] double gap_along(DVec2 offset, DVec2 normal) const;

  [[nodiscard]] const Hull& hull() const { return hull_; }

 private:
  bool side_;
  DVec2 side_normal_;
  Hull hull_;
};

template <typename Visit>
void for_each_part_pair(const State& state, std::uint32_t a, std::uint32_t b, Visit visit) {
  const std::size_t parts_a = part_count(state, a);
  const std::size_t parts_b = part_count(state, b);
  for (std::size_t i = 0; i < parts_a; ++i) {
    for (std::size_t j = 0; j < parts_b; ++j) {
      visit(PartPair{a, b, static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(j)});
    }
  }
}

/// A body somewhere other than where it stands.
struct Placement {
  std::uint32_t slot = 0;
  Vec2 position{0, 0};
  float turn = 0;
};

[[nodiscard]] Separation separation_at(const State& state, const Placement& a, const Placement& b);
/// As the two stand now.
[[nodiscard]] Separation separation_of(const State& state, std::uint32_t a, std::uint32_t b);

}  // namespace shove::detail
