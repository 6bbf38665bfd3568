#pragma once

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

/// A small scene in which the first failing expectation still fails, for the same reason. Where the
/// expected value may no longer apply, Scene::caveat says so. If stopped, the smallest so far.
/// Throws Error if no expectation fails, or as check does.
[[nodiscard]] Scene shrink_with(const Scene& scene, Causes causes, const Progress& progress = {});
/// With Causes::keep.
[[nodiscard]] Scene shrink(const Scene& scene, const Progress& progress = {});

}  // namespace shove::scene
