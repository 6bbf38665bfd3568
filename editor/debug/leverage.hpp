#pragma once

#include <vector>

#include <shove/body.hpp>
#include <shove/geometry.hpp>

// What an impulse or a share means for a body that turns. A trace gives only the sum of its turns.

namespace shove::editor {

/// The point that it turns about.
[[nodiscard]] inline Vec2 pivot_of(const BodyDef& def) {
  return def.hinge ? def.hinge->pivot : def.position;
}

/// Radians for each unit of moment about that point. 0 if no push turns it.
[[nodiscard]] float inverse_inertia(const BodyDef& def);

/// The parts of a push by which a and b give way at their contact, by moving and by turning.
/// `moving` has the trace's two shares, which count only the moving.
[[nodiscard]] Vec2 gives_way(const BodyDef& a, const BodyDef& b, Vec2 point, Vec2 normal,
                             Vec2 moving);

/// Where the corners and round ends of either body come within `tolerance` of the other.
[[nodiscard]] std::vector<Vec2> touching_points(const BodyDef& a, const BodyDef& b,
                                                float tolerance);

}  // namespace shove::editor
