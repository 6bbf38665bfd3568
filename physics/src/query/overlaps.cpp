#include <shove/error.hpp>
#include <shove/world.hpp>

#include "query/probe.hpp"

namespace shove {

using detail::Probe;
using detail::QueryCall;

namespace {

bool touches(const Probe& probe, std::uint32_t slot) {
  const detail::Body& body = probe.state().bodies[slot];
  const Shape* shape = probe.call().shape;
  const Disk* disk = std::get_if<Disk>(shape);
  if (body.kind == detail::Kind::disk && (shape == nullptr || disk != nullptr)) {
    return detail::length(probe.offset_from(slot)) <=
           double{body.radius} + (disk != nullptr ? disk->radius : 0);
  }
  bool touching = false;
  probe.for_each_obstacle(
      slot, [&](const detail::Obstacle& obstacle, std::size_t, const detail::Hull&) {
        touching = touching || obstacle.nearest(probe.offset_from(slot)).distance <= 0;
      });
  return touching;
}

void list_touched(const Probe& probe, std::vector<BodyId>& found) {
  found.clear();
  for (const std::uint32_t slot : probe.candidates(probe.box(), false)) {
    if (touches(probe, slot)) found.push_back(probe.state().id_of(slot));
  }
  std::ranges::sort(found, {}, &BodyId::index);
}

}  // namespace

void World::bodies_at(Vec2 point, std::vector<BodyId>& found, const QueryFilter& filter) const {
  list_touched(Probe(*this, {.kind = QueryCall::Kind::point, .pose = {point}, .filter = filter}),
               found);
}

void World::bodies_in(const Aabb& region, std::vector<BodyId>& found,
                      const QueryFilter& filter) const {
  detail::check_magnitude("region", region.min);
  detail::check_magnitude("region", region.max);
  const Vec2 size = region.max - region.min;
  if (size.x < 0 || size.y < 0) throw Error("region must not have max below min");
  const Box box{
      {std::clamp(size.x, min_size, max_magnitude), std::clamp(size.y, min_size, max_magnitude)}};
  bodies_overlapping(box, {region.min + size / 2.0F}, found, filter);
}

void World::bodies_overlapping(const Shape& shape, Pose pose, std::vector<BodyId>& found,
                               const QueryFilter& filter) const {
  list_touched(
      Probe(*this,
            {.kind = QueryCall::Kind::overlap, .shape = &shape, .pose = pose, .filter = filter}),
      found);
}

std::vector<BodyId> World::bodies_at(Vec2 point, const QueryFilter& filter) const {
  std::vector<BodyId> found;
  bodies_at(point, found, filter);
  return found;
}

std::vector<BodyId> World::bodies_in(const Aabb& region, const QueryFilter& filter) const {
  std::vector<BodyId> found;
  bodies_in(region, found, filter);
  return found;
}

std::vector<BodyId> World::bodies_overlapping(const Shape& shape, Pose pose,
                                              const QueryFilter& filter) const {
  std::vector<BodyId> found;
  bodies_overlapping(shape, pose, found, filter);
  return found;
}

Separation World::separation(BodyId a, BodyId b) const {
  const detail::State& state = engine_->state;
  const auto place = [&](BodyId id) {
    return detail::Placement{engine_->slot_of(id), position(id)};
  };
  return separation_at(state, place(a), place(b), detail::Frames::count);
}

}  // namespace shove
