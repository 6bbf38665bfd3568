#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "simd/kernels.hpp"
#include "storage/frame.hpp"

#define SHOVE_INLINE inline
#define SHOVE_LAMBDA_INLINE

// The operations that the kernels are written in, for one lane. highway_kernels.cpp has them for
// many.

namespace shove::detail::one_lane {

using Floats = float;
using Mask = bool;
constexpr std::size_t lane_count = 1;

struct Point {
  Floats x;
  Floats y;
};

struct Quad {
  Floats x;
  Floats y;
  Floats z;
  Floats w;
};

inline Floats load(const float* from) { return *from; }
inline void store(Floats value, float* to) { *to = value; }
inline Floats choose(Mask mask, Floats yes, Floats no) { return mask ? yes : no; }
inline Floats only_where(Mask mask, Floats value) { return mask ? value : 0; }
/// Spelled as choices, since processors disagree on the sign of a zero.
inline Floats smaller(Floats a, Floats b) { return b < a ? b : a; }
inline Floats larger(Floats a, Floats b) { return a < b ? b : a; }
inline Floats absolute(Floats value) { return std::abs(value); }
inline Floats square_root(Floats value) { return std::sqrt(value); }

inline bool all_of(Mask mask) { return mask; }
inline Mask first_lanes(std::size_t count) { return count > 0; }
inline std::uint32_t bits_of(Mask mask) { return mask ? 1 : 0; }

inline std::uint32_t as_word(Floats value) { return std::bit_cast<std::uint32_t>(value); }
inline Floats word(std::uint32_t value) { return std::bit_cast<float>(value); }
/// Counts up across the lanes.
inline Floats words_from(std::uint32_t first) { return word(first); }
inline Floats either_word(Floats a, Floats b) { return word(as_word(a) | as_word(b)); }
inline Floats both_words(Floats a, Floats b) { return word(as_word(a) & as_word(b)); }
inline Floats add_words(Floats a, Floats b) { return word(as_word(a) + as_word(b)); }
inline Floats load(const std::uint32_t* from) { return word(*from); }
inline void store(Floats words, std::uint32_t* to) { *to = as_word(words); }
inline Mask is_word(Floats words, std::uint32_t value) { return as_word(words) == value; }

/// Packs the chosen lanes together, and counts them. It overwrites up to a whole vector.
inline std::size_t store_chosen(Floats words, Mask chosen, std::uint32_t* to) {
  *to = as_word(words);
  return bits_of(chosen);
}

/// Two words for each lane, at(lane) being their address.
template <typename At>
void store_points(Point point, At at) {
  std::memcpy(static_cast<void*>(at(0)), &point, sizeof(point));
}

/// Four words for each lane, likewise.
template <typename At>
Quad load_quads(At at) {
  Quad quad{};
  std::memcpy(&quad, at(0), sizeof(quad));
  return quad;
}

template <typename At>
void store_quads(const Quad& quad, At at) {
  std::memcpy(static_cast<void*>(at(0)), &quad, sizeof(quad));
}

#include "simd/kernels_body.hpp"

}  // namespace shove::detail::one_lane

namespace shove::detail {

float relaxed_part(float level) { return one_lane::relaxed_part(level); }

const Kernels& scalar_kernels() { return *one_lane::kernel_table(); }

#ifndef SHOVE_HAS_HIGHWAY
const Kernels& vector_kernels() { return scalar_kernels(); }
#endif

}  // namespace shove::detail
