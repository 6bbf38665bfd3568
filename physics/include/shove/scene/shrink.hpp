#pragma once

#include <shove/scene/check.hpp>
#include <shove/scene/scene.hpp>

namespace shove::scene {

/// A small scene in which the first failing expectation still fails, for the same reason. If
/// stopped, the smallest so far. Throws Error if no expectation fails, or as check does.
[[nodiscard]] Scene shrink(const Scene& scene, const Progress& progress = {});

}  // namespace shove::scene
