// The kernels, written once for any number of lanes. This file and those that it includes have no
// guard: they are included for each instruction set, after Floats, Mask, Quad, lane_count and the
// operations on them are defined. Indices and flags travel in Floats too, as words.

inline Floats word_if(Mask mask, std::uint32_t value) { return only_where(mask, word(value)); }

/// 0 for `none`, without a branch that a processor could only guess at.
inline std::uint32_t or_first(std::uint32_t index) { return index & ((index >> 31U) - 1); }

inline float largest_lane(Floats values) {
  std::array<float, lane_count> lanes{};
  store(values, lanes.data());
  return *std::ranges::max_element(lanes);
}

#include "simd/gap_kernels.hpp"

#include "simd/body_kernels.hpp"
#include "simd/pair_kernels.hpp"
#include "simd/pass_kernels.hpp"
#include "simd/sweep_kernels.hpp"

inline const Kernels* kernel_table() {
  static constexpr Kernels table{predict_bodies,     commit_bodies, find_overlaps,
                                 find_changes,       sift_pairs,    prepare_constraints,
                                 finish_constraints, fill_blocks,   warm_start,
                                 run_pass,           store_blocks};
  return &table;
}
