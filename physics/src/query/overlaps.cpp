#include <shove/error.hpp>
#include <shove/world.hpp>

#include "query/probe.hpp"

namespace shove {

using detail::Probe;
using detail::QueryCall;

namespace {

std::vector<BodyId> touched_by(const Probe& probe) {
  std::vector<BodyId> found;
  for (const std::uint32_t slot : probe.candidates(probe.box(), false)) {
    bool touches = false;
    probe.for_each_obstacle(
        slot, [&](const detail::Obstacle& obstacle, std::size_t, const detail::Hull&) {
          touches = touches || obstacle.nearest(probe.offset_from(slot)).distance <= 0;
        });
    if (touches) found.push_back(probe.state().id_of(slot));
  }
  return found;
}

}  // namespace

std::vector<BodyId> World::bodies_at(Vec2 point, const QueryFilter& filter) const {
  return touched_by(
      Probe(*this, {.kind = QueryCall::Kind::point, .pose = {point}, .filter = filter}));
}

std::vector<BodyId> World::bodies_in(const Aabb& region, const QueryFilter& filter) const {
  detail::check_magnitude("region", region.min);
  detail::check_magnitude("region", region.max);
  const Vec2 size = region.max - region.min;
  if (size.x < 0 || size.y < 0) throw Error("region must not have max below min");
  const Box box{
      {std::clamp(size.x, min_size, max_magnitude), std::clamp(size.y, min_size, max_magnitude)}};
  return bodies_overlapping(box, {region.min + size / 2.0F}, filter);
}

std::vector<BodyId> World::bodies_overlapping(const Shape& shape, Pose pose,
                                              const QueryFilter& filter) const {
  return touched_by(Probe(
      *this, {.kind = QueryCall::Kind::overlap, .shape = &shape, .pose = pose, .filter = filter}));
}

Separation World::separation(BodyId a, BodyId b) const {
  const detail::State& state = engine_->state;
  const auto place = [&](BodyId id) {
    return detail::Placement{engine_->slot_of(id), position(id)};
  };
  return separation_at(state, place(a), place(b), detail::Frames::count);
}

}  // namespace shove
