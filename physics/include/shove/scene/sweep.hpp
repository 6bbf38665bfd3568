#pragma once

#include <array>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/scene.hpp>

namespace shove::scene {

/// A range for one number of a body, as the scene starts or as the script adds that body.
struct Variation {
  std::string body;
  std::string field;  ///< Such as "mass", "velocity.x" or "radius".
  float low = 0;
  float high = 0;

  bool operator==(const Variation&) const = default;
};

/// One run of a sweep.
struct Trial {
  float value = 0;
  bool passed = false;
  /// Of the varied body, and then of up to three that the expectations name. Long ones are thinned.
  std::vector<std::vector<Vec2>> paths{};
};

/// Where in a range a scene's expectations hold.
struct Sweep {
  std::vector<Trial> trials;  ///< By value. Empty if it was stopped.
  std::vector<std::array<float, 2>>
      passes;                ///< The lowest and highest trial of each run of passes.
  bool logarithmic = false;  ///< The first trials lie at equal ratios, and not equally far apart.
};

/// Checks the scene at 33 values, on all cores, and then halves the gap at each change of verdict
/// twelve times. It can miss what lies wholly between two of the first values. Throws Error if the
/// scene has no expectations, or the body no such number, or for a range that the number cannot
/// have.
[[nodiscard]] Sweep sweep(const Scene& scene, const Variation& variation,
                          const Progress& progress = {});

/// The scene as one trial plays it, with no hashes and no state block. It is not validated. Throws
/// Error if there is no such body or number.
[[nodiscard]] Scene varied(Scene scene, const Variation& variation, float value);

}  // namespace shove::scene
