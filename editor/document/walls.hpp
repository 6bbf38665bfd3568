#pragma once

#include <vector>

#include <shove/body.hpp>

// Walls and doors, from the lines that the user draws.

namespace shove::editor {

/// A wall along the line, longer by half its thickness at each end, which closes corners.
[[nodiscard]] BodyDef wall_between(Vec2 from, Vec2 to, float thickness);
/// The nearest point on the middle line of a wall that is a box. For any other body, the point.
[[nodiscard]] Vec2 along_wall(const BodyDef& wall, Vec2 point);
/// Whether the body is a wall that is a box, and the line runs along it, inside it.
[[nodiscard]] bool runs_within(const BodyDef& wall, Vec2 from, Vec2 to);
/// What is left of such a wall on either side of the line: two pieces, one or none.
[[nodiscard]] std::vector<BodyDef> cut_gap(const BodyDef& wall, Vec2 from, Vec2 to);
/// It swings both ways about `pivot`, and closes by itself.
[[nodiscard]] BodyDef door_between(Vec2 pivot, Vec2 tip, float thickness);

}  // namespace shove::editor
