#include "step/reports.hpp"

#include <algorithm>
#include <utility>

#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

/// The side or corner of a box that is furthest in some direction.
struct Face {
  float height = 0;
  float low = 0;  ///< Across the direction.
  float high = 0;
};

Face face_of(const Body& box, Vec2 direction, Vec2 across) {
  Face face;
  for (const auto& [axis, half] :
       {std::pair(box.rotation, box.half.x), std::pair(perpendicular(box.rotation), box.half.y)}) {
    const float rise = dot(axis, direction);
    const float span = dot(axis, across) * half;
    const bool level = std::abs(rise) < 1e-5F;
    face.height += std::abs(rise) * half;
    face.low += level ? -std::abs(span) : rise > 0 ? span : -span;
    face.high += level ? std::abs(span) : rise > 0 ? span : -span;
  }
  return face;
}

/// Where the two touch as they stand.
Vec2 point_of(const State& state, const ContactRecord& record) {
  const Body& a = state.bodies[record.a];
  const Body& b = state.bodies[record.b];
  if (b.kind == Kind::disk) return b.position - record.normal * (b.radius - record.depth / 2);
  if (a.kind == Kind::disk) return a.position + record.normal * (a.radius - record.depth / 2);
  if (a.kind == Kind::box && b.kind == Kind::box) {
    const Vec2 across = perpendicular(record.normal);
    const Face of_a = face_of(a, record.normal, across);
    const Face of_b = face_of(b, -record.normal, across);
    const float shift = dot(b.position - a.position, across);
    const float middle =
        (std::max(of_a.low, shift + of_b.low) + std::min(of_a.high, shift + of_b.high)) / 2;
    return a.position + record.normal * (of_a.height - record.depth / 2) + across * middle;
  }
  return separation_of(state, record.a, record.b).point;
}

/// What two boxes share; where they share nothing on an axis, the middle of the gap.
Aabb shared_by(const Aabb& a, const Aabb& b) {
  Aabb shared;
  for (const int axis : {0, 1}) {
    shared.min[axis] = std::max(a.min[axis], b.min[axis]);
    shared.max[axis] = std::min(a.max[axis], b.max[axis]);
    if (shared.min[axis] > shared.max[axis]) {
      shared.min[axis] = shared.max[axis] = (shared.min[axis] + shared.max[axis]) / 2;
    }
  }
  return shared;
}

}  // namespace

Event event_between(const State& state, EventType type, std::uint32_t a, std::uint32_t b,
                    Vec2 point, Vec2 normal) {
  return {type,  state.id_of(a), state.id_of(b), state.bodies[a].user, state.bodies[b].user,
          point, normal};
}

Event event_of(const State& state, EventType type, const ContactRecord& record) {
  return event_between(state, type, record.a, record.b, point_of(state, record), record.normal);
}

Contact contact_of(const State& state, const ContactRecord& record) {
  const Body& a = state.bodies[record.a];
  const Body& b = state.bodies[record.b];
  const Aabb box_a =
      record.a < side_count ? state.reaches[record.a] : shifted(a.local_box, a.unpushed);
  const Aabb box_b = shifted(b.local_box, b.unpushed);
  return {state.id_of(record.a),
          state.id_of(record.b),
          a.user,
          b.user,
          point_of(state, record),
          record.normal,
          record.normal * std::max(-record.distance, 0.0F),
          shared_by(box_a, box_b),
          record.depth};
}

}  // namespace shove::detail
