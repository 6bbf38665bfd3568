#pragma once

#include <cstddef>
#include <cstdint>

#include <shove/math.hpp>

namespace shove::detail {

/// Kernels work in whole vectors, so every array must reach this many floats past its count.
inline constexpr std::size_t max_lanes = 16;

/// Pairs of a box or disk `a` with a box or disk `b`, one array a field.
struct PairLanes {
  const float* cos_a;
  const float* sin_a;
  const float* half_ax;  ///< Zero for a disk.
  const float* half_ay;
  const float* radius;  ///< The sum of both. Only for round pairs.
  const float* cos_b;   ///< From here to half_by, only for pairs of boxes.
  const float* sin_b;
  const float* half_bx;
  const float* half_by;
  const float* offset_x;  ///< b's centre less a's.
  const float* offset_y;
  float* distance;
  float* normal_x;
  float* normal_y;
};

/// A stretch of one band: boxes in order of their left ends.
struct BoxLanes {
  const float* min_x;
  const float* max_x;
  const float* min_y;
  const float* max_y;
};

/// The hot loops. Every implementation gives the same bits.
struct Kernels {
  /// `b` is a disk. Exact.
  void (*measure_round)(const PairLanes& pairs, std::size_t count);
  /// Exact for boxes that overlap; for others, the widest gap along one of their four axes.
  void (*measure_boxes)(const PairLanes& pairs, std::size_t count);
  /// Writes the indices of the boxes that overlap `box`, stopping at the first that begins to its
  /// right, and returns their number.
  std::size_t (*sweep)(const BoxLanes& boxes, std::size_t count, const Aabb& box,
                       std::uint32_t* found);
};

[[nodiscard]] const Kernels& scalar_kernels();
/// The widest that this processor has; the scalar ones in a build without Highway.
[[nodiscard]] const Kernels& vector_kernels();

}  // namespace shove::detail
