#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>
#include <shove/scene/scene.hpp>

namespace shove::scene {

/// An expected pose, depth or count was right for the whole scene, and may be wrong for a smaller.
enum class Causes {
  /// Only bodies that are out of the way go, unless that leaves twenty or more.
  keep,
  /// Steps, script and digits go too, as they always do for a limit on overlap.
  simplify,
};

/// Told how many bodies are left, on the job's own thread. It may be empty.
using BodyCount = std::function<void(std::size_t)>;

/// A small scene in which the first failing expectation still fails, for the same reason. Where the
/// expected value may no longer apply, Scene::caveat says so. If stopped, the smallest so far.
/// Throws Error if no expectation fails, or as check does.
[[nodiscard]] Scene shrink(const Scene& scene, Causes causes = Causes::keep,
                           const Progress& progress = {}, const BodyCount& count = {});

/// A small test from a run that passes: the steps from `first` to `last`, with only what affects
/// these bodies. In each step they are within 0.001 of where the whole run has them. It expects
/// their last poses, and what the scene expects of them alone in those steps and still holds.
/// If stopped, the smallest so far. Throws Error for steps out of order, or if none of the bodies
/// exists at `last`.
[[nodiscard]] Scene isolate(const Scene& scene, const std::vector<std::string>& bodies, int first,
                            int last, const Progress& progress = {}, const BodyCount& count = {});

}  // namespace shove::scene
