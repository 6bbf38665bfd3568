#include "workbench/frame.hpp"

#include <limits>

#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

void collect_bodies(Frame& frame, const scene::Runner& runner, const Choices& choices) {
  const World& world = runner.world();
  const std::vector<BodyId> ids = world.bodies();
  frame.runner = &runner;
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
    body.selected = body.locked = body.hidden = false;
    frame.slots[id.index] = slot;
    frame.digests[id.index] = {body.def.mass, shorter_side(box), body.def.sensor};
  }
  frame.selected.clear();
  for (const std::string& name : choices.selected.names()) {
    const BodyId id = runner.find(name);
    if (!frame.find(id)) continue;
    frame.selected.push_back(id);
    frame.bodies[frame.slots[id.index]].selected = true;
  }
  const auto mark = [&](const Selection& marked, bool ShownBody::* flag) {
    for (const std::string& name : marked.names()) {
      const BodyId id = runner.find(name);
      if (frame.find(id)) frame.bodies[frame.slots[id.index]].*flag = true;
    }
  };
  mark(choices.locked, &ShownBody::locked);
  mark(choices.hidden, &ShownBody::hidden);
  frame.mtvs.clear();
  frame.queries.clear();
  frame.ghosts.clear();
  frame.candidates.clear();
  frame.focus.reset();
  frame.swept = {};
}

/// Besides rounding, the solver leaves up to this part of a size between bodies at rest.
constexpr float resting_tolerance = 1e-4F;

float noise_between(const Frame& frame, BodyId a, BodyId b, Vec2 point) {
  const float smallest = std::min(frame.digest_of(a).size, frame.digest_of(b).size);
  const float rounding = 5e-7F * std::max(std::abs(point.x), std::abs(point.y));
  return std::max(rounding, resting_tolerance * smallest);
}

void add_mtv(Frame& frame, BodyId a, BodyId b, Vec2 point, Vec2 mtv) {
  if (mtv == Vec2{0, 0} || length(mtv) <= noise_between(frame, a, b, point)) return;
  const Frame::Digest of_a = frame.digest_of(a);
  const Frame::Digest of_b = frame.digest_of(b);
  if (of_a.sensor || of_b.sensor) return;
  frame.mtvs.push_back(
      {a, b, point, mtv, share_of(of_a.mass, of_b.mass), share_of(of_b.mass, of_a.mass)});
}

void count_funnel(Frame& frame, const Trace& trace) {
  frame.funnel.x_overlaps = trace.x_overlaps;
  frame.funnel.candidates = trace.pairs.size();
  frame.funnel.contacts = 0;
  for (const TracePair& pair : trace.pairs) {
    const Separation& s = pair.separation;
    frame.funnel.contacts +=
        s.distance <= 0 || s.distance <= noise_between(frame, pair.a, pair.b, s.point);
  }
}

/// With the two bodies taken back to where they were before the push.
void focus_on(Frame& frame, BodyId a, BodyId b, const TracePush& push = {}) {
  if (!frame.find(a) || !frame.find(b)) return;
  FocusPair pair{a, b, frame.find(a)->def, frame.find(b)->def};
  pair.def_a.position -= push.move_a;
  pair.def_b.position -= push.move_b;
  pair.def_a.angle -= push.turn_a;
  pair.def_b.angle -= push.turn_b;
  const BodyDef& def_a = pair.def_a;
  const BodyDef& def_b = pair.def_b;
  pair.separation = separation(def_a.shape, def_a.pose(), def_b.shape, def_b.pose());
  pair.difference =
      minkowski_difference(outline(def_a.shape, def_a.pose())[pair.separation.part_a],
                           outline(def_b.shape, def_b.pose())[pair.separation.part_b]);
  frame.focus = std::move(pair);
}

BodyId closest_neighbour(const Frame& frame, const ShownBody& body) {
  BodyId closest;
  // No two bodies are further apart than their boxes' furthest corners, which rules out most.
  float least = std::numeric_limits<float>::infinity();
  for (const ShownBody& other : frame.bodies) {
    if (other.id == body.id || other.hidden) continue;
    const Vec2 span = size_of(body.box) + size_of(other.box);
    const Vec2 apart = other.box.min - body.box.min;
    least = std::min(least, span.x + span.y + std::abs(apart.x) + std::abs(apart.y));
  }
  for (const ShownBody& other : frame.bodies) {
    if (other.id == body.id || other.hidden ||
        !overlaps(grown(body.box, std::max(least, 0.0F)), other.box)) {
      continue;
    }
    const float distance =
        separation(body.def.shape, body.def.pose(), other.def.shape, other.def.pose()).distance;
    if (distance < least) {
      least = distance;
      closest = other.id;
    }
  }
  return closest;
}

void focus_on_selection(Frame& frame) {
  if (std::ranges::any_of(frame.selected, [&](BodyId id) { return frame.hides(id); })) return;
  if (frame.selected.size() == 2) focus_on(frame, frame.selected[0], frame.selected[1]);
  if (frame.selected.size() != 1) return;
  focus_on(frame, frame.selected[0], closest_neighbour(frame, *frame.find(frame.selected[0])));
}

void show_push(Frame& frame, const TracePush& push) {
  const auto haunt = [&](BodyId id, Vec2 move, float turn) {
    const ShownBody* body = frame.find(id);
    if (!body || !moves(push, id)) return;
    frame.ghosts.push_back({id, {body->def.position - move, body->def.angle - turn}});
  };
  haunt(push.a, push.move_a, push.turn_a);
  haunt(push.b, push.move_b, push.turn_b);
  focus_on(frame, push.a, push.b, push);
  const ShownBody* pushed = frame.find(push.b);
  if (!pushed) return;
  const Vec2 point = frame.focus ? frame.focus->separation.point : pushed->def.position;
  Vec2 arrow = push.mtv;
  if (push.stage == Stage::jam && push.shared) {
    // Behind a heavy pusher, a load would reach far out of the picture.
    const float longest = shorter_side(pushed->box) / 2;
    if (length(arrow) > longest) arrow *= longest / length(arrow);
  }
  frame.mtvs.push_back({push.a, push.b, point, arrow, push.share_a, push.share_b});
}

std::uint64_t pairs_among(std::uint64_t count) { return count * (count - 1) / 2; }

}  // namespace

const ShownBody* Frame::find(BodyId id) const {
  if (id.index >= slots.size()) return nullptr;
  const ShownBody& body = bodies[slots[id.index]];
  return body.id == id ? &body : nullptr;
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

float share_of(float mass, float other_mass) {
  if (mass == infinite_mass) return 0;
  return other_mass == infinite_mass ? 1 : other_mass / (mass + other_mass);
}

void show_state(Frame& frame, const scene::Runner& runner, const Choices& choices, bool playing,
                Trace& scratch) {
  const World& world = runner.world();
  collect_bodies(frame, runner, choices);
  frame.funnel = {pairs_among(frame.bodies.size()), std::nullopt, world.stats().tested_pairs,
                  world.stats().contacts};
  if (!playing || frame.bodies.size() <= live_trace_limit) {
    world.survey(scratch);
    count_funnel(frame, scratch);
  }
  if (playing) {
    frame.funnel.contacts = world.stats().contacts;
    for (const Contact& c : world.contacts()) add_mtv(frame, c.a, c.b, c.point, c.mtv);
  } else {
    for (const TracePair& pair : scratch.pairs) {
      add_mtv(frame, pair.a, pair.b, pair.separation.point, pair.separation.mtv());
    }
  }
  focus_on_selection(frame);
}

void show_moment(Frame& frame, const scene::Runner& runner, const Choices& choices,
                 const Trace& trace, Moment moment) {
  collect_bodies(frame, runner, choices);
  frame.funnel.all_pairs = pairs_among(frame.bodies.size());
  count_funnel(frame, trace);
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
    const TracePair& pair = trace.pairs[moment.item];
    add_mtv(frame, pair.a, pair.b, pair.separation.point, pair.separation.mtv());
    focus_on(frame, pair.a, pair.b);
  } else if (moment.phase == Phase::push) {
    show_push(frame, net_effect(trace, moment.item));
  } else if (moment.phase == Phase::sweep) {
    frame.swept = trace.bodies[moment.item].id;
    frame.candidates = sweep_candidates(trace, moment.item);
  } else {
    focus_on_selection(frame);
  }
}

}  // namespace shove::editor
