#pragma once

#include <span>
#include <vector>

#include "step/frame.hpp"

namespace shove::detail {

/// Measures the pairs of a run of islands, disks and boxes in vector lanes.
class NarrowPhase {
 public:
  /// Fills in each pair up to `start` and `moved`.
  void measure_before(const State& state, Frame& frame, std::span<const Island> islands);
  /// Fills in `end`, for the same islands.
  void measure_after(const State& state, Frame& frame, std::span<const Island> islands);

 private:
  enum Field : std::size_t {
    cos_a,
    sin_a,
    half_ax,
    half_ay,
    radius,
    cos_b,
    sin_b,
    half_bx,
    half_by,
    sign,  ///< -1 where the kernel's a is the pair's b.
    start_x,
    start_y,
    later_x,
    later_y,
    start_gap,  ///< Three arrays: the distance and the normal.
    later_gap = start_gap + 3,
    field_count = later_gap + 3,
  };

  [[nodiscard]] float* field(std::size_t index) { return lanes_.data() + index * capacity_; }
  void load(const State& state, Pair& pair, Vec2 relative_move);
  void run(const State& state, Field offset, Field gap);
  [[nodiscard]] Gap read(Field gap, std::uint32_t lane);

  std::vector<float> lanes_;
  std::size_t capacity_ = 0;  ///< Round pairs fill the first half of each array, boxes the second.
  std::uint32_t round_count_ = 0;
  std::uint32_t box_count_ = 0;
};

}  // namespace shove::detail
