#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/runner.hpp>

#include "play/event_tally.hpp"

namespace shove::scene {

[[nodiscard]] double distance(Vec2 a, Vec2 b);
/// In degrees, the short way round.
[[nodiscard]] double angle_between(float a, float b);

struct DeepestOverlap {
  float depth = 0;
  int step = 0;
  std::vector<std::string> bodies;  ///< None if nothing overlaps.
};

[[nodiscard]] DeepestOverlap deepest_overlap(const Runner& runner);

/// Watches a run, and says how its expectations fare.
class Judge {
 public:
  /// The expectations must outlive the judge.
  explicit Judge(std::span<const Expectation> expectations);

  /// Call it at step 0 and after each step, before that step's script.
  void observe(const Runner& runner);
  /// How one of the expectations would fare if its step were the one last observed.
  [[nodiscard]] Verdict verdict(std::size_t index, const Runner& runner) const;

 private:
  struct OverlapWatch {
    std::size_t index = 0;
    DeepestOverlap deepest;
    std::optional<DeepestOverlap> first_over;
  };

  [[nodiscard]] Verdict overlap_verdict(std::size_t index, const Runner& runner) const;

  std::span<const Expectation> expectations_;
  EventTally events_;
  std::vector<OverlapWatch> watches_;  ///< By index.
};

}  // namespace shove::scene
