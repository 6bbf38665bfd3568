#include "document/anchors.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Along each axis. An outline that is reshaped, and not scaled, counts as staying.
Vec2 growth_of(const Shape& before, const Shape& after) {
  if (before.index() != after.index()) return {1, 1};
  const Vec2 growth = size_of(bounding_box(after, {})) / size_of(bounding_box(before, {}));
  const bool free_form =
      std::holds_alternative<Polygon>(after) || std::holds_alternative<Compound>(after);
  constexpr float rounding = 1e-4F;
  const bool scaled =
      std::abs(growth.x - growth.y) <= rounding * growth.x && std::abs(growth.x - 1) > rounding;
  return !free_form || scaled ? growth : Vec2{1, 1};
}

}  // namespace

float link_span(Pose a, Pose b, const PairRule& rule) {
  return length(anchor_in_world(b, rule.anchors[1]) - anchor_in_world(a, rule.anchors[0]));
}

std::vector<scene::Pair> retied(std::span<const scene::Pair> pairs,
                                const std::function<Vec2(const std::string&, Vec2)>& place) {
  std::vector<scene::Pair> changed;
  for (const scene::Pair& pair : pairs) {
    scene::Pair next = pair;
    for (const int end : {0, 1}) {
      Vec2& anchor = next.rule.anchors[end];
      if (anchor != Vec2{0, 0}) anchor = place(end == 0 ? pair.a : pair.b, anchor);
    }
    if (next != pair) changed.push_back(std::move(next));
  }
  return changed;
}

std::vector<scene::Pair> retied_for_size(const scene::Runner& present,
                                         std::span<const scene::SetBody> changes) {
  std::unordered_map<std::string, Vec2> growths;
  for (const scene::SetBody& change : changes) {
    if (std::ranges::count(change.fields, "shape") > 0)
      growths[change.values.name] = growth_of(
          present.world().body(present.find(change.values.name)).shape, change.values.def.shape);
  }
  if (growths.empty()) return {};
  return retied(present.pairs(), [&](const std::string& name, Vec2 anchor) {
    return growths.contains(name) ? anchor * growths[name] : anchor;
  });
}

}  // namespace shove::editor
