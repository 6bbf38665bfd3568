#pragma once

#include <optional>
#include <span>
#include <string>

#include <shove/scene/runner.hpp>

// When one body went through another, and what let it.

namespace shove::editor {

/// Two bodies after one step.
struct PosePair {
  Pose a;
  Pose b;
};

/// The steps in which two bodies were deep in each other, or passed through each other.
struct Crossing {
  int first_step = 0;
  int last_step = 0;
  bool ended = false;    ///< They have come out again,
  bool through = false;  ///< and on the far side.
  bool deep = false;     ///< After some step, half of the smaller was in the other.
  float move = 0;        ///< Of one against the other, in the first step.

  bool operator==(const Crossing&) const = default;
};

/// The latest. `path` has each step's poses, up to those of `last_step`.
[[nodiscard]] std::optional<Crossing> find_crossing(const Shape& a, const Shape& b,
                                                    std::span<const PosePair> path, int last_step);

/// Why the two did not collide in the crossing's first step. `before` stands at the step before
/// that, with its script yet to apply. Empty if nothing kept them from it.
[[nodiscard]] std::string why_crossed(scene::Runner before, const std::string& a,
                                      const std::string& b, const Crossing& crossing);

/// Such as "In step 2 one crossed the other."
[[nodiscard]] std::string describe(const Crossing& crossing);

}  // namespace shove::editor
