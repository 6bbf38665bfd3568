#pragma once

#include <cstdint>

#include <shove/math.hpp>

namespace shove::detail {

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
