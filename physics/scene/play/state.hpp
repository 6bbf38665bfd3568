#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <shove/scene/scene.hpp>
#include <shove/world.hpp>

#include "world/continuation.hpp"

// A scene's `state` block: what a world remembers besides its bodies, pair rules and settings.

namespace shove::scene {

using detail::WorldImage;

/// A scene of bodies, pairs and a state block. `appearance` gives each body all but its `def`, and
/// is also asked for the names of removed bodies whose events are still due.
[[nodiscard]] Scene scene_of(const WorldImage& image,
                             const std::function<Body(BodyId)>& appearance);

struct Resumed {
  World world;
  std::vector<BodyId> ids;  ///< One for each of Scene::bodies.
  std::vector<std::pair<BodyId, std::string>> removed;
};

/// Throws Error with the reason if the scene's state block cannot be used.
[[nodiscard]] Resumed resume(const Scene& scene);

}  // namespace shove::scene
