#pragma once

#include <vector>

#include "storage/frame.hpp"

namespace shove::detail {

/// Begins and ends the contacts of sensors, once the bodies have their new poses. It follows each
/// pair's whole way through the step, turns and folds included. Sensors take no part in the
/// solver and wake nothing, so they change no other body's result.
class SensorPass {
 public:
  SensorPass(State& state, Frame& frame) : state_(state), frame_(frame) {}

  void run();

 private:
  struct Pair {
    std::uint32_t a = 0;  ///< The lower slot.
    std::uint32_t b = 0;
    std::uint32_t contact = none;
  };

  /// Part of the step in which both bodies go straight.
  struct Leg {
    float from = 0;
    float to = 1;
  };

  void list_pairs();
  void add_pairs_of(std::uint32_t slot, bool only_stirred);
  void add_folded_pairs(std::uint32_t slot);
  void add_sensor_pairs(std::uint32_t slot);
  /// Reports what happens on one leg. `touching` is for its start, and the result for its end.
  bool follow(const Pair& pair, const auto& way, Leg leg, bool touching, float end_distance);
  void update(const Pair& pair);

  State& state_;
  Frame& frame_;
  Buffer<Pair> pairs_;
  std::vector<std::uint64_t> stirred_bits_;  ///< By slot: awake, or a wall that has changed.
  Nearby near_;
  Buffer<CachedPair> neighbours_;
};

}  // namespace shove::detail
