#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// Sets of small numbers, 64 to a word.

namespace shove::detail {

[[nodiscard]] inline bool has_bit(std::span<const std::uint64_t> words, std::uint32_t index) {
  return (words[index / 64] >> (index % 64) & 1U) != 0;
}

inline void set_bit(std::span<std::uint64_t> words, std::uint32_t index, bool on) {
  const std::uint64_t bit = std::uint64_t{1} << (index % 64);
  words[index / 64] = on ? words[index / 64] | bit : words[index / 64] & ~bit;
}

/// Calls `visit` with the index of each set bit, for one word of a longer set.
template <typename Visit>
void for_each_bit(std::uint64_t bits, std::size_t word, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits)));
}

/// Calls `visit` with the index of each set bit, in order. It may clear that bit.
void for_each_bit(std::span<const std::uint64_t> words, auto visit) {
  for (std::size_t word = 0; word < words.size(); ++word) for_each_bit(words[word], word, visit);
}

}  // namespace shove::detail
