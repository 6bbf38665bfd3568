#pragma once

#include "broad/pair_cache.hpp"
#include "step/admission.hpp"
#include "step/planes.hpp"

namespace shove::detail {

/// A body has constraints only with what it was expected to reach. This widens the reach of one
/// that goes further, and finds its new neighbours.
class Growth {
 public:
  Growth(State& state, PairCache& cache, Frame& frame, Admission& admission, Planes& planes)
      : state_(state), cache_(cache), frame_(frame), admission_(admission), planes_(planes) {}

  /// Keeps the move that it has been given.
  AwakeBody& wake(std::uint32_t slot);

  /// Gives its swept box at least that much slack.
  void widen(std::uint32_t slot, float slack);

  /// Widens it if it has outrun its swept box.
  void follow(std::uint32_t slot);

  /// Admits and prepares the new constraints of the bodies that have grown, and returns them. The
  /// growth is passed on through `depth` sleepers, or a push would cross a sleeping row one body at
  /// a time.
  const Marks& admit(int depth = 0);

 private:
  State& state_;
  PairCache& cache_;
  Frame& frame_;
  Admission& admission_;
  Planes& planes_;
  Marks grown_;
  Marks changed_;
  Marks ends_;
  std::vector<std::pair<std::uint32_t, float>> sleepers_;
};

}  // namespace shove::detail
