#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <shove/math.hpp>

#include "storage/block_pool.hpp"

namespace shove::detail {

struct Gap {
  float distance = 0;
  Vec2 normal{1, 0};  ///< From a to b.
};

/// An impulse as users see it: without the mark of Constraint::mark_as_pushing.
[[nodiscard]] inline float load_of(float impulse) {
  return impulse > std::numeric_limits<float>::min() ? impulse : 0;
}

/// A line between two convex parts, which their relative move may not cross:
///
///     gap + normal . (b's move - a's move) >= 0,    impulse >= 0,    and one of the two is 0.
///
/// The line has the parts on opposite sides at the start, so they cannot meet or pass each other
/// however far they move, and standing still always satisfies it. That is what makes walls hold.
/// Where bodies turn or rub, a Coupling adds the terms for that.
struct alignas(64) Constraint {
  enum Flag : std::uint32_t {
    violated = 1U << 0U,    ///< By the predicted moves.
    warm = 1U << 1U,        ///< It pushed in the last step.
    deep = 1U << 2U,        ///< A bad start, which yields to the clean constraints.
    slow = 1U << 3U,        ///< The pair's relative move is small against its widths.
    unprepared = 1U << 4U,  ///< The kernels could not find its line.
    general = 1U << 5U,     ///< They cannot measure its shapes either.
    at_wall = 1U << 6U,
    driven = 1U << 7U,     ///< One end is an infinite mass that moves, or a body that spins.
    immovable = 1U << 8U,  ///< No push moves either end.
    coupled = 1U << 9U,    ///< It has a Coupling.
    link = 1U << 10U,      ///< Of a PairRule: the tangent to the circle that b stays in.
    retired = 1U << 11U,   ///< A later round has gathered its bodies again.
    off_mtv = 1U << 12U,   ///< Even alone, it may not be pushed by the pair's MTV.
    whole = 1U << 13U,     ///< It is general, and its line parts the whole bodies.
    lenient = 1U << 14U,   ///< Its gap allows for softness or a separation speed.
    one_way = 1U << 15U,   ///< One of its bodies is.
  };

  // The kernels move four words at a time.
  std::uint32_t slot_a = 0;  ///< The lower.
  std::uint32_t slot_b = 0;
  std::uint32_t contact = none;
  std::uint32_t first_body = 0;  ///< Of the island, among the frame's solver bodies.

  std::uint32_t a = 0;  ///< Solver bodies within the island; 0 for one that stays put.
  std::uint32_t b = 0;
  std::uint32_t flags = 0;  ///< The upper two bytes hold the parts.
  float impulse = 0;        ///< Mass times distance. The last step's, until it is solved.

  Vec2 normal{1, 0};
  float gap = 0;
  float slop = 0;

  Gap moved;             ///< Between the whole bodies, after their predicted moves.
  float correction = 0;  ///< See ContactRecord.

  /// Any of them.
  [[nodiscard]] bool has(std::uint32_t bits) const { return (flags & bits) != 0; }
  void set(std::uint32_t bits, bool on) { flags = (flags & ~bits) | (on ? bits : 0); }
  /// For a push that has no impulse of its own.
  void mark_as_pushing() { impulse = std::max(impulse, std::numeric_limits<float>::min()); }
  /// One of the two that keep a body on its axis.
  [[nodiscard]] bool is_rail() const { return slot_a == slot_b; }
  [[nodiscard]] bool at_sleeper() const {
    return (a == 0 || b == 0) && !has(at_wall) && !is_rail();
  }

  static constexpr std::uint32_t part_bits = 0xffff0000;
  [[nodiscard]] std::size_t part_a() const { return flags >> 16U & 0xffU; }
  [[nodiscard]] std::size_t part_b() const { return flags >> 24U; }
  void set_parts(std::size_t of_a, std::size_t of_b) {
    flags = (flags & ~part_bits) | static_cast<std::uint32_t>(of_a << 16U | of_b << 24U);
  }
};

static_assert(sizeof(Constraint) == 64 && offsetof(Constraint, a) == 16 &&
              offsetof(Constraint, normal) == 32 && offsetof(Constraint, moved) == 48);

}  // namespace shove::detail
