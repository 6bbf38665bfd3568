#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "storage/frame.hpp"
#include "storage/row.hpp"

namespace shove::detail {

class PushLog;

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
  bool crowd = false;      ///< Too large to solve exactly. Set before the last stages.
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
