#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <shove/math.hpp>

namespace shove::detail {

inline constexpr std::size_t block_lanes = 8;
using Lanes = std::array<float, block_lanes>;

/// How pairs stand at one moment.
struct GapLanes {
  Lanes offset_x;  ///< b's centre less a's. The rest is the result.
  Lanes offset_y;
  Lanes distance;
  Lanes normal_x;
  Lanes normal_y;
};

/// Pairs of a box or disk `a` with a box or disk `b`.
struct alignas(32) PairBlock {
  Lanes cos_a;
  Lanes sin_a;
  Lanes half_ax;  ///< Zero for a disk.
  Lanes half_ay;
  Lanes radius;  ///< The sum of both. Only for round pairs.
  Lanes cos_b;   ///< From here to half_by, only for pairs of boxes.
  Lanes sin_b;
  Lanes half_bx;
  Lanes half_by;
  Lanes sign;  ///< Turns the offset and the normal round where the kernel's a is the pair's b.
  GapLanes start;
  GapLanes later;
};

/// A stretch of one band: boxes in order of their left ends. Whole vectors are read, past the end.
struct BoxLanes {
  const float* min_x;
  const float* max_x;
  const float* min_y;
  const float* max_y;
};

/// The hot loops. Every implementation gives the same bits.
struct Kernels {
  /// `b` is a disk. Exact.
  void (*measure_round)(std::span<PairBlock> blocks, GapLanes PairBlock::* moment);
  /// Exact for boxes that overlap; for others, the widest gap along one of their four axes.
  void (*measure_boxes)(std::span<PairBlock> blocks, GapLanes PairBlock::* moment);
  /// Writes the indices of the boxes that overlap `box`, stopping at the first that begins to its
  /// right, and returns their number.
  std::size_t (*sweep)(const BoxLanes& boxes, std::size_t count, const Aabb& box,
                       std::uint32_t* found);
};

[[nodiscard]] const Kernels& scalar_kernels();
/// The widest that this processor has; the scalar ones in a build without Highway.
[[nodiscard]] const Kernels& vector_kernels();

}  // namespace shove::detail
