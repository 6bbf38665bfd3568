#include <algorithm>
#include <array>
#include <bit>

#include "simd/kernels.hpp"

// The kernels keep vectors in structs, which scalable vectors do not allow. 32-bit NEON is left out
// because its division and square root are approximate.
#if defined(__arm__)
#define HWY_COMPILE_ONLY_SCALAR
#else
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/highway_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shove::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block_lanes>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr std::size_t lane_count = hn::MaxLanes(Tag());

HWY_INLINE Floats splat(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Floats absolute(Floats value) { return hn::Abs(value); }
HWY_INLINE Floats square_root(Floats value) { return hn::Sqrt(value); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

#include "simd/kernels_body.hpp"

}  // namespace shove::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shove::detail {

HWY_EXPORT(kernel_table);

const Kernels& vector_kernels() { return *HWY_DYNAMIC_DISPATCH(kernel_table)(); }

}  // namespace shove::detail
#endif
