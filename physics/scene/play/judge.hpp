#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/runner.hpp>

#include "play/event_tally.hpp"
#include "play/limit_watch.hpp"

namespace shove::scene {

[[nodiscard]] double distance(Vec2 a, Vec2 b);
/// In degrees, the short way round.
[[nodiscard]] double angle_between(float a, float b);

/// Why one of these bodies cannot be judged now; empty if all are there.
[[nodiscard]] std::string absence(std::span<const std::string> bodies, const Runner& runner);

/// As the public check. `observe` is called at step 0 and after each step.
[[nodiscard]] Report check_observed(const Scene& scene, const Progress& progress,
                                    const std::function<void(const Runner&)>& observe);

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
  std::span<const Expectation> expectations_;
  EventTally events_;
  std::map<std::size_t, LimitWatch> watches_;  ///< By index.
};

}  // namespace shove::scene
