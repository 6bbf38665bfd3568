#include <algorithm>

#include <shove/world.hpp>

#include "query/probe.hpp"

// The places where the shape overlaps something are a union of convex obstacles. The nearest place
// outside it is the nearest point of some obstacle's edge, or a point where two edges cross.

namespace shove {
namespace detail {

/// Kept by the engine, so that a search allocates nothing.
struct PlaceSearchMemory {
  struct Segment {
    DVec2 from;  ///< Relative to the wanted position.
    DVec2 along;
    std::size_t blocker;
  };
  /// An obstacle, as a run of the lines that bound it.
  struct Blocker {
    std::size_t first_line = 0;
    std::size_t line_count = 0;
    Aabb box;
  };
  /// Sorts by `key`, and keeps the order of ties.
  struct Ranked {
    double key;
    std::size_t order;
    DVec2 vector;

    bool operator<(const Ranked& other) const {
      return std::pair(key, order) < std::pair(other.key, other.order);
    }
  };

  std::vector<std::pair<DVec2, double>> lines;  ///< Each with its outward normal.
  std::vector<Blocker> blockers;
  std::vector<Segment> segments;
  std::vector<Ranked> ranked;
};

namespace {

/// Arcs become polygons around them, whose corners stand out by half a percent of the radius.
constexpr int arc_directions = 32;

class Search {
  using Segment = PlaceSearchMemory::Segment;
  using Blocker = PlaceSearchMemory::Blocker;
  using Ranked = PlaceSearchMemory::Ranked;

 public:
  Search(const Probe& probe, double radius, PlaceSearchMemory& memory)
      : radius_(radius),
        lines_(memory.lines),
        blockers_(memory.blockers),
        segments_(memory.segments),
        ranked_(memory.ranked) {
    lines_.clear();
    blockers_.clear();
    segments_.clear();
    const Vec2 size = probe.local_box().max - probe.local_box().min;
    margin_ = tolerance::slop * largest(size) +
              2 * tolerance::rounding * (largest(probe.call().pose.position) + radius);
    const Aabb around = grown(probe.box(), static_cast<float>(radius + margin_));
    Slots& slots = probe.candidates(around, true);
    std::ranges::sort(slots);
    for (const std::uint32_t slot : slots) {
      probe.for_each_obstacle(slot, [&](const Obstacle& obstacle, std::size_t, const Hull&) {
        const DVec2 offset = probe.offset_from(slot);
        const Nearest found = obstacle.nearest(offset);
        starts_free_ = starts_free_ && found.distance >= 0;
        if (found.distance > radius + margin_) return;
        if (slot < side_count) {
          add_side(found.normal, margin_ - found.distance);
        } else {
          add_hull(obstacle.hull(), offset);
        }
      });
    }
  }

  [[nodiscard]] std::optional<DVec2> nearest_free() {
    if (starts_free_) return DVec2(0, 0);
    ranked_.clear();
    const auto consider = [&](DVec2 place) {
      if (length(place) <= radius_) ranked_.push_back({dot(place, place), ranked_.size(), place});
    };
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      const Segment& a = segments_[i];
      consider(nearest_point(a));
      for (std::size_t j = 0; j < i; ++j) {
        const Segment& b = segments_[j];
        const double slant = cross(a.along, b.along);
        if (a.blocker == b.blocker || slant == 0) continue;
        const double on_a = cross(b.from - a.from, b.along) / slant;
        const double on_b = cross(b.from - a.from, a.along) / slant;
        if (on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1) consider(a.from + a.along * on_a);
      }
    }
    std::ranges::sort(ranked_, std::less<>());
    const auto found = std::ranges::find_if(
        ranked_, [&](const Ranked& place) { return !is_blocked(place.vector); });
    return found != ranked_.end() ? std::optional(found->vector) : std::nullopt;
  }

  /// Drops the edges that lie wholly inside one other obstacle, as most do in a crowd or a wall.
  void prune() {
    std::erase_if(segments_, [&](const Segment& segment) {
      return std::ranges::any_of(blockers_, [&](const Blocker& blocker) {
        return overlaps(blocker.box, {segment.from, segment.from}) &&
               holds(blocker, segment.from) && holds(blocker, segment.from + segment.along);
      });
    });
  }

 private:
  static DVec2 nearest_point(const Segment& segment) {
    const double squared = dot(segment.along, segment.along);
    return segment.from +
           segment.along * (squared > 0
                                ? std::clamp(-dot(segment.from, segment.along) / squared, 0.0, 1.0)
                                : 0);
  }

  [[nodiscard]] bool holds(const Blocker& blocker, DVec2 point) const {
    return std::ranges::all_of(
        std::span(lines_).subspan(blocker.first_line, blocker.line_count),
        [&](const auto& line) { return dot(point, line.first) < line.second - margin_ / 2; });
  }

  [[nodiscard]] bool is_blocked(DVec2 place) const {
    return std::ranges::any_of(blockers_, [&](const Blocker& blocker) {
      return overlaps(blocker.box, {place, place}) && holds(blocker, place);
    });
  }

  void add_side(DVec2 normal, double height) {
    const DVec2 along = perpendicular(normal) * radius_;
    segments_.push_back({normal * height - along, along * 2.0, blockers_.size()});
    blockers_.push_back({lines_.size(), 1, grown({}, static_cast<float>(2 * radius_))});
    lines_.emplace_back(normal, height);
  }

  void add_hull(const Hull& hull, DVec2 offset) {
    std::vector<Ranked>& normals = ranked_;
    normals.clear();
    const auto add = [&](DVec2 n) {
      normals.push_back({n.y < 0 ? 3 + n.x : 1 - n.x, normals.size(), n});
    };
    for (std::size_t i = 0; i < hull.edge_count(); ++i) add(hull.edge_normal(i));
    for (int i = 0; hull.radius > 0 && i < arc_directions; ++i)
      add(rotation_of(360.0 * i / arc_directions));
    std::ranges::sort(normals, std::less<>());
    const auto same = [](const Ranked& a, const Ranked& b) {
      return dot(a.vector, b.vector) > 0 && std::abs(cross(a.vector, b.vector)) < 1e-5;
    };
    normals.erase(std::unique(normals.begin(), normals.end(), same), normals.end());
    if (same(normals.front(), normals.back())) normals.pop_back();

    Blocker blocker{lines_.size(), normals.size()};
    for (const Ranked& normal : normals)
      lines_.emplace_back(normal.vector,
                          support(hull, normal.vector) - dot(offset, normal.vector) + margin_);
    const auto corner = [&](std::size_t i) {
      const auto [n, h] = lines_[blocker.first_line + i % normals.size()];
      const auto [m, k] = lines_[blocker.first_line + (i + 1) % normals.size()];
      return (perpendicular(n) * k - perpendicular(m) * h) / cross(n, m);
    };
    blocker.box = {corner(0), corner(0)};
    for (std::size_t i = 0; i < normals.size(); ++i) {
      const Segment segment{corner(i), corner(i + 1) - corner(i), blockers_.size()};
      blocker.box = merged(blocker.box, {segment.from, segment.from});
      if (length(nearest_point(segment)) <= radius_) segments_.push_back(segment);
    }
    blockers_.push_back(blocker);
  }

  double radius_;
  double margin_ = 0;  ///< Kept from every obstacle, so that rounding the result cannot undo it.
  bool starts_free_ = true;
  std::vector<std::pair<DVec2, double>>& lines_;
  std::vector<Blocker>& blockers_;
  std::vector<Segment>& segments_;
  std::vector<Ranked>& ranked_;
};

}  // namespace
}  // namespace detail

std::optional<Vec2> World::free_place(const Shape& shape, Pose wanted, float max_distance,
                                      const QueryFilter& filter) const {
  detail::check_range("max_distance", max_distance, 0, max_magnitude);
  const detail::Probe probe(
      *this, {detail::QueryCall::Kind::free_place, &shape, wanted, {0, 0}, max_distance, filter});
  auto& memory = engine_->place_search;
  if (memory == nullptr) memory = std::make_shared<detail::PlaceSearchMemory>();
  double radius = detail::largest(probe.local_box().max - probe.local_box().min) / 2;
  for (;; radius *= 1.5) {
    detail::Search search(probe, std::min<double>(radius, max_distance), *memory);
    search.prune();
    if (const auto place = search.nearest_free()) return detail::DVec2(wanted.position) + *place;
    if (radius >= max_distance) return std::nullopt;
  }
}

}  // namespace shove
