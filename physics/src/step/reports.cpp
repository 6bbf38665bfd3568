#include "step/reports.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

/// Where the two touch as they stand.
Vec2 point_of(const State& state, const ContactRecord& record) {
  const Body& a = state.bodies[record.a];
  const Body& b = state.bodies[record.b];
  if (b.kind == Kind::disk) return b.position - record.normal * (b.radius - record.depth / 2);
  if (a.kind == Kind::disk) return a.position + record.normal * (a.radius - record.depth / 2);
  // A turn in the step leaves the normal askew of the faces.
  if (a.kind != Kind::side && !a.turning && !b.turning &&
      part_count(state, record.a) * part_count(state, record.b) == 1) {
    const DVec2 normal = record.normal;
    const DVec2 across = perpendicular(normal);
    const Convex shape_a = convex_of(state, record.a, 0);
    const Facing of_a = facing_of(shape_a, normal, across).furthest();
    const Facing of_b = facing_of(convex_of(state, record.b, 0), -normal, across).furthest();
    const double shift = dot(DVec2(b.position - a.position), across);
    const double middle =
        (std::max(of_a.low, shift + of_b.low) + std::min(of_a.high, shift + of_b.high)) / 2;
    return DVec2(a.position) + normal * (shape_a.support(normal) - record.depth / 2) +
           across * middle;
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
  return {type,  state.id_of(a), state.id_of(b), state.details[a].user, state.details[b].user,
          point, normal};
}

Event event_of(const State& state, EventType type, const ContactRecord& record) {
  return event_between(state, type, record.a, record.b, point_of(state, record), record.normal);
}

Contact contact_of(const State& state, const ContactRecord& record) {
  const Body& a = state.bodies[record.a];
  const Body& b = state.bodies[record.b];
  const Aabb box_a =
      record.a < side_count ? state.swept_boxes[record.a] : shifted(a.local_box, a.unpushed);
  const Aabb box_b = shifted(b.local_box, b.unpushed);
  return {state.id_of(record.a),
          state.id_of(record.b),
          state.details[record.a].user,
          state.details[record.b].user,
          point_of(state, record),
          record.normal,
          record.normal * std::max(-record.distance, 0.0F),
          shared_by(box_a, box_b),
          record.depth,
          0,
          load_of(record.impulse)};
}

Contact reversed(Contact contact) {
  std::swap(contact.a, contact.b);
  std::swap(contact.user_a, contact.user_b);
  contact.normal = -contact.normal;
  contact.mtv = -contact.mtv;
  return contact;
}

Contact contact_seen_from(const State& state, std::uint32_t slot, const CachedPair& pair) {
  const Contact contact = contact_of(state, state.contacts[pair.contact]);
  return slot < pair.other ? contact : reversed(contact);
}

void announce(State& state, const Event& event, std::vector<Event>& events) {
  if (event.a == bounds_id) {
    std::uint8_t& sides = state.bodies[event.b.index].announced_sides;
    if (event.type == EventType::begin ? sides++ != 0 : --sides != 0) return;
    if (state.options[event.b.index].reports == 0) return;
  } else if (state.uses(Options::quiet) &&
             !reports_either(state.options[event.a.index], state.options[event.b.index])) {
    return;
  }
  events.push_back(event);
}

void report_path_events(State& state, const Frame& frame, std::vector<std::uint64_t>& scratch) {
  // Bullets make thousands, spread evenly in time, so they are dealt into as many bins first.
  const std::vector<Event>& events = frame.path_events;
  const auto bin_of = [&](const Event& event) {
    return static_cast<std::size_t>(std::clamp(event.fraction, 0.0F, 1.0F) * 0.999 *
                                    static_cast<double>(events.size()));
  };
  scratch.assign(2 * events.size(), 0);
  const std::span ends = std::span(scratch).first(events.size());
  const std::span order = std::span(scratch).last(events.size());
  for (const Event& event : events) ++ends[bin_of(event)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint64_t{0});
  // The bits of floats that are not negative sort as they do. Ties keep their order.
  for (std::size_t i = 0; i < events.size(); ++i)
    order[ends[bin_of(events[i])]++] =
        std::uint64_t{std::bit_cast<std::uint32_t>(events[i].fraction + 0.0F)} << 32U | i;
  std::uint64_t first = 0;
  for (const std::uint64_t end : ends) {
    if (const auto bin = order.subspan(first, end - first); !std::ranges::is_sorted(bin))
      std::ranges::sort(bin);
    first = end;
  }
  for (const std::uint64_t key : order) announce(state, events[key & none], state.events);
}

void report_crushes(State& state, const Frame& frame) {
  const std::size_t first = state.events.size();
  for (const Pin& pin : frame.pins) {
    std::uint64_t& until = state.details[pin.victim].crushed_until;
    if (until < state.step_count && pin.pusher != none && state.settings.events) {
      Event event = event_between(state, EventType::crush, pin.victim, pin.pusher,
                                  state.bodies[pin.victim].position, pin.normal);
      event.mass = state.details[pin.pusher].mass;
      event.distance = pin.blocked;
      state.events.push_back(event);
    }
    until = state.step_count + tolerance::crush_episode_steps;
  }
  std::ranges::sort(std::span(state.events).subspan(first), {},
                    [](const Event& event) { return event.a.index; });
}

}  // namespace shove::detail
