#pragma once

#include <span>
#include <vector>

#include <shove/body.hpp>

// Where an edit puts a body. Distances come from the engine's geometry.

namespace shove::editor {

inline constexpr float snap_degrees = 15;

/// Geometry throws for any other body, which must not happen while drawing.
[[nodiscard]] bool is_valid(const BodyDef& def);

[[nodiscard]] float snapped(float value, double spacing);
[[nodiscard]] Vec2 snapped(Vec2 point, double spacing);

/// If the edit changed the pose and left the hinge alone, the hinge follows the body rigidly.
void carry_hinge(const BodyDef& before, BodyDef& after);
/// Attaches it so that it stays where it is.
void attach_in_place(BodyDef& sensor, Pose owner);
/// Turns the body about a point of the world, with its velocity.
void turn_about(BodyDef& body, Vec2 centre, float degrees);

/// A turn about a point, and then a shift.
struct RigidMove {
  Vec2 shift{0, 0};
  Vec2 centre{0, 0};
  float degrees = 0;
};

/// With its velocity and its hinge.
[[nodiscard]] BodyDef moved(const BodyDef& body, const RigidMove& move);

/// The move that brings one of `moving` to touch one of `others`, or two of them in a corner. Zero
/// if no gap or overlap is within `reach`.
[[nodiscard]] Vec2 move_to_touch(std::span<const BodyDef> moving,
                                 std::span<const BodyDef* const> others, float reach);
/// Where b overlaps a by `depth` along their normal; a negative depth is a gap. Throws Error if the
/// shapes cannot overlap that deeply.
[[nodiscard]] Vec2 position_at_depth(const BodyDef& a, BodyDef b, float depth);

/// A body about the outline's centre of area. Throws what split_outline does.
[[nodiscard]] BodyDef body_of_outline(std::vector<Vec2> points, float grain);

/// Rounds to the power of ten just below `grain`, so that dragged values read well in the file.
[[nodiscard]] float tidied(float value, float grain);
[[nodiscard]] Vec2 tidied(Vec2 value, float grain);

}  // namespace shove::editor
