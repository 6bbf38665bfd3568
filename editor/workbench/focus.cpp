#include "workbench/focus.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "debug/leverage.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// Whether the pair must be turned round, for selected bodies to keep their sides.
bool is_backwards(const Frame& frame, BodyId a, BodyId b) {
  return !frame.selected.empty() &&
         (b == frame.selected[0] || (frame.selected.size() == 2 && a == frame.selected[1]));
}

TracePair seen_from(TracePair pair, BodyId a) {
  if (pair.a == a) return pair;
  std::swap(pair.a, pair.b);
  std::swap(pair.share_a, pair.share_b);
  std::swap(pair.separation.part_a, pair.separation.part_b);
  pair.separation.normal = Vec2{0, 0} - pair.separation.normal;
  return pair;
}

std::optional<TracePair> find_pair(std::span<const TracePair> pairs, BodyId a, BodyId b) {
  const auto found = std::ranges::find_if(pairs, [&](const TracePair& pair) {
    return std::minmax(pair.a, pair.b) == std::minmax(a, b);
  });
  return found != pairs.end() ? std::optional(seen_from(*found, a)) : std::nullopt;
}

Separation measure(const BodyDef& a, const BodyDef& b) {
  return separation(a.shape, a.pose(), b.shape, b.pose());
}

/// The engine's own search for a free place, with nothing but `a` in the way.
std::optional<Vec2> find_way_out(const FocusPair& pair, float noise) {
  BodyDef moved = pair.def_b;
  moved.position += pair.separation.mtv();
  if (measure(pair.def_a, moved).depth() <= noise || !in_range(pair.def_a.position) ||
      !in_range(pair.def_b.position))
    return std::nullopt;
  World alone;
  alone.add({pair.def_a.shape, pair.def_a.position, pair.def_a.angle});
  const std::optional<Vec2> place =
      alone.free_place(pair.def_b.shape, pair.def_b.pose(), max_magnitude);
  return place ? std::optional(*place - pair.def_b.position) : std::nullopt;
}

void add_differences(FocusPair& pair, float noise) {
  const Separation& s = pair.separation;
  const std::vector<RoundedPolygon> parts_a = outline(pair.def_a.shape, pair.def_a.pose());
  const std::vector<RoundedPolygon> parts_b = outline(pair.def_b.shape, pair.def_b.pose());
  pair.difference = minkowski_difference(parts_a[s.part_a], parts_b[s.part_b]);
  const std::size_t count = parts_a.size() * parts_b.size();
  if (count == 1) return;
  if (s.distance < 0 && count <= most_parts_for_way_out) pair.way_out = find_way_out(pair, noise);
  const float reach =
      length(pair.way_out.value_or(s.nearest())) + shorter_side(box_of(pair.difference)) / 2;
  for (std::size_t i = 0; i < parts_a.size(); ++i) {
    const Aabb around = grown(box_of(parts_a[i]), reach);
    for (std::size_t j = 0; j < parts_b.size(); ++j) {
      if ((i != s.part_a || j != s.part_b) && overlaps(around, box_of(parts_b[j])))
        pair.other_differences.push_back(minkowski_difference(parts_a[i], parts_b[j]));
    }
  }
}

void set_focus(Frame& frame, const TracePair& pair, BodyDef def_a, BodyDef def_b) {
  const Vec2 gives = gives_way(def_a, def_b, pair.separation.point, pair.separation.normal,
                               {pair.share_a, pair.share_b});
  frame.focus = {pair.a,          pair.b,       std::move(def_a), std::move(def_b),
                 pair.separation, pair.share_a, pair.share_b,     gives};
  add_differences(*frame.focus, frame.noise_between(pair.a, pair.b, pair.separation.point));
}

bool may_be_partner(const Frame& frame, const ShownBody& body, const ShownBody* other) {
  if (!other || other == &body || other->hidden || other->def.sensor || !other->def.enabled)
    return false;
  const PairRole role = frame.runner->world().pair_role(body.id, other->id);
  return role <= PairRole::switched_off;
}

/// Of those that it touches, the deepest and then the most loaded.
BodyId main_contact(const Frame& frame, const ShownBody& body) {
  BodyId best;
  std::pair<float, float> most{0, 0};
  for (const ShownContact& contact : frame.contacts) {
    if (contact.a != body.id && contact.b != body.id) continue;
    const BodyId other = contact.a == body.id ? contact.b : contact.a;
    const bool overlaps = contact.depth > frame.noise_between(contact.a, contact.b, contact.point);
    const std::pair weight{overlaps ? contact.depth : 0, contact.load};
    if (weight <= most || !may_be_partner(frame, body, frame.find(other))) continue;
    most = weight;
    best = other;
  }
  return best;
}

BodyId closest_neighbour(const Frame& frame, const ShownBody& body) {
  BodyId closest;
  // No two bodies are further apart than their boxes' furthest corners, which rules out most.
  float least = std::numeric_limits<float>::infinity();
  for (const ShownBody& other : frame.bodies) {
    const Vec2 span = size_of(body.box) + size_of(other.box);
    const Vec2 apart = other.box.min - body.box.min;
    const float furthest = span.x + span.y + std::abs(apart.x) + std::abs(apart.y);
    if (furthest < least && may_be_partner(frame, body, &other)) least = furthest;
  }
  for (const ShownBody& other : frame.bodies) {
    if (!overlaps(grown(body.box, std::max(least, 0.0F)), other.box) ||
        !may_be_partner(frame, body, &other))
      continue;
    if (const float distance = measure(body.def, other.def).distance; distance < least) {
      least = distance;
      closest = other.id;
    }
  }
  return closest;
}

}  // namespace

void focus_on_selection(Frame& frame, std::span<const TracePair> pairs, bool at_contacts) {
  if (frame.selected.empty() || frame.selected.size() > 2 ||
      std::ranges::any_of(frame.selected, [&](BodyId id) { return frame.hides(id); }))
    return;
  const ShownBody& a = *frame.find(frame.selected[0]);
  BodyId partner = frame.selected.size() == 2 ? frame.selected[1]
                   : at_contacts              ? main_contact(frame, a)
                                              : BodyId{};
  if (!partner) partner = closest_neighbour(frame, a);
  const ShownBody* b = frame.find(partner);
  if (!b) return;
  TracePair pair =
      find_pair(pairs, a.id, b->id).value_or(TracePair{a.id, b->id, measure(a.def, b->def)});
  float& distance = pair.separation.distance;
  const float noise = frame.noise_between(a.id, b->id, pair.separation.point);
  for (const ShownContact& contact : frame.contacts) {
    if (at_contacts && std::minmax(contact.a, contact.b) == std::minmax(a.id, b->id) &&
        std::abs(distance + contact.depth) <= 2 * noise)
      distance = 0 - contact.depth;
  }
  set_focus(frame, pair, a.def, b->def);
  frame.focus->automatic = frame.selected.size() == 1;
}

void focus_on_test(Frame& frame, const TracePair& pair) {
  if (!frame.find(pair.a) || !frame.find(pair.b)) return;
  const TracePair turned = seen_from(pair, is_backwards(frame, pair.a, pair.b) ? pair.b : pair.a);
  set_focus(frame, turned, frame.find(turned.a)->def, frame.find(turned.b)->def);
}

void focus_on_push(Frame& frame, TracePush push, const Trace& trace) {
  const bool paired = frame.find(push.a) && frame.find(push.b);
  if (paired && is_backwards(frame, push.a, push.b)) {
    push = {push.stage,
            push.iteration,
            push.b,
            push.a,
            Vec2{0, 0} - push.normal,
            Vec2{0, 0} - push.mtv,
            push.mass_b,
            push.mass_a,
            push.share_b,
            push.share_a,
            push.move_b,
            push.move_a,
            push.turn_b,
            push.turn_a,
            push.shared,
            push.load,
            push.carried};
  }
  frame.push = {push};
  if (!paired) return;
  const auto before = [&](BodyId id, Vec2 move, float turn) {
    BodyDef def = frame.find(id)->def;
    def.position -= move;
    def.angle -= turn;
    return def;
  };
  const BodyDef def_a = before(push.a, push.move_a, push.turn_a);
  const BodyDef def_b = before(push.b, push.move_b, push.turn_b);
  TracePair pair = find_pair(trace.pairs, push.a, push.b).value_or(TracePair{push.a, push.b});
  const Separation tested = std::exchange(pair.separation, measure(def_a, def_b));
  Separation& s = pair.separation;
  const float noise = frame.noise_between(push.a, push.b, s.point);
  if (std::abs(tested.distance - s.distance) <= noise && dot(tested.normal, s.normal) > 0.9999F)
    s = tested;
  if (push.shared && push.load == 0) {
    pair.share_a = push.share_a;
    pair.share_b = push.share_b;
    frame.push->is_mtv = s.distance < 0 && length(s.mtv() - push.mtv) <= noise;
  }
  if (frame.push->is_mtv) frame.push->mtv = s.mtv();
  set_focus(frame, pair, def_a, def_b);
}

}  // namespace shove::editor
