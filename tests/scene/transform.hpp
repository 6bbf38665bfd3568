#pragma once

#include <shove/scene/scene.hpp>

namespace shove::scene::testing {

/// Scales, then turns about the origin, then shifts.
struct Transform {
  float scale = 1;
  float degrees = 0;
  Vec2 shift{0, 0};
};

/// Bounds stay upright, so a scene that has them turns only by right angles.
[[nodiscard]] bool can_turn(const Scene& scene, float degrees);

/// The same scene and expectations elsewhere. Tolerances on lengths scale; no other changes.
[[nodiscard]] Scene transformed(Scene scene, const Transform& transform);

}  // namespace shove::scene::testing
