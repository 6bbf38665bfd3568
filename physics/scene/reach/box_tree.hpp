#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace shove::scene::reach {

using Point = glm::dvec2;

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// An upright box. It starts empty.
struct Rect {
  Point min{endless};
  Point max{-endless};

  [[nodiscard]] Rect with(const Rect& other) const {
    return {glm::min(min, other.min), glm::max(max, other.max)};
  }
  [[nodiscard]] Rect with(Point point) const { return with(Rect{point, point}); }
  [[nodiscard]] Rect grown(double by) const { return {min - by, max + by}; }
  [[nodiscard]] bool meets(const Rect& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
  [[nodiscard]] double distance_squared(Point point) const {
    const Point away = point - glm::clamp(point, min, max);
    return glm::dot(away, away);
  }
  [[nodiscard]] int longer_axis() const { return max.x - min.x >= max.y - min.y ? 0 : 1; }
};

/// A bounding volume hierarchy over items that do not move.
class BoxTree {
 public:
  /// Each item has a member `box`.
  template <class Item>
  explicit BoxTree(const std::vector<Item>& items) {
    std::vector<Node> leaves;
    leaves.reserve(items.size());
    for (const Item& item : items)
      leaves.push_back({item.box, static_cast<std::uint32_t>(leaves.size())});
    nodes_.reserve(2 * items.size());
    if (!leaves.empty()) build(leaves);
  }

  /// Calls `visit` with the index of each item whose box is `wanted`, those towards `first` before
  /// the others. What is wanted may shrink meanwhile.
  template <class Wanted, class Visit>
  void search(Point first, const Wanted& wanted, const Visit& visit, std::uint32_t at = 0) const {
    if (nodes_.empty() || !wanted(nodes_[at].box)) return;
    const Node& node = nodes_[at];
    if (node.second == 0) return visit(node.item);
    const bool second_first = first[node.axis] > node.split;
    search(first, wanted, visit, second_first ? node.second : at + 1);
    search(first, wanted, visit, second_first ? at + 1 : node.second);
  }

  template <class Visit>
  void within(const Rect& box, const Visit& visit) const {
    search(box.min, [&](const Rect& other) { return box.meets(other); }, visit);
  }

 private:
  /// Its first child follows it.
  struct Node {
    Rect box;
    std::uint32_t item = 0;
    std::uint32_t second = 0;  ///< 0 in a leaf.
    int axis = 0;
    double split = 0;
  };

  void build(std::span<Node> leaves) {
    if (leaves.size() == 1) return nodes_.push_back(leaves[0]);
    Rect box;
    Rect centres;
    for (const Node& leaf : leaves) {
      box = box.with(leaf.box);
      centres = centres.with(leaf.box.min + leaf.box.max);
    }
    const int axis = centres.longer_axis();
    const auto centre = [axis](const Node& leaf) {
      return (leaf.box.min[axis] + leaf.box.max[axis]) / 2;
    };
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             centre);
    const std::size_t at = nodes_.size();
    nodes_.push_back({box, 0, 0, axis, centre(leaves[half])});
    build(leaves.first(half));
    nodes_[at].second = static_cast<std::uint32_t>(nodes_.size());
    build(leaves.subspan(half));
  }

  std::vector<Node> nodes_;
};

}  // namespace shove::scene::reach
