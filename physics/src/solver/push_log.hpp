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
  };

  explicit PushLog(const State& state) : state_(state) {}

  /// Later pushes belong to this island, or to `none`.
  void begin_island(std::uint32_t island);
  /// Forgets the present island's pushes from a stage on, because they are made afresh.
  void restart_from(Stage stage);

  /// Slots a and b each take a share.
  void shared(std::uint32_t a, std::uint32_t b, const Shared& push);
  /// A row's bodies each take their share of a load, by their true masses.
  void pushed(const Problem& problem, const Row& row, float load, Stage stage, int iteration);
  /// Adds to the last push how its turns swung the bodies about their hinges.
  void add_swings(Vec2 a, Vec2 b) {
    entries_.back().push.move_a += a;
    entries_.back().push.move_b += b;
  }
  /// Slot b alone moves, because of slot a or `none`.
  void single(Stage stage, std::uint32_t a, std::uint32_t b, Vec2 move, float turn = 0);

  /// Notes where the movers are, for `moved_since_mark`.
  void mark(const Problem& problem);
  void moved_since_mark(const Problem& problem, Stage stage);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  const State& state_;
  std::vector<Entry> entries_;
  std::vector<Vec2> marks_;
  std::uint32_t island_ = none;
  std::size_t island_begin_ = 0;
};

/// Runs one stage, and logs each body's net move in it.
template <typename Run>
void logged(Problem& problem, Stage stage, Run run) {
  if (problem.log != nullptr) problem.log->mark(problem);
  run();
  if (problem.log != nullptr) problem.log->moved_since_mark(problem, stage);
}

}  // namespace shove::detail
