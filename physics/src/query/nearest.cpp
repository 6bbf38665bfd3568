#include <algorithm>
#include <limits>
#include <tuple>

#include <shove/world.hpp>

#include "query/probe.hpp"

namespace shove {
namespace detail {
namespace {

/// From the body to the probe's point.
Nearest way_from(const Probe& probe, std::uint32_t slot) {
  const Body& body = probe.state().bodies[slot];
  const DVec2 offset = probe.offset_from(slot);
  Nearest best;
  best.distance = std::numeric_limits<double>::max();
  if (body.kind == Kind::disk) {
    const double apart = length(offset);
    best.distance = apart - body.radius;
    best.normal = apart > 0 ? offset / apart : DVec2(1, 0);
    return best;
  }
  probe.for_each_obstacle(slot, [&](const Obstacle& obstacle, std::size_t, const Hull&) {
    if (const Nearest part = obstacle.nearest(offset); part.distance < best.distance) best = part;
  });
  return best;
}

bool is_nearer(const shove::Nearby& a, const shove::Nearby& b) {
  return std::tie(a.distance, a.body.index) < std::tie(b.distance, b.body.index);
}

/// Keeps the nearest ones within `radius` as a heap, with the furthest on top.
std::size_t gather(const Probe& probe, float radius, std::span<shove::Nearby> found) {
  const State& state = probe.state();
  const Vec2 from = probe.call().pose.position;
  std::size_t count = 0;
  const Aabb box = grown({from, from}, radius + tolerance::rounding * (radius + largest(from)));
  for (const std::uint32_t slot : probe.candidates(box, false)) {
    const Nearest way = way_from(probe, slot);
    const double distance = std::max(way.distance, 0.0);
    if (static_cast<float>(distance) > radius) continue;
    const shove::Nearby next{state.id_of(slot), state.details[slot].user,
                             static_cast<float>(distance), DVec2(from) - way.normal * distance};
    if (count == found.size()) {
      if (!is_nearer(next, found.front())) continue;
      std::ranges::pop_heap(found.first(count--), is_nearer);
    }
    found[count++] = next;
    std::ranges::push_heap(found.first(count), is_nearer);
    if (count == found.size()) radius = found.front().distance;
  }
  return count;
}

}  // namespace
}  // namespace detail

std::size_t World::nearest(Vec2 point, float max_distance, std::span<Nearby> found,
                           const QueryFilter& filter) const {
  if (!(max_distance >= 0)) detail::refuse("max_distance", "must not be negative", max_distance);
  const detail::Probe probe(*this, {.kind = detail::QueryCall::Kind::nearest,
                                    .pose = {point},
                                    .max_distance = std::min(max_distance, max_magnitude),
                                    .filter = filter});
  if (found.empty()) return 0;
  // No two places are further apart. The search widens, so that it costs what is near.
  max_distance = std::min(max_distance, 8 * max_magnitude);
  for (auto radius = static_cast<float>(probe.state().grid.usual_height() / 4);; radius *= 3) {
    const std::size_t count = detail::gather(probe, std::min(radius, max_distance), found);
    if (count < found.size() && radius < max_distance) continue;
    std::ranges::sort_heap(found.first(count), detail::is_nearer);
    return count;
  }
}

std::optional<Nearby> World::nearest(Vec2 point, float max_distance,
                                     const QueryFilter& filter) const {
  Nearby found;
  return nearest(point, max_distance, std::span(&found, 1), filter) == 1 ? std::optional(found)
                                                                         : std::nullopt;
}

}  // namespace shove
