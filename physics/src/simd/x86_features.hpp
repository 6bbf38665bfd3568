#pragma once

// What an x86 processor can run. These are cheap to ask, and may be asked before main.

#ifdef _WIN32
#include <intrin.h>

#include <array>
#endif

namespace shove::detail {

#ifdef _WIN32

/// Whether CPUID sets all these bits of a word: 1 is EBX, and 2 is ECX.
inline bool has_cpuid_bits(int leaf, int word, int bits) {
  std::array<int, 4> words{};
  __cpuid(words.data(), 0);
  if (words[0] < leaf) return false;
  __cpuidex(words.data(), leaf, 0);
  return (words[word] & bits) == bits;
}

inline bool has_sse4() {
  constexpr int sse42 = 1 << 20;
  static const bool has = has_cpuid_bits(1, 2, sse42);
  return has;
}

/// With BMI2 and FMA, which Highway's AVX2 target may use.
inline bool has_avx2() {
  constexpr int fma = 1 << 12;
  constexpr int osxsave = 1 << 27;
  constexpr int avx2 = 1 << 5;
  constexpr int bmi2 = 1 << 8;
  constexpr unsigned saves_wide_registers = 0b110;
  static const bool has = has_cpuid_bits(1, 2, fma | osxsave) &&
                          has_cpuid_bits(7, 1, avx2 | bmi2) &&
                          (_xgetbv(0) & saves_wide_registers) == saves_wide_registers;
  return has;
}

#else

inline bool has_sse4() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("sse4.2");
}

/// With BMI2 and FMA, which Highway's AVX2 target may use.
inline bool has_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}

#endif

}  // namespace shove::detail
