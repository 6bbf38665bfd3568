#include "reach/leaks.hpp"

#include <queue>
#include <set>

#include "reach/floor_plan.hpp"

namespace shove::scene::reach {
namespace {

constexpr std::size_t never = SIZE_MAX;

/// The rooms that are still joined to the body's at one stage of the flood.
struct Enclosure {
  std::size_t stage = 0;
  double wall = 0;  ///< The length of their walls.
  double open = 0;  ///< The width of their throats to the outside.
};

/// The best closed one, so that trees and pillars outside do not count. A larger one wins if it
/// adds real rooms and is not much more open, so that a leak is a room's hole and not its door.
Enclosure level_among(const std::vector<Enclosure>& choices, double width) {
  constexpr double most_times_as_open = 5;
  constexpr double wall_for_each_open_width = 2;
  constexpr double least_room_wall = 6;  // In widths.
  const Enclosure tightest = std::ranges::max(
      choices, {}, [](const Enclosure& choice) { return choice.wall / choice.open; });
  const auto worth = [&](const Enclosure& choice) {
    if (choice.open > most_times_as_open * tightest.open) return -endless;
    return choice.wall - wall_for_each_open_width * choice.open -
           (choice.stage == tightest.stage ? 0 : least_room_wall * width);
  };
  return std::ranges::max(choices, {}, worth);
}

/// The floor, cut at each throat.
class Rooms {
 public:
  /// The plan's last cuts are those of the throats.
  Rooms(const FloorPlan& plan, const std::vector<Throat>& throats, std::size_t first_throat,
        std::uint32_t start)
      : plan_(plan),
        throats_(throats),
        first_throat_(first_throat),
        start_(start),
        stage_(plan.patches.size(), never) {
    flood_from_outside();
  }

  [[nodiscard]] std::vector<Throat> leaks(double width) const {
    const std::vector<Enclosure> choices = enclosures(width);
    if (choices.empty()) return {};
    const std::size_t best = level_among(choices, width).stage;
    const std::vector<bool> inner =
        plan_.flood({start_}, false, [&](std::uint32_t patch) { return stage_[patch] >= best; });
    const std::vector<bool> outer =
        plan_.flood(outside_, true, [&](std::uint32_t patch) { return stage_[patch] < best; });
    std::set<const Throat*> found;
    for (const Link& link : plan_.links) {
      if ((inner[link.left] && outer[link.right]) || (outer[link.left] && inner[link.right]))
        found.insert(throat_at(link));
    }
    found.erase(nullptr);
    std::vector<Throat> leaks;
    for (const Throat* throat : found) {
      // Walls that lie on each other give the same throat twice.
      if (std::ranges::none_of(leaks, [&](const Throat& known) {
            return glm::distance(known.point, throat->point) < width / 4;
          }))
        leaks.push_back(*throat);
    }
    return leaks;
  }

 private:
  struct Taken {
    std::uint32_t patch = 0;
    bool through_throat = false;
  };

  [[nodiscard]] const Throat* throat_at(const Link& link) const {
    return link.cut != Link::seam && link.cut >= first_throat_ ? &throats_[link.cut - first_throat_]
                                                               : nullptr;
  }

  void flood_from_outside() {
    const std::vector<bool> reached = plan_.flood({start_});
    std::priority_queue<std::pair<double, std::uint32_t>> widest;
    for (std::uint32_t patch = 0; patch < plan_.patches.size(); ++patch) {
      if (!plan_.patches[patch].outside) continue;
      outside_.push_back(patch);
      widest.emplace(endless, patch);
    }
    while (!widest.empty()) {
      const auto [gap, patch] = widest.top();
      widest.pop();
      if (stage_[patch] != never) continue;
      stage_[patch] = taken_.size();
      taken_.push_back({patch, gap != endless});
      for (const std::uint32_t index : plan_.links_of(patch)) {
        const Link& link = plan_.links[index];
        const std::uint32_t next = link.left == patch ? link.right : link.left;
        const Throat* throat = throat_at(link);
        if (reached[next] && stage_[next] == never)
          widest.emplace(throat != nullptr ? throat->narrows.gap : endless, next);
      }
    }
  }

  /// Gives the rooms back in the opposite order, and joins them as it goes.
  [[nodiscard]] std::vector<Enclosure> enclosures(double width) const {
    struct Joined {
      std::uint32_t parent = 0;
      double wall = 0;
      double open = 0;
    };
    std::vector<Joined> joined(plan_.patches.size());
    const auto root_of = [&](std::uint32_t patch) {
      while (joined[patch].parent != patch)
        patch = joined[patch].parent = joined[joined[patch].parent].parent;
      return patch;
    };
    std::vector<Enclosure> found;
    for (std::size_t stage = taken_.size(); stage-- > 0;) {
      const std::uint32_t patch = taken_[stage].patch;
      Joined& own = joined[patch] = {patch, plan_.patches[patch].wall_length};
      for (const std::uint32_t index : plan_.links_of(patch)) {
        const Link& link = plan_.links[index];
        const std::uint32_t other = link.left == patch ? link.right : link.left;
        if (stage_[other] == never) continue;
        // A throat counts from wall to wall. It may be in several links, each with its share.
        const Throat* throat = throat_at(link);
        const double open =
            throat != nullptr
                ? link.length + width * link.length / std::max(throat->narrows.gap, link.length)
                : 0;
        own.open += stage_[other] < stage ? open : -open;
        if (stage_[other] < stage || root_of(other) == patch) continue;
        Joined& theirs = joined[root_of(other)];
        own.wall += theirs.wall;
        own.open += theirs.open;
        theirs.parent = patch;
      }
      if (taken_[stage].through_throat && stage <= stage_[start_] && root_of(start_) == patch)
        found.push_back({stage, own.wall, own.open});
    }
    return found;
  }

  const FloorPlan& plan_;
  const std::vector<Throat>& throats_;
  std::size_t first_throat_;
  std::uint32_t start_;
  std::vector<std::uint32_t> outside_;
  std::vector<Taken> taken_;        ///< In the order in which the outside takes them.
  std::vector<std::size_t> stage_;  ///< Each patch's place in that.
};

}  // namespace

std::vector<Throat> find_leaks(const Level& level, const std::vector<Obstacle>& obstacles,
                               const std::vector<Cut>& one_way_faces, const Progress& progress) {
  // Chords leave a little floor between arcs that overlap.
  const std::vector<Throat> throats =
      find_throats(obstacles, level.width(), -2 * level.arc_error(), endless, progress);
  std::vector<Cut> cuts = one_way_faces;
  for (const Throat& throat : throats) cuts.push_back({throat.from, throat.to});
  const FloorPlan plan(level, obstacles, cuts, one_way_faces.size(),
                       level.frame(obstacles, one_way_faces), progress);
  const std::optional<std::uint32_t> start = plan.patch_near({0, 0});
  if (!start) return {};
  return Rooms(plan, throats, one_way_faces.size(), *start).leaks(level.width());
}

}  // namespace shove::scene::reach
