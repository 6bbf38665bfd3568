#pragma once

#include <cstdint>
#include <vector>

#include <shove/trace.hpp>

#include "solver/problem.hpp"

namespace shove::detail {

/// Collects the pushes of a traced step. It only ever reads what the solver does.
class PushLog {
 public:
  struct Entry {
    TracePush push;
    std::uint32_t island = none;
  };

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

  explicit PushLog(const State& state) : state_(state) {}

  /// Later pushes belong to this island, whose bodies are at their predicted moves.
  void begin_island(std::uint32_t island, const Problem& problem);
  /// Later pushes belong to none.
  void end_islands() { island_ = none; }

  /// Slots a and b each take a share.
  void shared(std::uint32_t a, std::uint32_t b, const Shared& push);
  /// So do the island's two bodies.
  void shared(const Constraint& constraint, const Shared& push);
  /// Adds to the last push how its turns swung the bodies about their hinges.
  void add_swings(Vec2 a, Vec2 b) {
    entries_.back().push.move_a += a;
    entries_.back().push.move_b += b;
  }
  /// Slot b alone moves, because of slot a or `none`.
  void single(Stage stage, std::uint32_t a, std::uint32_t b, Vec2 move, float turn = 0);

  /// Logs each body's move that no push so far accounts for.
  void net(const Problem& problem, Stage stage);
  /// An exact solution: constraint by constraint where its impulses tell the story, or else net.
  void exact(const Problem& problem, Stage stage);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  struct Motion {
    DVec2 move{0, 0};
    double turn = 0;
  };

  [[nodiscard]] static Motion motion_of(const Problem& problem, std::size_t body);

  const State& state_;
  std::vector<Entry> entries_;
  std::vector<Motion> logged_;  ///< By body of the island.
  std::uint32_t island_ = none;
};

}  // namespace shove::detail
