#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

namespace shove::scene {

/// How a scene's only expectation fails.
struct Failure {
  Expectation expected;
  std::optional<Expectation> observed;  ///< None if its body did not exist.
  std::vector<std::string> bodies;      ///< Those it is about, sorted.
  int step = 0;                         ///< The first step from which it is bound to fail.
  std::optional<int> last_held;         ///< The last step before that whose state satisfied it.
  float error = 0;                      ///< By how much a box, a speed or a distance is passed.
  std::string words{};                  ///< What happened, if that has no measure.
};

/// None if the expectation holds, or if `go_on` returned false. Throws Error for an invalid scene.
[[nodiscard]] std::optional<Failure> find_failure(const Scene& scene,
                                                  const std::function<bool()>& go_on);

/// Whether `other` is about the same bodies, is wrong in the same values by about as much, and
/// like `original` did or did not hold at some earlier step.
[[nodiscard]] bool same_reason(const Failure& original, const Failure& other);

}  // namespace shove::scene
