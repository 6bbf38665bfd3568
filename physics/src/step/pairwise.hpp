#pragma once

#include <cstdint>
#include <vector>

#include "broad/pair_cache.hpp"
#include "solver/push_log.hpp"
#include "step/contacts.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// The textbook solver: moves the bodies, then pushes each overlapping pair apart in sweep order.
class PairwiseSolver {
 public:
  /// Adds its pushes to each awake body's start and turn, and fits the swept boxes to where the
  /// bodies end.
  void solve(State& state, PairCache& cache, Frame& frame, int iterations, PushLog* log);

  /// The solid pairs that may touch, in order. Each that overlapped before the pushes counts as
  /// pushed.
  std::span<const Encounter> list_encounters(const State& state, Frame& frame);

 private:
  struct SweptPair {
    float left_a = 0;
    std::uint32_t a = 0;  ///< The one that the sweep meets first.
    float left_b = 0;
    std::uint32_t b = 0;

    auto operator<=>(const SweptPair&) const = default;
  };

  void find_pairs(const State& state, const Frame& frame);

  std::vector<SweptPair> pairs_;
  std::vector<Encounter> encounters_;
};

}  // namespace shove::detail
