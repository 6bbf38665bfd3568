#pragma once

#include <span>
#include <vector>

#include "broad/pair_cache.hpp"
#include "solver/island_solver.hpp"

namespace shove::detail {

/// Between two rounds of a step: gives the islands what they asked for, and finds the awake bodies
/// that must be solved again.
class Rounds {
 public:
  Rounds(State& state, PairCache& cache, Frame& frame)
      : state_(state), cache_(cache), frame_(frame) {}

  /// Ends `round`.
  void begin(int round);
  /// Its bodies will be solved again.
  void retire(std::uint32_t island);
  void grant(std::span<Request> requests, PushLog* log);
  /// In order. They pair with no other awake body.
  [[nodiscard]] std::span<const std::uint32_t> members();

 private:
  void enlist(std::uint32_t index);
  /// With its island, if it has one.
  void recall(std::uint32_t awake);
  void recall_neighbours(std::uint32_t slot);
  void wake_around(std::size_t first_awake, int depth);

  State& state_;
  PairCache& cache_;
  Frame& frame_;
  int round_ = 0;
  std::vector<std::uint64_t> enlisted_;  ///< A bit for each awake body, until they become members.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> stretched_;  ///< Slots.
  Nearby near_;
};

}  // namespace shove::detail
