#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "simd/kernels.hpp"
#include "storage/frame.hpp"

// The kernels keep vectors in structs, which scalable vectors do not allow. 32-bit NEON is left out
// because its division and square root are approximate, and AVX-512 because a block has 8 lanes.
#if defined(__arm__)
#define HWY_COMPILE_ONLY_SCALAR
#elif defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
// There GCC does not align the stack for AVX, and yet spills to it as if it had.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_AVX2 | HWY_SSSE3)
#else
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#endif

// Arm has NEON from the start. Told that it cannot choose at run time, Highway sets no target
// pragma there, which GCC would fail to apply to the structs' implicit constructors.
#if defined(__aarch64__) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

// Highway's assertions would need its library, and only its headers are used.
#define HWY_IS_DEBUG_BUILD 0

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/highway_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#undef SHOVE_INLINE
#define SHOVE_INLINE HWY_INLINE
#undef SHOVE_LAMBDA_INLINE
#if HWY_COMPILER_MSVC
#define SHOVE_LAMBDA_INLINE
#else
#define SHOVE_LAMBDA_INLINE __attribute__((always_inline))
#endif

// The operations that the kernels are written in. scalar_kernels.cpp says what each does.

HWY_BEFORE_NAMESPACE();
namespace shove::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
inline const Kernels* kernel_table() { return &scalar_kernels(); }
#else
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block_lanes>;
using WordTag = hn::RebindToUnsigned<Tag>;
using FourTag = hn::FixedTag<float, 4>;
using Words = hn::Vec<WordTag>;
using Mask = hn::Mask<Tag>;
constexpr std::size_t lane_count = hn::MaxLanes(Tag());

struct Floats {
  Floats() = default;
  HWY_INLINE Floats(hn::Vec<Tag> values) : lanes(values) {}
  HWY_INLINE Floats(float value) : lanes(hn::Set(Tag(), value)) {}
  hn::Vec<Tag> lanes;
};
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

HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Floats operator-(Floats value) { return hn::Neg(value.lanes); }
HWY_INLINE Mask operator<(Floats a, Floats b) { return hn::Lt(a.lanes, b.lanes); }
HWY_INLINE Mask operator<=(Floats a, Floats b) { return hn::Le(a.lanes, b.lanes); }
HWY_INLINE Mask operator||(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask operator&&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator!=(Mask a, Mask b) { return hn::Xor(a, b); }
HWY_INLINE Mask operator!(Mask mask) { return hn::Not(mask); }

HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value.lanes, Tag(), to); }
HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) {
  return hn::IfThenElse(mask, yes.lanes, no.lanes);
}
HWY_INLINE Floats only_where(Mask mask, Floats v) { return hn::IfThenElseZero(mask, v.lanes); }
#if HWY_ARCH_X86  // Its minimum and maximum are these very choices.
HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::Min(b.lanes, a.lanes); }
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::Max(b.lanes, a.lanes); }
#else
HWY_INLINE Floats smaller(Floats a, Floats b) { return choose(b < a, b, a); }
HWY_INLINE Floats larger(Floats a, Floats b) { return choose(a < b, b, a); }
#endif
HWY_INLINE Floats absolute(Floats value) { return hn::Abs(value.lanes); }
HWY_INLINE Floats square_root(Floats value) { return hn::Sqrt(value.lanes); }
HWY_INLINE bool all_of(Mask mask) { return hn::AllTrue(Tag(), mask); }
HWY_INLINE Mask first_lanes(std::size_t count) { return hn::FirstN(Tag(), count); }
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

HWY_INLINE Words as_words(Floats values) { return hn::BitCast(WordTag(), values.lanes); }
HWY_INLINE Floats as_floats(Words words) { return hn::BitCast(Tag(), words); }
HWY_INLINE Floats word(std::uint32_t value) { return std::bit_cast<float>(value); }
HWY_INLINE Floats either_word(Floats a, Floats b) { return hn::Or(a.lanes, b.lanes); }
HWY_INLINE Floats both_words(Floats a, Floats b) { return hn::And(a.lanes, b.lanes); }
HWY_INLINE Floats add_words(Floats a, Floats b) { return as_floats(as_words(a) + as_words(b)); }
HWY_INLINE Floats words_from(std::uint32_t first) {
  return add_words(as_floats(hn::Iota(WordTag(), 0)), word(first));
}
HWY_INLINE Floats load(const std::uint32_t* from) { return as_floats(hn::LoadU(WordTag(), from)); }
HWY_INLINE void store(Floats words, std::uint32_t* to) {
  hn::StoreU(as_words(words), WordTag(), to);
}
HWY_INLINE Mask is_word(Floats words, std::uint32_t value) {
  return hn::RebindMask(Tag(), as_words(words) == as_words(word(value)));
}

/// For each set of lanes, their indices. Highway's own Compress copies its table on each call.
constexpr auto chosen_lanes = [] {
  std::array<std::array<std::uint8_t, block_lanes>, 1U << lane_count> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < lane_count; ++lane) {
      if ((bits >> lane & 1U) != 0) table[bits][count++] = lane;
    }
  }
  return table;
}();

HWY_INLINE std::size_t store_chosen(Floats words, Mask chosen, std::uint32_t* to) {
  const std::uint32_t bits = bits_of(chosen);
  const Words lanes = hn::PromoteTo(
      WordTag(), hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), chosen_lanes[bits].data()));
  store(hn::TableLookupLanes(words.lanes, hn::IndicesFromVec(Tag(), lanes)), to);
  return hwy::PopCount(bits);
}

/// Within each four lanes.
HWY_INLINE Quad transposed(const Quad& quad) {
  const hn::Repartition<std::uint64_t, Tag> wide;
  const auto xy_low = hn::BitCast(wide, hn::InterleaveLower(Tag(), quad.x.lanes, quad.y.lanes));
  const auto zw_low = hn::BitCast(wide, hn::InterleaveLower(Tag(), quad.z.lanes, quad.w.lanes));
  const auto xy_high = hn::BitCast(wide, hn::InterleaveUpper(Tag(), quad.x.lanes, quad.y.lanes));
  const auto zw_high = hn::BitCast(wide, hn::InterleaveUpper(Tag(), quad.z.lanes, quad.w.lanes));
  return {hn::BitCast(Tag(), hn::InterleaveLower(wide, xy_low, zw_low)),
          hn::BitCast(Tag(), hn::InterleaveUpper(wide, xy_low, zw_low)),
          hn::BitCast(Tag(), hn::InterleaveLower(wide, xy_high, zw_high)),
          hn::BitCast(Tag(), hn::InterleaveUpper(wide, xy_high, zw_high))};
}

/// The words of one lane, and of the lane four on if there is one.
template <typename At, typename D = Tag>
HWY_INLINE Floats load_four(At& at, std::size_t lane) {
  const void* low = at(lane);
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(D(), static_cast<const float*>(low));
  } else {
    const void* high = at(lane + 4);
    return hn::Combine(D(), hn::LoadU(hn::Half<D>(), static_cast<const float*>(high)),
                       hn::LoadU(hn::Half<D>(), static_cast<const float*>(low)));
  }
}

/// Calls write(four words, lane) for one lane, and for the lane four on if there is one.
template <typename Write, typename D = Tag>
HWY_INLINE void for_each_four(hn::Vec<D> words, std::size_t lane, Write write) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    write(words, lane);
  } else {
    write(hn::LowerHalf(hn::Half<D>(), words), lane);
    write(hn::UpperHalf(hn::Half<D>(), words), lane + 4);
  }
}

template <typename At>
HWY_INLINE Quad load_quads(At at) {
  return transposed({load_four(at, 0), load_four(at, 1), load_four(at, 2), load_four(at, 3)});
}

template <typename At>
HWY_INLINE void store_quads(const Quad& quad, At at) {
  const Quad records = transposed(quad);
  const auto write = [&](hn::Vec<FourTag> words, std::size_t lane) HWY_ATTR {
    hn::StoreU(words, FourTag(), static_cast<float*>(static_cast<void*>(at(lane))));
  };
  for_each_four(records.x.lanes, 0, write);
  for_each_four(records.y.lanes, 1, write);
  for_each_four(records.z.lanes, 2, write);
  for_each_four(records.w.lanes, 3, write);
}

template <typename At>
HWY_INLINE void store_points(Point point, At at) {
  const auto write = [&](hn::Vec<FourTag> words, std::size_t lane) HWY_ATTR {
    const hn::Half<FourTag> two;
    hn::StoreU(hn::LowerHalf(two, words), two, static_cast<float*>(static_cast<void*>(at(lane))));
    hn::StoreU(hn::UpperHalf(two, words), two,
               static_cast<float*>(static_cast<void*>(at(lane + 1))));
  };
  for_each_four(hn::InterleaveLower(Tag(), point.x.lanes, point.y.lanes), 0, write);
  for_each_four(hn::InterleaveUpper(Tag(), point.x.lanes, point.y.lanes), 2, write);
}

#include "simd/kernels_body.hpp"
#endif

}  // namespace shove::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#if HWY_ARCH_X86 && defined(_MSC_VER)
#include <windows.h>
#define SHOVE_CPU_HAS(name, feature) IsProcessorFeaturePresent(feature)
#else
#define SHOVE_CPU_HAS(name, feature) (__builtin_cpu_init(), __builtin_cpu_supports(name))
#endif

// Highway's own dispatch would have every game link its library.
const shove::detail::Kernels& shove::detail::vector_kernels() {
  static const Kernels* const widest = [] {
#if HWY_ARCH_X86 && (HWY_TARGETS & HWY_AVX2)
    // Highway's AVX2 target may use BMI2 and FMA too.
    if (SHOVE_CPU_HAS("avx2", PF_AVX2_INSTRUCTIONS_AVAILABLE) &&
        SHOVE_CPU_HAS("bmi2", PF_AVX2_INSTRUCTIONS_AVAILABLE) &&
        SHOVE_CPU_HAS("fma", PF_AVX2_INSTRUCTIONS_AVAILABLE))
      return N_AVX2::kernel_table();
#endif
#if HWY_ARCH_X86 && (HWY_TARGETS & HWY_SSE4)
    if (SHOVE_CPU_HAS("sse4.2", PF_SSE4_2_INSTRUCTIONS_AVAILABLE)) return N_SSE4::kernel_table();
#endif
    return HWY_STATIC_DISPATCH(kernel_table)();
  }();
  return *widest;
}
#endif
