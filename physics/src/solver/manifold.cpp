#include "solver/manifold.hpp"

#include <algorithm>
#include <limits>

namespace shove::detail {
namespace {

/// An edge, as a drop below its hull's furthest point that varies along the contact.
struct Facing {
  double low = -std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::max();
  double drop_at_zero = 0;
  double slope = 0;

  [[nodiscard]] double drop(double place) const { return drop_at_zero + slope * place; }
};

Facing facing_edge(const Hull& hull, DVec2 origin, DVec2 direction, DVec2 across) {
  std::size_t best = 0;
  double squarest = -1;
  for (std::size_t i = 0; i < hull.edge_count(); ++i) {
    const double squareness = dot(hull.edge_normal(i), direction);
    if (squareness > squarest) {
      squarest = squareness;
      best = i;
    }
  }
  const DVec2 edge = hull.edge(best);
  const double place = dot(origin + hull.points[best], across);
  const double span = dot(edge, across);
  // An edge this steep is far from lying flat, and only its end counts.
  if (squarest < 0.5) return {1, -1};
  const double drop = support(hull, direction) - hull.radius - dot(hull.points[best], direction);
  const double slope = -dot(edge, direction) / span;
  return {std::min(place, place + span), std::max(place, place + span), drop - slope * place,
          slope};
}

}  // namespace

Manifold manifold_of(const Hull* a, const Hull& b, DVec2 offset, DVec2 normal) {
  const DVec2 across = perpendicular(normal);
  const Extreme foot = extreme(b, -normal);
  const double height = dot(offset, normal) - foot.height;
  if (b.count > 1 && (a == nullptr || a->count > 1)) {
    const Facing of_a = a != nullptr ? facing_edge(*a, {0, 0}, normal, across) : Facing{};
    const Facing of_b = facing_edge(b, offset, -normal, across);
    const std::array places{std::max(of_a.low, of_b.low), std::min(of_a.high, of_b.high)};
    if (places[0] < places[1]) {
      Manifold manifold{2};
      for (std::size_t i = 0; i < 2; ++i) {
        manifold.points[i] = normal * height + across * places[i];
        manifold.extra_gaps[i] = of_a.drop(places[i]) + of_b.drop(places[i]);
      }
      const double least = std::min(manifold.extra_gaps[0], manifold.extra_gaps[1]);
      for (double& gap : manifold.extra_gaps) gap -= least;
      return manifold;
    }
  }
  if (a != nullptr) return {1, {contact_point(*a, b, offset, normal)}};
  return {1, {normal * height + across * (dot(offset, across) - (foot.low + foot.high) / 2)}};
}

}  // namespace shove::detail
