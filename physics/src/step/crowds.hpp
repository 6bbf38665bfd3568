#pragma once

#include <span>

#include "solver/island.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A crowd is an island that is too dear to solve exactly, and that is left to the passes. This
/// gives its bodies the masses with which those converge, and reads their results.
///
/// A body under load gets added mass in proportion, which goes on with its last move. That changes
/// neither where a jam rests nor how fast a crowd moves as a whole, but passes converge as if the
/// masses were even, and a light body is not shot out from between heavy ones. A driver gets a
/// finite mass, so large that only a jam can slow it.
class Crowds {
 public:
  Crowds(State& state, Frame& frame) : state_(state), frame_(frame) {}

  /// Before the constraints are prepared: sets Frame::scale, and weighs each crowd's bodies.
  void weigh_all();

  /// Within a step: makes an island of awake bodies a crowd, and weighs them.
  void found(Island& island);

  // These three are for the bodies that were weighed last.

  /// Lets each very fast one go only a little way past its first hit. Passes would fling all that
  /// lies along its whole path, even behind the wall that stops it.
  /// Returns their constraints, which must be prepared again for the shorter moves.
  const Marks& shorten_fast_moves();
  /// After each pass: puts those that have axes or limits back within them.
  void guide();
  /// After the passes: gives each driver all of its move, or what a jam leaves of it.
  void finish();

  /// Gives the direct solver what it would find outside a crowd: whole predicted moves, and bounds
  /// that undo shallow overlap.
  void hand_over(const Island& island);

  /// Cuts a move or a turn that the passes have made too long.
  void limit(std::uint32_t slot);

 private:
  struct Guided {
    std::uint32_t slot = 0;
    Vec2 axis{0, 0};  ///< Zero until it has moved.
  };

  void take_census();
  void measure_masses();
  void weigh(std::span<const std::uint32_t> slots);
  void weigh_driver(std::uint32_t slot);
  void find_pressing(std::span<const std::uint32_t> slots);
  void ease_off(std::uint32_t slot);

  State& state_;
  Frame& frame_;
  Island island_;
  Marks counted_;
  Marks pressing_;
  Slots awake_;  ///< Of all crowds.
  Slots drivers_;
  Slots fast_;
  Slots first_hits_;  ///< The constraints at which those were cut short.
  Marks shortened_;
  Buffer<Guided> guided_;
  // Over all crowds. Masses are known to within a factor of two.
  float common_inverse_mass_ = 1;  ///< Of the heaviest kind that is more than a few exceptions.
  float total_mass_ = 0;
  float longest_move_ = 0;
};

}  // namespace shove::detail
