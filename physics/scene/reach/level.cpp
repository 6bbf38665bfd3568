#include "reach/level.hpp"

#include <cmath>
#include <utility>

#include "tolerances.hpp"

namespace shove::scene::reach {
namespace {

constexpr double units_in_width = 65536;
/// Doubles and Clipper's integers both hold whole numbers up to this.
constexpr double most_units = 0x1p50;
/// A body that rests on a one-way wall is a little inside it, and must count as outside.
constexpr double scale_at_one_way = 0.985;

bool stands_as_wall(const BodyDef& other, const BodyDef& body) {
  if (other.hinge && other.hinge->locked) return true;
  const bool at_rest = other.velocity == Vec2{0, 0} && other.angular_velocity == 0;
  return at_rest && (other.mass == infinite_mass || (other.pushed_by & body.layers) == 0);
}

Rect box_round(const RoundedPolygon& part) {
  Rect box;
  for (const Vec2 corner : part.points) box = box.with(Point(corner));
  return box.grown(part.radius);
}

RoundedPolygon scaled_about_middle(RoundedPolygon part, double scale) {
  Point middle{0};
  for (const Vec2 corner : part.points)
    middle += Point(corner) / static_cast<double>(part.points.size());
  for (Vec2& corner : part.points) corner = Vec2(middle + (Point(corner) - middle) * scale);
  part.radius *= static_cast<float>(scale);
  return part;
}

/// Joins boxes that touch into rows, and the rows into blocks. A game that adds each tile as a body
/// then costs no more than a map does.
std::vector<Rect> merged_boxes(std::vector<Rect> boxes, double slack) {
  for (const int along : {0, 1}) {
    const auto lane = [across = 1 - along](const Rect& box) {
      return std::pair(box.min[across], box.max[across]);
    };
    std::ranges::sort(boxes, {},
                      [&](const Rect& box) { return std::pair(lane(box), box.min[along]); });
    for (const Rect& box : std::exchange(boxes, {})) {
      if (!boxes.empty() && lane(boxes.back()) == lane(box) &&
          box.min[along] <= boxes.back().max[along] + slack) {
        boxes.back() = boxes.back().with(box);
      } else {
        boxes.push_back(box);
      }
    }
  }
  return boxes;
}

}  // namespace

Level::Level(const World& world, BodyId body) : origin_(world.position(body)) {
  const BodyDef own = world.body(body);
  parts_ = outline(own.shape, {{0, 0}, own.angle});
  const Aabb upright = bounding_box(own.shape, {});
  const float width = std::min(upright.max.x - upright.min.x, upright.max.y - upright.min.y);
  std::vector<Rect> upright_boxes;
  for (const BodyId id : world.bodies()) {
    const PairRole role = id == body ? PairRole::rule : world.pair_role(body, id);
    if (role != PairRole::solid && role != PairRole::one_way && role != PairRole::sensor) continue;
    const BodyDef other = world.body(id);
    if (other.sensor) sensors_.push_back(id);
    if (role == PairRole::sensor || !stands_as_wall(other, own)) continue;
    if (const auto* box = std::get_if<Box>(&other.shape);
        box && !other.one_way && std::fmod(other.angle, 90.0F) == 0) {
      const Point half = glm::abs(Point(rotated(box->size, other.angle))) / 2.0;
      upright_boxes.push_back({Point(other.position) - half, Point(other.position) + half});
      continue;
    }
    Wall wall{outline(other.shape, {{0, 0}, other.angle}), other.position};
    if (other.one_way) wall.lets_pass = glm::normalize(Point(rotated(*other.one_way, other.angle)));
    (other.one_way ? one_way_ : solid_).push_back(std::move(wall));
  }
  for (const Rect& box : merged_boxes(std::move(upright_boxes), (1 - snug) * width)) add_box(box);
  if (const auto& bounds = world.settings().bounds) add_bounds(*bounds, width);

  double furthest = 0;
  const auto span = [&](const std::vector<RoundedPolygon>& parts, Point position) {
    for (const RoundedPolygon& part : parts) {
      const Rect box = box_round(part);
      furthest = std::max(
          furthest, glm::length(position - origin_) + glm::length(box.min) + glm::length(box.max));
    }
  };
  span(parts_, origin_);
  for (const auto* walls : {&solid_, &one_way_}) {
    for (const Wall& wall : *walls) span(wall.parts, wall.position);
  }
  unit_ = std::max(width / units_in_width, furthest / most_units);
  width_ = width / unit_;
}

void Level::add_bounds(const Aabb& bounds, float thickness) {
  Rect own;
  for (const RoundedPolygon& part : parts_) own = own.with(box_round(part));
  bounds_ = Rect{Point(bounds.min) - own.min, Point(bounds.max) - own.max};
  const Rect inner{bounds.min, bounds.max};
  const Rect outer = inner.grown(thickness);
  add_box({outer.min, {inner.min.x, outer.max.y}});
  add_box({outer.min, {outer.max.x, inner.min.y}});
  add_box({{inner.max.x, outer.min.y}, outer.max});
  add_box({{outer.min.x, inner.max.y}, outer.max});
}

void Level::add_box(const Rect& box) {
  const Vec2 half((box.max - box.min) / 2.0);
  solid_.push_back(
      {{{{-half, {half.x, -half.y}, half, {-half.x, half.y}}}}, (box.min + box.max) / 2.0});
}

std::vector<Obstacle> Level::obstacles_of(std::span<const Wall> walls, double scale) const {
  std::vector<Obstacle> found;
  for (const RoundedPolygon& whole : parts_) {
    const RoundedPolygon own = scaled_about_middle(whole, scale);
    for (const Wall& wall : walls) {
      for (const RoundedPolygon& part : wall.parts) {
        const RoundedPolygon difference = minkowski_difference(part, own);
        Obstacle& obstacle = found.emplace_back(Obstacle{{}, difference.radius / unit_});
        obstacle.core.reserve(difference.points.size());
        for (const Vec2 corner : difference.points) {
          const Point point = (wall.position - origin_ + Point(corner)) / unit_;
          if (obstacle.core.empty() ||
              (point != obstacle.core.back() && point != obstacle.core.front()))
            obstacle.core.push_back(point);
          obstacle.box = obstacle.box.with(point);
        }
        obstacle.box = obstacle.box.grown(obstacle.radius);
      }
    }
  }
  return found;
}

std::vector<Obstacle> Level::obstacles(double scale) const { return obstacles_of(solid_, scale); }

std::vector<Obstacle> Level::obstacles_of(const BodyDef& other, double scale) const {
  const Wall wall{outline(other.shape, {{0, 0}, other.angle}), other.position};
  return obstacles_of({&wall, 1}, scale);
}

std::vector<Cut> Level::one_way_faces() const {
  std::vector<Cut> faces;
  for (const Wall& wall : one_way_) {
    for (const Obstacle& obstacle : obstacles_of({&wall, 1}, scale_at_one_way)) {
      const std::vector<Point> corners = corners_of(obstacle, arc_error());
      Point from = corners.back();
      for (const Point to : corners) {
        const double length = glm::distance(from, to);
        if (length >= 1 && -glm::dot(left_of(to - from), wall.lets_pass) >
                               detail::tolerance::inside_one_way * length)
          faces.push_back({from, to});
        from = to;
      }
    }
  }
  return faces;
}

Rect Level::frame(std::span<const Obstacle> solid, std::span<const Cut> faces) const {
  const double margin = std::max(width_ / 64, 64.0);
  if (bounds_)
    return Rect{(bounds_->min - origin_) / unit_, (bounds_->max - origin_) / unit_}.grown(margin);
  Rect box{Point{0}, Point{0}};
  for (const Obstacle& obstacle : solid) box = box.with(obstacle.box);
  for (const Cut& face : faces) box = box.with(face.from).with(face.to);
  return box.grown(margin);
}

double Level::width_along(Point normal) const {
  double low = endless;
  double high = -endless;
  for (const RoundedPolygon& part : parts_) {
    for (const Vec2 corner : part.points) {
      low = std::min(low, glm::dot(Point(corner), normal) - part.radius);
      high = std::max(high, glm::dot(Point(corner), normal) + part.radius);
    }
  }
  return (high - low) / unit_;
}

}  // namespace shove::scene::reach
