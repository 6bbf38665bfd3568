#pragma once

#include <vector>

#include <shove/body.hpp>

namespace shove::editor {

/// In points.
inline constexpr float grab_radius = 6;
inline constexpr float stalk_length = 24;

enum class HandleKind { rotate, resize, rotate_all, corner, velocity, spin, pivot, limit, anchor };

/// For the undo history.
[[nodiscard]] const char* name_of(HandleKind kind);

struct Handle {
  HandleKind kind = HandleKind::resize;
  Vec2 side{0, 0};  ///< Which side or corner of the body's frame: each is -1, 0 or 1.
  Vec2 at{0, 0};
  int index = 0;  ///< Which corner of a polygon, or end of the limits or of a link.
};

/// The rotation handle stands `stalk` beyond the body's top. Where two coincide, the first wins.
[[nodiscard]] std::vector<Handle> handles_of(const BodyDef& body, float stalk);

/// The body once the handle has been moved by `by`. A box keeps its opposite side in place; other
/// shapes keep their centre. No size gets below `least`.
[[nodiscard]] BodyDef resized(BodyDef body, const Handle& handle, Vec2 by, float least);

/// The body once any of its handles is at `to`. `grain` rounds lengths, and `degrees` angles.
[[nodiscard]] BodyDef dragged(BodyDef body, const Handle& handle, Vec2 to, float grain,
                              float degrees);

}  // namespace shove::editor
