#pragma once

#include <cstdint>

#include <shove/math.hpp>

namespace shove::detail {

/// The bits of Row::marks.
struct Mark {
  static constexpr std::uint32_t likely = 1;    ///< Crossed, or it pushed in the last step.
  static constexpr std::uint32_t violated = 2;  ///< Crossed by the bodies' own moves.
  static constexpr std::uint32_t deep = 4;      ///< A bad start.
  /// Slow, and not at a seam: alone, it is pushed by the pair's MTV.
  static constexpr std::uint32_t plain = 8;
  static constexpr std::uint32_t undrawn = 16;      ///< The kernels could not draw it.
  static constexpr std::uint32_t unstoppable = 32;  ///< One end is a moving infinite mass.
  static constexpr std::uint32_t at_wall = 64;
  static constexpr std::uint32_t at_sleeper = 128;
  static constexpr std::uint32_t in_contact = 256;
  static constexpr std::uint32_t buried = 512;    ///< A bad start in something that stays put.
  static constexpr std::uint32_t general = 1024;  ///< The kernels cannot even measure its pair.
};

/// A line between two convex parts, which their relative move may not cross. The parts cannot meet
/// on their own sides of it, however far they move: that is what makes walls hold.
struct alignas(16) Row {
  std::uint32_t a = 0;  ///< Movers.
  std::uint32_t b = 0;
  std::uint32_t pair = 0;  ///< Within the batch.
  float load = 0;          ///< Mass times distance, as pushed so far. Never negative.

  Vec2 normal{1, 0};
  float gap = 0;   ///< The room along the normal before any move.
  float mass = 0;  ///< 1 / (the sum of the inverse masses), or 0 if both are infinite.

  float slop = 0;
  float last_load = 0;  ///< Of its contact.
  std::uint16_t part_a = 0;
  std::uint16_t part_b = 0;
  std::uint32_t marks = 0;

  [[nodiscard]] bool deep() const { return (marks & Mark::deep) != 0; }
  [[nodiscard]] bool plain() const { return (marks & Mark::plain) != 0; }
  void mark(std::uint32_t bits, bool on) { marks = (marks & ~bits) | (on ? bits : 0); }
};

}  // namespace shove::detail
