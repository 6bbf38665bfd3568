#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shrink/failure.hpp"

namespace shove::scene {

/// Which bodies can have had a part in a failure. Each list leaves out the failing bodies, and has
/// those first that stayed furthest from them.
struct Involvement {
  std::vector<std::string> all;
  /// No chain of contacts or links led from these to the failing bodies in time.
  std::vector<std::string> unconnected;
  /// Nor would one, as far as can be told, had the failing bodies gone where they were meant to.
  std::vector<std::string> out_of_the_way;
};

/// Plays the scene up to its only expectation. Empty if `go_on` returned false.
[[nodiscard]] Involvement find_involvement(const Scene& scene, const Failure& failure,
                                           const std::function<bool()>& go_on);

}  // namespace shove::scene
