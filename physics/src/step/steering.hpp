#pragma once

#include "broad/pair_cache.hpp"
#include "solver/push_log.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// Changes predicted moves before any pair is looked at: for piles, corner slip, carrying and
/// axes, in that order. The solver then treats each as the body's own, so walls hold as ever.
class Steering {
 public:
  Steering(State& state, PairCache& cache, Frame& frame)
      : state_(state), cache_(cache), frame_(frame) {}

  /// It may append to the awake bodies.
  void run(PushLog* log);

 private:
  struct Change {
    std::uint32_t cause = none;
    Vec2 move{0, 0};
    float turn = 0;  ///< Degrees.
  };
  struct Ride {
    float area = 0;  ///< Of the carrier's box.
    std::uint32_t carrier = 0;
    std::uint32_t rider = 0;
  };

  void add(Stage stage, std::uint32_t slot, Change change);
  /// Calls `visit` with each awake body that has the Options flag, also those that it wakes.
  void for_each_awake(std::uint32_t flag, void (Steering::*visit)(std::uint32_t));
  void keep_to_axis(std::uint32_t slot);
  void scatter(std::uint32_t slot);
  // Each of these has a file of its own.

  void slip(std::uint32_t slot);
  void find_rides();
  [[nodiscard]] float carried_part(const Ride& ride, Vec2 move);
  void carry();

  State& state_;
  PairCache& cache_;
  Frame& frame_;
  PushLog* log_ = nullptr;
  std::vector<std::uint64_t> steered_bits_;

  std::vector<Ride> rides_;
  Nearby near_;
};

}  // namespace shove::detail
