#include <algorithm>
#include <bit>
#include <cmath>

#include "simd/kernels.hpp"

namespace shove::detail {
namespace {

using Floats = float;
using Mask = bool;
constexpr std::size_t lane_count = 1;

Floats splat(float value) { return value; }
Floats load(const float* from) { return *from; }
void store(Floats value, float* to) { *to = value; }
Floats choose(Mask mask, Floats yes, Floats no) { return mask ? yes : no; }
Floats absolute(Floats value) { return std::abs(value); }
Floats square_root(Floats value) { return std::sqrt(value); }
Mask either(Mask a, Mask b) { return a || b; }
std::uint32_t bits_of(Mask mask) { return mask ? 1 : 0; }

#include "simd/kernels_body.hpp"

}  // namespace

const Kernels& scalar_kernels() { return *kernel_table(); }

#ifndef SHOVE_HAS_HIGHWAY
const Kernels& vector_kernels() { return scalar_kernels(); }
#endif

}  // namespace shove::detail
