#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

// Where links are tied.

namespace shove::editor {

[[nodiscard]] inline Vec2 anchor_in_world(Pose body, Vec2 anchor) {
  return body.position + rotated(anchor, body.angle);
}
[[nodiscard]] inline Vec2 anchor_at(Pose body, Vec2 point) {
  return rotated(point - body.position, -body.angle) + 0.0F;
}
/// From one anchor to the other.
[[nodiscard]] float link_span(Pose a, Pose b, const PairRule& rule);

/// Those of the pairs that change when `place` is given each anchor off its body's centre, with
/// that body's name.
[[nodiscard]] std::vector<scene::Pair> retied(
    std::span<const scene::Pair> pairs, const std::function<Vec2(const std::string&, Vec2)>& place);
/// Likewise for the bodies that the changes resize, so that an anchor on an outline stays on it.
[[nodiscard]] std::vector<scene::Pair> retied_for_size(const scene::Runner& present,
                                                       std::span<const scene::SetBody> changes);

}  // namespace shove::editor
