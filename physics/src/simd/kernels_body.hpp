// The kernels, written once for any number of lanes. This file and those that it includes have no
// guard: they are included for each instruction set, after Floats, Mask, Quad, lane_count and the
// operations on them are defined. Indices and flags travel in Floats too, as words.

// Minimum and maximum are spelled as choices, since processors disagree on the sign of a zero.
inline Floats smaller(Floats a, Floats b) { return choose(b < a, b, a); }
inline Floats larger(Floats a, Floats b) { return choose(a < b, b, a); }

inline float largest_lane(Floats values) {
  std::array<float, lane_count> lanes{};
  store(values, lanes.data());
  return *std::ranges::max_element(lanes);
}

#include "simd/gap_kernels.hpp"
#include "simd/pair_kernels.hpp"
#include "simd/pass_kernels.hpp"
#include "simd/sweep_kernels.hpp"

inline const Kernels* kernel_table() {
  static constexpr Kernels table{sweep,        sift_links,   draw_pairs,
                                 finish_pairs, start_passes, run_pass};
  return &table;
}
