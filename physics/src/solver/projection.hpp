#pragma once

#include "solver/island.hpp"

namespace shove::detail {

/// A wider swept box, which an island needs before it can be solved properly.
struct Request {
  std::uint32_t slot = 0;
  float slack = 0;
};

/// The last stage of an island, on which the guarantees rest. Whatever the direct solver proposed,
/// it leaves each move within its swept box, and each constraint no deeper than the start or the
/// tolerance. It always can, since standing still satisfies them all.
class Projection {
 public:
  Projection(State& state, const Frame& frame) : state_(state), frame_(frame) {}

  /// Unless it is `doubtful`, the proposal keeps its constraints. Where a swept box is too small
  /// and `requests` is not null, a larger one is asked for.
  void cut_short(const Island& island, bool doubtful, std::vector<Request>* requests);
  /// Last of all: cuts the moves of the bodies that flip, as far as that leaves them out of others'
  /// way. See Leftover::relaxation.
  void slow_down(const Island& island);

 private:
  struct Retreat {
    StepMove proposed;
    float fraction = 1;
    int cuts = 0;
  };

  [[nodiscard]] bool holds(Lane lane, float deepening) const;
  /// For that part of its move and turn: see AwakeBody::overshoot.
  [[nodiscard]] float overshoot(std::uint32_t slot, float part = 1) const;
  void begin(const Island& island);
  void set_fraction(std::uint32_t slot, float fraction);
  void cut(std::uint32_t slot, float fraction);
  void fit_swept_box(std::uint32_t slot, std::vector<Request>* requests);

  State& state_;
  const Frame& frame_;
  Buffer<Retreat> retreats_;  ///< By slot.
  Slots queue_;               ///< Constraints to check.
};

}  // namespace shove::detail
