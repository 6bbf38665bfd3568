#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <shove/math.hpp>

namespace shove::test {

/// Seeded, and the same with every standard library. Compilers differ in the order of a call's
/// arguments and an operator's operands, so a seed repeats only if at most one of them draws.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed * 0x9e3779b97f4a7c15ULL + 1) { next(); }

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(next() >> 8U) / 16777216.0F;
  }
  std::size_t below(std::size_t count) { return next() % count; }
  bool chance(float probability) { return between(0, 1) < probability; }
  Vec2 point(float extent) {
    const float x = between(-extent, extent);
    return {x, between(-extent, extent)};
  }
  Vec2 heading(float length) { return rotated({length, 0}, between(0, 360)); }

 private:
  std::uint32_t next() {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<std::uint32_t>((state_ ^ (state_ >> 22U)) >> 29U);
  }

  std::uint64_t state_;
};

}  // namespace shove::test
