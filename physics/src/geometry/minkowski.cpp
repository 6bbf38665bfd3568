#include "geometry/minkowski.hpp"

#include <limits>

namespace shove::detail {
namespace {

/// Walks the edges of a hull, or of its mirror image through the origin, by rising angle.
class EdgeWalk {
 public:
  EdgeWalk(const Hull& hull, double sign) : hull_(hull), sign_(sign), left_(hull.edge_count()) {
    for (std::size_t i = 1; i < hull.count; ++i) {
      const DVec2 point = hull.points[i] * sign;
      if (point.y < vertex().y || (point.y == vertex().y && point.x < vertex().x)) index_ = i;
    }
  }

  [[nodiscard]] bool done() const { return left_ == 0; }
  [[nodiscard]] DVec2 vertex() const { return hull_.points[index_] * sign_; }
  [[nodiscard]] DVec2 edge() const { return hull_.edge(index_) * sign_; }
  void advance() {
    index_ = index_ + 1 == hull_.count ? 0 : index_ + 1;
    --left_;
  }

 private:
  const Hull& hull_;
  double sign_;
  std::size_t left_;
  std::size_t index_ = 0;
};

/// Positive when `a` has the smaller angle from the x axis, zero when the two are parallel.
double angle_order(DVec2 a, DVec2 b) {
  const double turn = cross(a, b);
  if (dot(a, b) > 0) {
    const bool wraps = a.x > 0 && (a.y < 0) != (b.y < 0);
    if (!wraps) return std::abs(turn) <= 1e-12 * dot(a, b) ? 0 : turn;
  }
  const auto second_half = [](DVec2 v) { return v.y < 0 || (v.y == 0 && v.x < 0); };
  if (second_half(a) != second_half(b)) return second_half(a) ? -1 : 1;
  return turn;
}

}  // namespace

Hull difference(const Hull& a, const Hull& b) {
  Hull sum;
  sum.radius = a.radius + b.radius;
  if (b.count == 1) {
    for (std::size_t i = 0; i < a.count; ++i) sum.add(a.points[i] - b.points[0]);
    return sum;
  }
  EdgeWalk walk_a(a, 1);
  EdgeWalk walk_b(b, -1);
  do {
    sum.add(walk_a.vertex() + walk_b.vertex());
    double order = walk_a.done() ? -1 : 1;
    if (!walk_a.done() && !walk_b.done()) order = angle_order(walk_a.edge(), walk_b.edge());
    if (!(order < 0)) walk_a.advance();
    if (!(order > 0) && !walk_b.done()) walk_b.advance();
  } while (!walk_a.done() || !walk_b.done());
  return sum;
}

Nearest nearest(const Hull& hull, DVec2 point) {
  Nearest face{-std::numeric_limits<double>::max(), {1, 0}, true};
  Nearest outside{std::numeric_limits<double>::max(), {1, 0}, false};
  for (std::size_t i = 0; i < hull.edge_count(); ++i) {
    const DVec2 from_vertex = point - hull.points[i];
    const DVec2 normal = hull.edge_normal(i);
    const double height = dot(from_vertex, normal);
    if (height > face.distance) face = {height, normal, true};
    const double along = dot(from_vertex, hull.edge(i));
    if (height >= 0 && height < outside.distance && along >= 0 &&
        along <= dot(hull.edge(i), hull.edge(i))) {
      outside = {height, normal, true};
    }
  }
  if (hull.count >= 3 && face.distance <= 0) {
    face.distance -= hull.radius;
    return face;
  }
  for (std::size_t i = 0; i < hull.count; ++i) {
    const DVec2 from_vertex = point - hull.points[i];
    const double distance = length(from_vertex);
    if (distance < outside.distance) {
      outside = {distance, distance > 0 ? from_vertex / distance : DVec2(1, 0), false};
    }
  }
  outside.distance -= hull.radius;
  return outside;
}

Cast cast(const Hull& hull, DVec2 from, DVec2 move) {
  // Newton's method on a convex distance never overshoots: each tangent holds the path so far off.
  const double close_enough = 1e-9 * length(move);
  Cast result{true, 0, {1, 0}};
  for (int i = 0; i < 32; ++i) {
    const Nearest here = nearest(hull, from + move * result.fraction);
    if (here.distance <= close_enough) {
      // Exactly on a sharp corner the normal is arbitrary, and the last tangent is the better one.
      if (i == 0) result.normal = here.normal;
      return result;
    }
    const double closing = -dot(here.normal, move);
    if (closing <= 0 && i > 0) {
      const DVec2 side = perpendicular(move) / length(move);
      const double left = dot(from, side) - support(hull, side);
      const double right = -dot(from, side) - support(hull, -side);
      return {false, 1, left > right ? side : -side};
    }
    if (here.distance > closing * (1 - result.fraction)) return {false, 1, here.normal};
    result.fraction += here.distance / closing;
    result.normal = here.normal;
  }
  return result;
}

void keep_nearer(Separation& best, const PlacedHull& a, const PlacedHull& b) {
  const DVec2 offset = DVec2(b.origin) - DVec2(a.origin);
  const Nearest found = nearest(difference(a.hull, b.hull), offset);
  if (found.distance >= best.distance) return;
  best = {static_cast<float>(found.distance),
          found.normal + 0.0,
          DVec2(a.origin) + contact_point(a.hull, b.hull, offset, found.normal),
          found.on_edge ? Feature::edge : Feature::corner,
          a.part,
          b.part};
}

}  // namespace shove::detail
