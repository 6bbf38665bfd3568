#include "workbench/frame.hpp"

#include <limits>
#include <map>
#include <span>

#include "debug/explanation.hpp"
#include "debug/vectors.hpp"
#include "workbench/focus.hpp"

namespace shove::editor {
namespace {

void collect_bodies(Frame& frame, const scene::Runner& runner, const Choices& choices) {
  const World& world = runner.world();
  const std::vector<BodyId> ids = world.bodies();
  frame.runner = &runner;
  frame.rounding = max_magnitude;
  frame.bodies.resize(ids.size());
  frame.slots.assign(ids.empty() ? 0 : ids.back().index + 1, 0);
  frame.digests.assign(frame.slots.size(), {});
  for (std::uint32_t slot = 0; slot < ids.size(); ++slot) {
    const BodyId id = ids[slot];
    const Aabb box = world.bounding_box(id);
    ShownBody& body = frame.bodies[slot];
    body.id = id;
    body.def = world.body(id);
    body.box = body.reach = box;
    body.look = &runner.appearance(id);
    body.selected = body.locked = body.placed = false;
    body.hidden = body.def.layers != 0 && (body.def.layers & ~choices.filter.hidden_layers) == 0;
    frame.slots[id.index] = slot;
    frame.digests[id.index] = {shorter_side(box), is_immovable(body.def), body.def.sensor,
                               std::holds_alternative<Disk>(body.def.shape)};
    if (!frame.digests[id.index].immovable)
      frame.rounding = std::min(frame.rounding, frame.noise_between(id, id, body.def.position));
  }
  if (choices.filter.shows_rounding || frame.rounding == max_magnitude) frame.rounding = 0;
  frame.selected.clear();
  for (const std::string& name : choices.selected.names()) {
    const BodyId id = runner.find(name);
    if (!frame.find(id)) continue;
    frame.selected.push_back(id);
    frame.bodies[frame.slots[id.index]].selected = true;
  }
  const auto mark = [&](const std::set<std::string>& marked, bool ShownBody::* flag) {
    for (const std::string& name : marked) {
      const BodyId id = runner.find(name);
      if (frame.find(id)) frame.bodies[frame.slots[id.index]].*flag = true;
    }
  };
  mark(choices.notes.locked, &ShownBody::locked);
  mark(choices.notes.hidden, &ShownBody::hidden);
  frame.mtvs.clear();
  frame.push.reset();
  frame.queries.clear();
  frame.ghosts.clear();
  frame.candidates.clear();
  frame.focus.reset();
  frame.swept = {};
}

/// Besides rounding, the solver leaves up to this part of a size between bodies at rest.
constexpr float resting_tolerance = 1e-4F;

bool overlaps_really(const Frame& frame, const TracePair& pair) {
  const Separation& s = pair.separation;
  return s.distance < 0 && s.depth() > frame.noise_between(pair.a, pair.b, s.point);
}

void count_funnel(Frame& frame, const Trace& trace) {
  frame.funnel.x_overlaps = trace.x_overlaps;
  frame.funnel.candidates = trace.pairs.size();
  frame.funnel.overlapping = std::ranges::count_if(
      trace.pairs, [&](const TracePair& pair) { return overlaps_really(frame, pair); });
}

/// The sides of the bounds share one id, and differ in their normals.
std::uint64_t key_of(BodyId a, BodyId b, Vec2 normal) {
  const auto side =
      static_cast<std::uint32_t>(std::abs(normal.x) > 0.5F) * 2 + (normal.x + normal.y > 0);
  return std::uint64_t{b.index} << 32U | (a == bounds_id ? side : a.index);
}

void mark_placed(Frame& frame, const World& stepped) {
  for (ShownBody& body : frame.bodies) {
    body.placed = !stepped.contains(body.id) || stepped.pose(body.id) != body.def.pose() ||
                  stepped.bounding_box(body.id) != body.box;
  }
}

/// Of the smaller size. The solver may leave so much between two bodies that press.
constexpr float pressing_gap = 0.01F;

/// The gap and the point of a contact, from the shapes as they stand.
Separation measure_contact(const Frame& frame, const Contact& contact) {
  const World& world = frame.runner->world();
  if (contact.a != bounds_id) return world.separation(contact.a, contact.b);
  const std::optional<Aabb>& bounds = world.settings().bounds;
  if (!bounds) return {max_magnitude};
  const Aabb& box = frame.find(contact.b)->box;
  const bool low = contact.normal.x + contact.normal.y > 0;
  return {dot(low ? box.min - bounds->min : box.max - bounds->max, contact.normal), contact.normal,
          contact.point};
}

/// None if an edit has ended it. Unless `thorough`, the step's word is taken for a disk.
std::optional<ShownContact> as_it_stands(const Frame& frame, const Contact& contact,
                                         bool thorough) {
  const Frame::Digest a = frame.digest_of(contact.a);
  const Frame::Digest b = frame.digest_of(contact.b);
  ShownContact shown{contact.a, contact.b, contact.point, contact.depth,
                     a.immovable && b.immovable ? 0 : contact.load};
  if (!thorough && (a.disk || b.disk)) return shown;
  const Separation now = measure_contact(frame, contact);
  shown.point = now.point;
  shown.apart = now.distance > pressing_gap * std::min(a.size, b.size);
  if (!frame.was_placed(contact.a) && !frame.was_placed(contact.b)) return shown;
  shown.load = 0;
  return shown.apart ? std::nullopt : std::optional(shown);
}

/// Lists the contacts and their MTVs. A survey, if there is one, says how the bodies stand after
/// any edit. Where it agrees with the step to within rounding, the step's figure is the one shown.
void collect_contacts(Frame& frame, const Trace* survey, const FrameFilter& filter) {
  const World& world = frame.runner->world();
  frame.contacts.clear();
  frame.deepest_overlap = 0;
  std::map<std::uint64_t, const TracePair*> overlaps;
  for (const TracePair& pair : survey ? std::span(survey->pairs) : std::span<const TracePair>()) {
    if (overlaps_really(frame, pair))
      overlaps.emplace(key_of(pair.a, pair.b, pair.separation.normal), &pair);
  }
  const auto add = [&](const ShownContact& contact, const TracePair* pair, Vec2 normal) {
    frame.contacts.push_back(contact);
    if (contact.depth == 0) return;
    const Frame::Digest a = frame.digest_of(contact.a);
    const Frame::Digest b = frame.digest_of(contact.b);
    if (a.sensor || b.sensor) return;
    if (!a.immovable || !b.immovable)
      frame.deepest_overlap = std::max(frame.deepest_overlap, contact.depth);
    if (pair) {
      frame.mtvs.push_back(
          {pair->a, pair->b, pair->separation.point, pair->separation.normal * contact.depth});
    } else if (!survey &&
               contact.depth > frame.noise_between(contact.a, contact.b, contact.point)) {
      frame.mtvs.push_back({contact.a, contact.b, contact.point, normal * contact.depth});
    }
  };
  const bool thorough = survey || std::ranges::any_of(frame.bodies, &ShownBody::placed);
  for (const Contact& contact : world.contacts()) {
    std::optional<ShownContact> shown = as_it_stands(frame, contact, thorough);
    if (!shown) continue;
    const auto found = overlaps.extract(key_of(contact.a, contact.b, contact.normal));
    const TracePair* pair = found ? found.mapped() : nullptr;
    float& depth = shown->depth;
    if (depth > 0 || pair) {
      const float noise = frame.noise_between(contact.a, contact.b, contact.point);
      const float now = pair ? pair->separation.depth() : 0;
      if (depth <= noise && (!filter.shows_rounding || depth > world.stats().deepest_overlap))
        depth = 0;
      if (survey && std::abs(now - depth) > 2 * noise) depth = now;
    }
    add(*shown, pair, contact.normal);
  }
  for (const auto& [key, pair] : overlaps)
    add({pair->a, pair->b, pair->separation.point, pair->separation.depth()}, pair, {});
}

/// Inside a step, only the pair at work shows its MTV.
void show_mtv_of_focus(Frame& frame) {
  if (!frame.focus || frame.focus->separation.distance >= 0) return;
  const FocusPair& pair = *frame.focus;
  if (pair.def_a.sensor || pair.def_b.sensor) return;
  frame.mtvs = {{pair.a, pair.b, pair.separation.point, pair.separation.mtv()}};
}

void show_push(Frame& frame, const Trace& trace, const TracePush& push) {
  const auto haunt = [&](BodyId id, Vec2 move, float turn) {
    const ShownBody* body = frame.find(id);
    if (!body || !moves(push, id)) return;
    frame.ghosts.push_back({id, {body->def.position - move, body->def.angle - turn}});
  };
  haunt(push.a, push.move_a, push.turn_a);
  haunt(push.b, push.move_b, push.turn_b);
  focus_on_push(frame, push, trace);
}

std::uint64_t pairs_among(std::uint64_t count) { return count * (count - 1) / 2; }

}  // namespace

const ShownBody* Frame::find(BodyId id) const {
  if (id.index >= slots.size()) return nullptr;
  const ShownBody& body = bodies[slots[id.index]];
  return body.id == id ? &body : nullptr;
}

Aabb Frame::selection_box() const {
  Aabb box = find(selected.at(0))->box;
  for (const BodyId id : selected) box = merged(box, find(id)->box);
  return box;
}

const ShownBody* Frame::pick(Vec2 point, float tolerance) const {
  const ShownBody* best = nullptr;
  std::pair<float, float> best_rank;
  if (!in_range(point)) return nullptr;
  for (const ShownBody& body : bodies) {
    if (!holds(grown(body.box, tolerance), point) || !body.reachable()) continue;
    const float gap = separation(body.def.shape, body.def.pose(), Disk{min_size}, {point}).distance;
    const std::pair rank{std::max(gap, 0.0F), size_of(body.box).x * size_of(body.box).y};
    if (gap > tolerance || (best && rank > best_rank)) continue;
    best = &body;
    best_rank = rank;
  }
  return best;
}

float Frame::noise_between(BodyId a, BodyId b, Vec2 point) const {
  const float of_position = 5e-7F * std::max(std::abs(point.x), std::abs(point.y));
  return std::max(of_position, resting_tolerance * std::min(digest_of(a).size, digest_of(b).size));
}

void show_state(Frame& frame, const scene::Runner& runner, const World& stepped,
                const Choices& choices, bool playing, Trace& scratch) {
  const World& world = runner.world();
  collect_bodies(frame, runner, choices);
  if (&stepped != &world) mark_placed(frame, stepped);
  const bool surveyed = !playing || frame.bodies.size() <= live_trace_limit;
  if (surveyed) world.survey(scratch);
  collect_contacts(frame, surveyed ? &scratch : nullptr, choices.filter);
  frame.funnel = {pairs_among(frame.bodies.size()), std::nullopt, world.stats().tested_pairs,
                  frame.mtvs.size()};
  if (surveyed) count_funnel(frame, scratch);
  focus_on_selection(frame, surveyed ? std::span(scratch.pairs) : std::span<TracePair>(), true);
}

void show_moment(Frame& frame, const scene::Runner& runner, const Choices& choices,
                 const Trace& trace, Moment moment, bool same_step) {
  collect_bodies(frame, runner, choices);
  if (!same_step) {
    frame.funnel.all_pairs = pairs_among(frame.bodies.size());
    count_funnel(frame, trace);
    collect_contacts(frame, nullptr, choices.filter);
    frame.mtvs.clear();
  }
  const std::vector<Pose> poses = poses_at(trace, moment);
  const bool whole_move = moment.phase == Phase::move || moment.phase == Phase::events;
  for (std::size_t index = 0; index < poses.size(); ++index) {
    const TraceBody& traced = trace.bodies[index];
    if (!frame.find(traced.id)) continue;
    ShownBody& body = frame.bodies[frame.slots[traced.id.index]];
    body.def.position = poses[index].position;
    body.def.angle = poses[index].angle;
    const Vec2 pushed = poses[index].position - traced.moved.position;
    body.box = {traced.box.min + pushed, traced.box.max + pushed};
    if (body.def.angle != traced.moved.angle) body.box = bounding_box(body.def.shape, poses[index]);
    body.reach = traced.reach;
    if (whole_move && traced.start != poses[index]) frame.ghosts.push_back({body.id, traced.start});
  }
  if (moment.phase == Phase::test) {
    focus_on_test(frame, trace.pairs[moment.item]);
  } else if (moment.phase == Phase::push) {
    show_push(frame, trace, net_effect(trace, moment.item));
  } else if (moment.phase == Phase::sweep) {
    frame.swept = trace.bodies[moment.item].id;
    frame.candidates = sweep_candidates(trace, moment.item);
  } else {
    const bool ended = moment.phase == Phase::events;
    focus_on_selection(frame, ended ? std::span<const TracePair>() : trace.pairs, ended);
  }
  show_mtv_of_focus(frame);
}

}  // namespace shove::editor
