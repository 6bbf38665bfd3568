#pragma once

#include <vector>

#include <shove/body.hpp>

namespace shove::editor {

enum class Grip { rotate, resize };

struct Handle {
  Grip grip = Grip::resize;
  Vec2 side{0, 0};  ///< Which side or corner of the body's frame: each is -1, 0 or 1.
  Vec2 at{0, 0};
};

/// The rotation handle stands `stalk` beyond the body's top.
[[nodiscard]] std::vector<Handle> handles_of(const BodyDef& body, float stalk);

/// The body once the handle has been moved by `by`. A box keeps its opposite side in place; other
/// shapes keep their centre. No size gets below `least`.
[[nodiscard]] BodyDef resized(BodyDef body, const Handle& handle, Vec2 by, float least);

/// The angle that points the rotation handle at `target`, rounded to a multiple of `snap`.
[[nodiscard]] float angle_towards(const BodyDef& body, Vec2 target, float snap);

/// Rounds to the power of ten just below `grain`, so that dragged values read well in the file.
[[nodiscard]] float tidied(float value, float grain);
[[nodiscard]] Vec2 tidied(Vec2 value, float grain);

}  // namespace shove::editor
