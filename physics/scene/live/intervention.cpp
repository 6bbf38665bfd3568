
#include <algorithm>

#include <glm/geometric.hpp>
#include <shove/scene/live.hpp>

namespace shove::scene::live {

std::optional<Tripped> trip(const World& world, BreakOn kind, float limit, const BodyTest& body,
                            const BodyTest& other) {
  std::optional<Tripped> worst;
  const auto exceeds = [&](float amount) { return amount > (worst ? worst->amount : limit); };
  if (kind == BreakOn::move) {
    for (const BodyId id : world.bodies()) {
      const float distance = glm::length(world.last_motion(id).actual);
      if (exceeds(distance) && body(id)) worst = {id, {}, distance};
    }
    return worst;
  }
  if (kind == BreakOn::overlap) {
    for (const auto& [a, b, separation] : world.overlaps()) {
      if (exceeds(separation.depth()) && body(a) && other(b)) worst = {a, b, separation.depth()};
      if (exceeds(separation.depth()) && body(b) && other(a)) worst = {b, a, separation.depth()};
    }
    return worst;
  }
  const EventType type = kind == BreakOn::begin ? EventType::begin
                         : kind == BreakOn::end ? EventType::end
                                                : EventType::crush;
  for (const Event& event : world.events()) {
    if (event.type != type) continue;
    if ((body(event.a) && other(event.b)) ||
        (kind != BreakOn::crush && body(event.b) && other(event.a)))
      return Tripped{event.a, event.b};
  }
  return std::nullopt;
}

Vec2 pulling_velocity(const World& world, BodyId id, Vec2 target) {
  // Half the way in each step and at most half its own width, so that it pushes rather than jumps.
  const Aabb box = world.bounding_box(id);
  const float longest = 0.5F * std::min(box.max.x - box.min.x, box.max.y - box.min.y);
  Vec2 move = (target - world.position(id)) * 0.5F;
  if (glm::length(move) > longest) move *= longest / glm::length(move);
  if (glm::length(move) < longest * 0.002F) move = {0, 0};
  return move * world.settings().steps_per_second;
}

}  // namespace shove::scene::live
