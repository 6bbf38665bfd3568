#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/runner.hpp>

namespace shove::scene {

/// What a limit is set against, in one step.
struct Reading {
  float value = 0;  ///< A depth, a speed or a distance. Infinite for a failure with no measure.
  int step = 0;
  std::vector<std::string> bodies{};
  Vec2 position{0, 0};  ///< Of a body that should be inside a box.
  std::string words{};  ///< Where no number tells what happened.
};

/// It has no bodies if nothing overlaps.
[[nodiscard]] Reading deepest_overlap(const Runner& runner);

/// Follows one expectation that has a range of steps, and keeps its worst and its first failure.
class LimitWatch {
 public:
  /// The expectation must outlive the watch.
  explicit LimitWatch(const Expectation& expectation) : expectation_(&expectation) {}

  /// Call it in each step. The watches of one step share `overlap`, which starts empty.
  void observe(const Runner& runner, std::optional<Reading>& overlap);
  /// Of the steps so far, the last of which is `step`.
  [[nodiscard]] Verdict verdict(int step) const;
  [[nodiscard]] const std::optional<Reading>& worst() const { return worst_; }

 private:
  const Expectation* expectation_;
  Aabb passed_through_{};  ///< Round the box, and the positions of a body that should be in it.
  std::optional<Reading> worst_;
  std::optional<Reading> first_over_;
};

}  // namespace shove::scene
