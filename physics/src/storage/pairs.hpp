#pragma once

#include <cstdint>

#include <shove/math.hpp>

#include "storage/block_pool.hpp"
#include "storage/contact_table.hpp"

// What a world stores of two bodies that are near each other, or in contact.
namespace shove::detail {

/// A pair, as one of its bodies lists it: their fat boxes overlap, or they are in contact.
struct CachedPair {
  std::uint32_t other = 0;
  std::uint32_t contact = none;
  std::uint32_t watched = none;  ///< Its place in State::watched; only in the lower slot's list.
};

/// A body's cached pairs, in order of `other`.
struct PairList {
  Block block;
  std::uint32_t lower_count = 0;  ///< How many of them lead to lower slots.
};

/// The kernels write it four words at a time.
struct alignas(16) ContactRecord {
  std::uint32_t a = none;  ///< The lower slot; `none` when the record is free.
  std::uint32_t b = none;
  float depth = 0;  ///< After solving.
  float impulse = 0;

  float distance = 0;  ///< Before solving.
  Vec2 normal{1, 0};
  float correction = 0;  ///< The part of `impulse` that undid a crowd's overlap.
};

/// An impulse as users see it.
[[nodiscard]] inline float load_of(float impulse) {
  return impulse > 1e3F * token_load ? impulse : 0;
}

/// A cached pair that may come to need a constraint. Its bodies are no nearer than
///
///     gap + normal . (offset now - offset),
///
/// so it is measured again only when that is within their reach. Their turns are taken out of `gap`
/// as they happen. The kernel moves it four words at a time.
struct alignas(32) WatchedPair {
  enum class Known : std::uint32_t {  // NOLINT(performance-enum-size): the kernel reads a word
    gap,
    nothing,     ///< It may even have a constraint.
    in_contact,  ///< Likewise, and it needs one wherever its bodies are.
  };

  Vec2 offset{0, 0};  ///< b's start less a's, when it was measured.
  Vec2 normal{0, 0};  ///< Zero if they can close in any direction, as compounds can.
  float gap = -max_magnitude;
  Known known = Known::nothing;
  std::uint32_t a = 0;  ///< The lower slot. Both are 0 once the pair is no longer watched.
  std::uint32_t b = 0;
};

static_assert(sizeof(WatchedPair) == 32);

}  // namespace shove::detail
