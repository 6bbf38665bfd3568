#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <shove/trace.hpp>

#include "storage/frame.hpp"

namespace shove::detail {

/// Collects the pushes of a traced step. It only ever reads what the solver does.
class PushLog {
 public:
  struct Shared {
    Stage stage = Stage::push;
    int iteration = 0;
    Vec2 normal{1, 0};
    float depth = 0;
    float share_a = 0;
    float share_b = 0;
    float turn_a = 0;
    float turn_b = 0;
    float load = 0;
    bool carried = false;
  };

  PushLog(const State& state, const Frame& frame)
      : state_(state), frame_(frame), logged_(state.bodies.size()) {}

  /// Slots a and b each take a share.
  void shared(std::uint32_t a, std::uint32_t b, const Shared& push);
  /// Adds to the last push how its turns swung the bodies about their hinges.
  void add_swings(Vec2 a, Vec2 b) {
    pushes_.back().move_a += a;
    pushes_.back().move_b += b;
  }
  /// Slot b alone moves, because of slot a or `none`.
  void single(Stage stage, std::uint32_t a, std::uint32_t b, Vec2 move, float turn = 0,
              int iteration = 0);

  // The rest follow the robust solver, from the predicted moves on.

  void note_warm_start();
  /// What the passes did to those of the bodies that are in crowds.
  void crowd(std::span<const std::uint32_t> slots);
  /// The body's move that no push so far accounts for.
  void net(Stage stage, std::uint32_t slot, std::uint32_t cause, int iteration = 0);
  /// The same, as the work of the neighbours that the direct solver has solved it with.
  void jam(std::uint32_t slot);
  /// All that is left: contact by contact where the impulses tell the story, or else net.
  void finish();

  [[nodiscard]] const std::vector<TracePush>& pushes() const { return pushes_; }

 private:
  struct Motion {
    DVec2 move{0, 0};
    double turn = 0;
  };

  [[nodiscard]] Motion unexplained(std::uint32_t slot) const;
  /// The neighbour that bore on it most in that direction.
  [[nodiscard]] std::uint32_t cause_of(std::uint32_t slot) const;
  [[nodiscard]] bool is_coupled(std::uint32_t slot) const;
  /// The depth is shared as `share_a` says.
  void log_lane(Lane lane, Shared push);
  void log_impulse(Lane lane, Stage stage, int iteration, float impulse);

  const State& state_;
  const Frame& frame_;
  std::vector<TracePush> pushes_;
  std::vector<Motion> logged_;  ///< By slot.
  std::vector<float> warm_;     ///< By constraint.
};

}  // namespace shove::detail
