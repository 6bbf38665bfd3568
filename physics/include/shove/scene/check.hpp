#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

namespace shove::scene {

/// Told how far a long job is, from 0 to 1. Returning false stops the job. It may be empty, and is
/// called on the job's own thread.
using Progress = std::function<bool(float)>;

/// How one expectation fared.
struct Verdict {
  bool passed = false;              ///< False too if the check was stopped before its step.
  int step = 0;                     ///< Where to look: for a limit, the first step over it.
  std::vector<std::string> bodies;  ///< Its bodies; they may be gone by then, or be bounds_name.
  std::string expected;             ///< One line, such as "crate at [4.5, 0] within 0.01".
  std::string actual;               ///< Likewise.
  /// The expectation with the values that came out; none if its body did not exist, or for a reach.
  std::optional<Expectation> observed;
  /// By how much it failed at worst, in the unit of the value. 0 if it passed, and infinite if the
  /// failure has no measure.
  float error = 0;
};

/// How a whole scene fared.
struct Report {
  std::vector<Verdict> verdicts;  ///< One for each of Scene::expect, in order.
  std::optional<int> divergence;  ///< A recording's first step that did not replay.
  std::string warning;            ///< See Runner::warning.
  bool checked_anything = false;  ///< It has expectations or hashes, and was not stopped.

  /// Whether all expectations held and all hashes agreed. A scene with nothing to check fails.
  [[nodiscard]] bool passed() const;
  /// Each failure with its expected and actual value, one to a line; empty if it passed.
  [[nodiscard]] std::string failures() const;
};

/// Whether it says what is meant, as a limit does, and not what once came out.
[[nodiscard]] bool is_limit(const Expectation& expectation);
/// Whether Verdict::observed may take the failing expectation's place. No limit is ever loosened.
[[nodiscard]] bool can_accept(const Expectation& expectation, const Verdict& verdict);

/// Runs the scene to its last expectation or hash. Throws Error as a Runner does.
[[nodiscard]] Report check(const Scene& scene, const Progress& progress = {});

}  // namespace shove::scene
