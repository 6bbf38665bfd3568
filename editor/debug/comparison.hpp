#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/runner.hpp>

namespace shove::editor {

struct CompareOptions {
  int steps =
      -1;  ///< The last one. Negative: default_compared_steps, or as far as a scene speaks of.
  float within = 0;  ///< A smaller difference is none.
  /// The step of the first run at which the second starts. None: see aligned_offset.
  std::optional<int> offset;
};

inline constexpr int default_compared_steps = 600;

/// Something in which two runs differ.
struct Difference {
  int step = 0;
  std::string body;  ///< Empty if it is of no one body.
  std::string text;  ///< One line, with the first run's value first.
};

/// Two runs side by side, with bodies matched by name. Steps are those of the first run.
struct Comparison {
  int offset = 0;
  int first_step = 0;
  /// From `first_step` on, the furthest that any point of a body is from its counterpart. A body
  /// that has none counts by its own size. It ends with the shorter recording.
  std::vector<float> distances;
  std::optional<Difference> parting;  ///< The first step with a distance, and its furthest body.
  /// The settings, fields and rules that differ up to then, and can have reached that body: its
  /// own, and the earliest of those that pushes have passed on to it. In order of step.
  std::vector<Difference> inputs;
  /// For each, the first of its own steps at which a recording does not replay.
  std::array<std::optional<int>, 2> divergences;

  [[nodiscard]] int last_step() const {
    return first_step + static_cast<int>(distances.size()) - 1;
  }
};

/// Two players' recordings need not start together. If one holds the other's first hash, that
/// lines them up; otherwise it is 0.
[[nodiscard]] int aligned_offset(const scene::Scene& a, const scene::Scene& b);

/// Throws Error as a Runner does, or if the two have no step in common.
[[nodiscard]] Comparison compare(std::shared_ptr<const scene::Scene> a,
                                 std::shared_ptr<const scene::Scene> b,
                                 const CompareOptions& options,
                                 const scene::Progress& progress = {});

}  // namespace shove::editor
