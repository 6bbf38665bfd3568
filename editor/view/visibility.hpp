#pragma once

#include <algorithm>

#include "view/camera.hpp"
#include "view/theme.hpp"
#include "workbench/frame.hpp"

namespace shove::editor {

/// Marks are left out on bodies smaller than this many points, where they would only hide them.
inline constexpr float least_marked_size = 12;

/// Tells which bodies are in view, and large enough for marks.
class Visibility {
 public:
  explicit Visibility(const Camera& camera)
      : view_(camera.visible()), least_(px(least_marked_size) / camera.scale) {}

  /// A thin body counts as small, unless `by_length`.
  [[nodiscard]] bool marked(const ShownBody* body, bool by_length = false) const {
    if (!body || body->hidden || !overlaps(body->box, view_)) return false;
    const Vec2 size = size_of(body->box);
    return body->selected ||
           (by_length ? std::max(size.x, size.y) / 2 : std::min(size.x, size.y)) >= least_;
  }
  [[nodiscard]] bool marked(const Frame& frame, BodyId a, BodyId b, Vec2 point) const {
    if (!holds(view_, point)) return false;
    const auto is_marked = [&](BodyId id) {
      const bool selected = !frame.has_small_selection() ||
                            std::ranges::find(frame.selected, id) != frame.selected.end();
      return (selected || frame.digest_of(id).size >= least_) && marked(frame.find(id));
    };
    return (is_marked(a) || is_marked(b)) && !frame.hides(a) && !frame.hides(b);
  }

 private:
  Aabb view_;
  float least_;
};

}  // namespace shove::editor
