#include "debug/crossing.hpp"

#include <algorithm>
#include <array>

#include "debug/meeting.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Of the smaller width. Bodies that collide may be pressed together by nearly as much.
constexpr float least_inside = 0.15F;

/// Measures two shapes against each other.
class PairGauge {
 public:
  PairGauge(const Shape& a, const Shape& b)
      : a_(a),
        b_(b),
        width_(std::min(shorter_side(bounding_box(a, {})), shorter_side(bounding_box(b, {})))) {}

  [[nodiscard]] Separation at(const PosePair& poses) const {
    return separation(a_, poses.a, b_, poses.b);
  }
  /// In widths of the smaller.
  [[nodiscard]] float depth_at(const PosePair& poses) const {
    const bool near = overlaps(bounding_box(a_, poses.a), bounding_box(b_, poses.b));
    return near ? at(poses).depth() / width_ : 0;
  }

  /// Whether they are inside each other on the straight way between two places, or at its end.
  [[nodiscard]] bool enters(const PosePair& from, const PosePair& to) const {
    if (depth_at(to) > least_inside) return true;
    const Pose start{from.a.position - from.b.position, to.a.angle};
    const Pose end{to.a.position - to.b.position, to.a.angle};
    const Vec2 move = end.position - start.position;
    const Pose still{{0, 0}, to.b.angle};
    if (length(move) < least_inside * width_ || !in_range(start.position) ||
        !in_range(end.position) || !in_range(move) ||
        !overlaps(merged(bounding_box(a_, start), bounding_box(a_, end)), bounding_box(b_, still)))
      return false;
    World alone;
    alone.add({b_, still.position, still.angle});
    const auto in = alone.cast_shape(a_, start, move, {}, StartInside::hit);
    const auto out = alone.cast_shape(a_, end, -move, {}, StartInside::hit);
    if (!in || !out) return false;
    // Half way is deepest in a convex shape, but may lie between the parts of a compound.
    const float chord = 1 - out->fraction - in->fraction;
    const float just_in = std::min(width_ / length(move), chord / 2);
    return std::ranges::any_of(std::array{chord / 2, just_in}, [&](float beyond) {
      const Pose there{start.position + move * (in->fraction + beyond), start.angle};
      return depth_at({there, still}) > least_inside;
    });
  }

 private:
  const Shape& a_;
  const Shape& b_;
  float width_;
};

}  // namespace

std::optional<Crossing> find_crossing(const Shape& a, const Shape& b,
                                      std::span<const PosePair> path, int last_step) {
  const PairGauge gauge(a, b);
  const auto inside = [&](std::size_t index) { return gauge.depth_at(path[index]) > least_inside; };
  const auto step_of = [&](std::size_t index) {
    return last_step - static_cast<int>(path.size() - 1 - index);
  };
  for (std::size_t last = path.size(); last-- > 1;) {
    if (!inside(last - 1) && !gauge.enters(path[last - 1], path[last])) continue;
    std::size_t first = last;
    while (first > 0 && inside(first - 1)) --first;
    // They were inside each other from the start, so nothing is known of how they met.
    if (first == 0) return std::nullopt;
    const PosePair& before = path[first - 1];
    Crossing found{step_of(first), step_of(last), !inside(last)};
    found.through = found.ended && dot(gauge.at(before).normal, gauge.at(path[last]).normal) < 0;
    found.deep = std::ranges::any_of(path.subspan(first, last + 1 - first), [&](const auto& poses) {
      return gauge.depth_at(poses) > 0.5F;
    });
    found.move = length(path[first].a.position - before.a.position -
                        (path[first].b.position - before.b.position));
    return found;
  }
  return std::nullopt;
}

std::string why_crossed(scene::Runner before, const std::string& a, const std::string& b,
                        const Crossing& crossing) {
  const auto poses = [&]() -> std::optional<PosePair> {
    const World& world = before.world();
    if (!world.contains(before.find(a)) || !world.contains(before.find(b))) return std::nullopt;
    return PosePair{world.pose(before.find(a)), world.pose(before.find(b))};
  };
  const std::optional<PosePair> arrived = poses();
  before.apply_script();
  const std::optional<PosePair> placed = poses();
  if (!arrived || !placed) return "";
  if (std::string why = why_no_push(before, before.find(a), before.find(b)); !why.empty())
    return why;

  const Shape shape_a = before.world().body(before.find(a)).shape;
  const Shape shape_b = before.world().body(before.find(b)).shape;
  if (PairGauge(shape_a, shape_b).enters(*arrived, *placed)) {
    const bool first = arrived->a != placed->a;
    const Pose from = first ? arrived->a : arrived->b;
    const Pose to = first ? placed->a : placed->b;
    if (from == to) return "The script changed a shape.";
    return (first ? a : b) + " was teleported from " +
           (from.position != to.position ? brief(from.position) + " to " + brief(to.position)
                                         : brief(from.angle) + "° to " + brief(to.angle) + "°") +
           ", and a teleport touches nothing on the way.";
  }
  const Settings& settings = before.world().settings();
  if (settings.solver == Solver::pairwise || !settings.continuous) {
    if (!crossing.through) return "";
    return "One moved by " + brief(crossing.move) + " against the other. " +
           (settings.solver == Solver::pairwise
                ? "The pairwise solver only looks where a move ends."
                : "Continuous is off in the settings.");
  }
  if (!crossing.through || !crossing.deep) return "";
  return "They did collide, and were pressed through each other." +
         limits_on_push(before, before.find(a), before.find(b));
}

std::string describe(const Crossing& crossing) {
  const std::string first = grouped(crossing.first_step);
  if (!crossing.ended) return "In step " + first + " one went into the other.";
  return (crossing.first_step == crossing.last_step
              ? "In step " + first
              : "In steps " + first + " to " + grouped(crossing.last_step)) +
         (crossing.through ? " one crossed the other." : " one went into the other and out again.");
}

}  // namespace shove::editor
