#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "document/placing.hpp"

// Where many bodies go. An axis is 0 for x, and 1 for y.

namespace shove::editor {

/// The most bodies that one repeat, or one stroke of the brush, adds.
inline constexpr int max_added_bodies = 10'000;

/// How a selection is repeated.
struct Pattern {
  enum class Kind { row, grid, ring };

  Kind kind = Kind::row;
  int count = 5;  ///< With the original. Of a grid, the columns.
  int rows = 3;
  Vec2 step{1, 0};   ///< From one of a row to the next.
  Vec2 cell{1, -1};  ///< From one column of a grid to the next, and from one row.
  Vec2 centre{0, 0};
  bool turns = true;  ///< The copies of a ring turn with it.

  [[nodiscard]] std::size_t copies() const;
  /// One for each copy of what has its middle at `origin`.
  [[nodiscard]] std::vector<RigidMove> moves(Vec2 origin) const;
};

/// The box round all of them, of which there must be one.
[[nodiscard]] Aabb box_round(std::span<const Aabb> boxes);
/// How far each box goes for all to share the outermost low edge (at 0), high edge (at 1) or
/// middle.
[[nodiscard]] std::vector<float> aligning(std::span<const Aabb> boxes, int axis, float at);
/// How far each goes for the gaps between them to be equal. The first and last along it stay.
[[nodiscard]] std::vector<float> distributing(std::span<const Aabb> boxes, int axis);
/// Its mirror image in the line at which that coordinate is `at`.
[[nodiscard]] BodyDef mirrored(BodyDef body, int axis, float at);

}  // namespace shove::editor
