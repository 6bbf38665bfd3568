#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "simd/kernels.hpp"
#include "step/frame.hpp"

namespace shove::detail {

class PushLog;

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

/// What an island needs before it can be solved properly.
struct Request {
  enum class Need : std::uint8_t { wake, slack, unbury };

  Need need = Need::wake;
  std::uint32_t slot = 0;
  float slack = 0;
};

/// The inverse masses at the two extremes of an island.
struct MassRange {
  float heaviest = std::numeric_limits<float>::max();
  float lightest = 0;

  void add(const Mover& mover) {
    heaviest = std::min(heaviest, mover.inverse_mass);
    lightest = std::max(lightest, mover.inverse_mass);
  }
};

/// One island's bodies and rows. Each mover's rows come together, in the order of the movers.
struct Problem {
  const State* state = nullptr;
  std::span<Mover> movers;
  std::span<Pair> pairs;  ///< Of the whole batch.

  std::span<Row> rows;
  // Set by survey_rows, so that the last stages need not walk a crowd's rows again.
  Buffer<std::uint32_t> held_rows;  ///< Those with an end that no push can move.
  float deepest_start = 0;
  MassRange masses;

  float least_launch = 0;  ///< The launch limit that turning bodies call for.
  PushLog* log = nullptr;

  /// Negative while the row is violated.
  [[nodiscard]] float room(const Row& row) const {
    return row.gap + dot(row.normal, movers[row.b].move - movers[row.a].move);
  }

  /// Takes back every push.
  void restart() const {
    for (Mover& mover : movers) mover.move = mover.own;
    for (Row& row : rows) row.load = 0;
  }

  /// True for a moving infinite mass.
  [[nodiscard]] bool is_unstoppable(std::uint32_t mover) const {
    return mover != 0 && movers[mover].inverse_mass == 0;
  }
};

/// Rule 6: whatever `move` adds to `own` is cut to what cancels part of `own`, plus `allowance`.
inline Vec2 only_stopped(Vec2 own, Vec2 move, float allowance) {
  const Vec2 change = move - own;
  const float distance = length(change);
  if (distance == 0) return move;
  const float most = std::max(-dot(own, change) / distance, 0.0F) + allowance;
  return distance <= most ? move : own + change * (most / distance);
}

}  // namespace shove::detail
