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

#undef SHOVE_KERNEL_INLINE
#define SHOVE_KERNEL_INLINE HWY_INLINE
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
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
using Words = hn::Vec<WordTag>;
constexpr std::size_t lane_count = hn::MaxLanes(Tag());

struct Twin {
  Floats x;
  Floats y;
};

struct Quad {
  Floats x;
  Floats y;
  Floats z;
  Floats w;
};

HWY_INLINE Floats splat(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Floats only_where(Mask mask, Floats value) { return hn::IfThenElseZero(mask, value); }
#if HWY_ARCH_X86  // Its minimum and maximum are these very choices.
HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::Min(b, a); }
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::Max(b, a); }
#else
HWY_INLINE Floats smaller(Floats a, Floats b) { return choose(b < a, b, a); }
HWY_INLINE Floats larger(Floats a, Floats b) { return choose(a < b, b, a); }
#endif
HWY_INLINE Floats absolute(Floats value) { return hn::Abs(value); }
HWY_INLINE Floats square_root(Floats value) { return hn::Sqrt(value); }

HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask unless(Mask a, Mask b) { return hn::AndNot(b, a); }
HWY_INLINE Mask differ(Mask a, Mask b) { return hn::Xor(a, b); }
HWY_INLINE Mask lacks(Mask mask) { return hn::Not(mask); }
HWY_INLINE bool all_of(Mask mask) { return hn::AllTrue(Tag(), mask); }
HWY_INLINE Mask first_lanes(std::size_t count) { return hn::FirstN(Tag(), count); }
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

HWY_INLINE Words as_words(Floats values) { return hn::BitCast(WordTag(), values); }
HWY_INLINE Floats word(std::uint32_t value) { return splat(std::bit_cast<float>(value)); }
HWY_INLINE Floats words_from(std::size_t first) {
  return hn::BitCast(Tag(),
                     hn::Iota(WordTag(), 0) + as_words(word(static_cast<std::uint32_t>(first))));
}
HWY_INLINE Floats either_word(Floats a, Floats b) { return hn::Or(a, b); }
HWY_INLINE Floats both_words(Floats a, Floats b) { return hn::And(a, b); }
HWY_INLINE Floats add_words(Floats a, Floats b) {
  return hn::BitCast(Tag(), as_words(a) + as_words(b));
}
HWY_INLINE Floats load_words(const std::uint32_t* from) {
  return hn::BitCast(Tag(), hn::LoadU(WordTag(), from));
}
HWY_INLINE Mask is_word(Floats words, std::uint32_t value) {
  return hn::RebindMask(Tag(), as_words(words) == as_words(word(value)));
}
HWY_INLINE Mask has_bits(Floats words, std::uint32_t bits) {
  return hn::Not(is_word(hn::And(words, word(bits)), 0));
}
HWY_INLINE void store_words(Floats words, std::uint32_t* to) {
  hn::StoreU(as_words(words), WordTag(), to);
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

struct Choice {
  Words lanes;
  std::size_t count;
};

HWY_INLINE Choice choice_of(Mask mask) {
  const std::uint32_t bits = bits_of(mask);
  const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), chosen_lanes[bits].data());
  return {hn::PromoteTo(WordTag(), lanes), hwy::PopCount(bits)};
}
HWY_INLINE void store_chosen(Floats words, const Choice& choice, std::uint32_t* to) {
  store_words(hn::TableLookupLanes(words, hn::IndicesFromVec(Tag(), choice.lanes)), to);
}

HWY_INLINE Twin load_twins(const void* from) {
  const Floats low = load(static_cast<const float*>(from));
  const Floats high = load(static_cast<const float*>(from) + lane_count);
  return {hn::ConcatEven(Tag(), high, low), hn::ConcatOdd(Tag(), high, low)};
}

/// Within each four lanes.
HWY_INLINE Quad transposed(const Quad& quad) {
  const hn::Repartition<std::uint64_t, Tag> wide;
  const auto xy_low = hn::BitCast(wide, hn::InterleaveLower(Tag(), quad.x, quad.y));
  const auto zw_low = hn::BitCast(wide, hn::InterleaveLower(Tag(), quad.z, quad.w));
  const auto xy_high = hn::BitCast(wide, hn::InterleaveUpper(Tag(), quad.x, quad.y));
  const auto zw_high = hn::BitCast(wide, hn::InterleaveUpper(Tag(), quad.z, quad.w));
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
  for_each_four(records.x, 0, write);
  for_each_four(records.y, 1, write);
  for_each_four(records.z, 2, write);
  for_each_four(records.w, 3, write);
}

template <typename At>
HWY_INLINE void store_twins(Floats x, Floats y, At at) {
  const auto write = [&](hn::Vec<FourTag> words, std::size_t lane) HWY_ATTR {
    const hn::Half<FourTag> two;
    hn::StoreU(hn::LowerHalf(two, words), two, static_cast<float*>(static_cast<void*>(at(lane))));
    hn::StoreU(hn::UpperHalf(two, words), two,
               static_cast<float*>(static_cast<void*>(at(lane + 1))));
  };
  for_each_four(hn::InterleaveLower(Tag(), x, y), 0, write);
  for_each_four(hn::InterleaveUpper(Tag(), x, y), 2, write);
}

#include "simd/kernels_body.hpp"
#endif

}  // namespace shove::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#if HWY_ARCH_X86
#include "simd/x86_features.hpp"
#endif

namespace shove::detail {

// Highway's own dispatch would have every game link its library.
const Kernels& vector_kernels() {
#if HWY_ARCH_X86 && (HWY_TARGETS & HWY_AVX2)
  if (has_avx2()) return *N_AVX2::kernel_table();
#endif
#if HWY_ARCH_X86 && (HWY_TARGETS & HWY_SSE4)
  if (has_sse4()) return *N_SSE4::kernel_table();
#endif
  return *HWY_STATIC_DISPATCH(kernel_table)();
}

}  // namespace shove::detail
#endif
