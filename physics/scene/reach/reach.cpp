#include <cmath>
#include <limits>
#include <set>

#include <shove/scene/reach.hpp>

#include "reach/floor_plan.hpp"
#include "reach/leaks.hpp"

namespace shove::scene {
namespace reach {
namespace {

/// A gap within this share of the body's width only just fits or misses.
constexpr double only_just = 0.1;
/// The body touches what it would overlap at this scale.
constexpr double touching_scale = 1.01;
/// A body that only just misses a gap gets this many of its widths from the gap's mouth.
constexpr double approach = 0.4;

/// The patches that the body can get to.
class Region {
 public:
  Region(const Level& level, const Progress& progress)
      : obstacles(level.obstacles(Level::snug)),
        faces(level.one_way_faces()),
        level_(level),
        frame_(level.frame(obstacles, faces)),
        plan_(level, obstacles, faces, faces.size(), frame_, progress),
        patches_(take_reached()),
        tree_(patches_) {}

  [[nodiscard]] bool leaks() const { return std::ranges::any_of(patches_, &Patch::outside); }

  [[nodiscard]] bool comes_within(Point point, double radius) const {
    bool found = false;
    tree_.search(
        point,
        [&](const Rect& box) { return !found && box.distance_squared(point) <= radius * radius; },
        [&](std::uint32_t index) { found = distance_to(patches_[index], point) <= radius; });
    return found;
  }

  [[nodiscard]] bool touches(const BodyDef& other) const {
    bool found = false;
    for (const Obstacle& goal : level_.obstacles_of(other, touching_scale)) {
      const Rect both = frame_.with(goal.box);
      if ((both.min != frame_.min || both.max != frame_.max) && leaks()) return true;
      const std::vector<Point> corners = corners_of(goal, level_.arc_error());
      tree_.search(
          goal.core.front(), [&](const Rect& box) { return !found && box.meets(goal.box); },
          [&](std::uint32_t index) { found = overlaps(patches_[index], corners); });
    }
    return found;
  }

  void describe(Reach& result) const {
    for (const Patch& patch : patches_) {
      result.area += patch.area * level_.unit() * level_.unit();
      plan_.for_each_edge(patch, [&](Point from, Point to) {
        result.border.push_back({level_.to_world(from), level_.to_world(to)});
      });
    }
  }

  const std::vector<Obstacle> obstacles;
  const std::vector<Cut> faces;

 private:
  std::vector<Patch> take_reached() {
    const std::optional<std::uint32_t> start = plan_.patch_near({0, 0});
    if (!start) return {};
    const std::vector<bool> reached = plan_.flood({*start});
    std::vector<Patch> taken;
    for (std::size_t index = 0; index < reached.size(); ++index) {
      if (reached[index]) taken.push_back(std::move(plan_.patches[index]));
    }
    return taken;
  }

  const Level& level_;
  Rect frame_;
  FloorPlan plan_;
  std::vector<Patch> patches_;
  BoxTree tree_;
};

/// `scale` is that of the body in the obstacles which gave the throat.
Gap gap_at(const Level& level, const Throat& throat, double scale) {
  const double needed = level.width_along(throat.narrows.normal);
  return {level.to_world(throat.point),
          static_cast<float>((throat.narrows.gap + scale * needed) * level.unit()),
          static_cast<float>(needed * level.unit())};
}

/// They are the narrow throats of a slightly smaller body.
void add_close_calls(const Level& level, const Region& region, const Progress& progress,
                     Reach& result) {
  constexpr double scale = 1 - only_just;
  const double longest = std::hypot(level.width_along({1, 0}), level.width_along({0, 1}));
  std::set<std::tuple<bool, double, double>> marked;
  for (const Throat& throat :
       find_throats(level.obstacles(scale), level.width(), 0, 2 * only_just * longest, progress)) {
    const Gap gap = gap_at(level, throat, scale);
    if (gap.width > (1 + only_just) * gap.needed) continue;
    const bool fits = gap.width > Level::snug * gap.needed;
    const Narrows& narrows = throat.narrows;
    const auto is_near = [&](Point mouth) {
      return glm::distance(mouth, throat.point) < 2 * level.width() &&
             region.comes_within(mouth, approach * level.width());
    };
    if (!is_near(narrows.first) && !is_near(narrows.last)) continue;
    const Point place = glm::floor(throat.point / level.width());
    if (marked.emplace(fits, place.x, place.y).second)
      (fits ? result.only_just_fits : result.only_just_misses).push_back(gap);
  }
}

}  // namespace
}  // namespace reach

Reach find_reach(const World& world, BodyId body, const Progress& progress) {
  bool stopped = false;
  const auto third = [&](float number) -> Progress {
    return [&, number](float share) {
      stopped = stopped || (progress && !progress((number + share) / 3));
      return !stopped;
    };
  };
  const reach::Level level(world, body);
  const reach::Region region(level, third(0));
  if (stopped) return {};
  Reach result;
  region.describe(result);
  for (const BodyId sensor : level.sensors()) {
    if (!region.touches(world.body(sensor))) result.unreached_sensors.push_back(sensor);
  }
  reach::add_close_calls(level, region, third(1), result);
  if (!stopped && region.leaks()) {
    for (const reach::Throat& throat : find_leaks(level, region.obstacles, region.faces, third(2)))
      result.leaks.push_back(reach::gap_at(level, throat, reach::Level::snug));
    if (result.leaks.empty()) {
      result.leaks.push_back({world.position(body), std::numeric_limits<float>::infinity(),
                              static_cast<float>(level.width() * level.unit())});
    }
  }
  return stopped ? Reach{} : std::move(result);
}

bool can_reach(const World& world, BodyId body, BodyId other) {
  const PairRole role = world.pair_role(body, other);
  if (role != PairRole::solid && role != PairRole::sensor && role != PairRole::one_way)
    return false;
  const reach::Level level(world, body);
  return reach::Region(level, {}).touches(world.body(other));
}

}  // namespace shove::scene
