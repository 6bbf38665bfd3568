#include "debug/step_walk.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace shove::editor {
namespace {

std::optional<Moment> neighbour(const Trace& trace, std::optional<Moment> from, int direction) {
  if (from && (direction > 0 ? from->item + 1 < moments_in(trace, from->phase) : from->item > 0)) {
    return Moment{from->phase, from->item + direction};
  }
  const int outside = direction > 0 ? -1 : phase_count;
  for (int index = (from ? static_cast<int>(from->phase) : outside) + direction;
       index >= 0 && index < phase_count; index += direction) {
    const auto phase = static_cast<Phase>(index);
    if (const std::size_t count = moments_in(trace, phase)) {
      return Moment{phase, direction > 0 ? 0 : count - 1};
    }
  }
  return std::nullopt;
}

bool is_stop(const Trace& trace, Moment moment, Stride stride, BodyId body) {
  if (stride == Stride::moment) return true;
  if (stride == Stride::phase) return moment.item == 0;
  if (moment.phase != Phase::push) return false;
  const TracePush& push = trace.pushes[moment.item];
  if (stride == Stride::body_push) return moves(push, body);
  if (stride == Stride::push || moment.item == 0) return true;
  const TracePush& last = trace.pushes[moment.item - 1];
  return push.stage != last.stage || push.iteration != last.iteration;
}

}  // namespace

const char* name_of(Phase phase) {
  switch (phase) {
    case Phase::move:
      return "Move";
    case Phase::sweep:
      return "Sweep";
    case Phase::test:
      return "Test";
    case Phase::push:
      return "Push";
    case Phase::events:
      return "Events";
  }
  return "";
}

const char* name_of(SweepVerdict verdict) {
  switch (verdict) {
    case SweepVerdict::kept:
      return "kept";
    case SweepVerdict::apart_on_y:
      return "dropped: apart on y";
    case SweepVerdict::both_at_rest:
      return "dropped: both at rest";
    case SweepVerdict::cannot_push:
      return "dropped: cannot push";
  }
  return "";
}

std::size_t moments_in(const Trace& trace, Phase phase) {
  if (phase == Phase::sweep) return trace.bodies.size();
  if (phase == Phase::test) return trace.pairs.size();
  return phase == Phase::push ? trace.pushes.size() : 1;
}

std::optional<Moment> next_stop(const Trace& trace, std::optional<Moment> from, Stride stride,
                                int direction, BodyId body) {
  std::optional<Moment> moment = neighbour(trace, from, direction);
  while (moment && !is_stop(trace, *moment, stride, body)) {
    moment = neighbour(trace, moment, direction);
  }
  return moment;
}

TracePush net_effect(const Trace& trace, std::size_t item) {
  TracePush net = trace.pushes[item];
  if (net.load == 0) return net;
  net.move_a = net.move_b = {0, 0};
  for (const TracePush& push : trace.pushes) {
    if (push.load == 0) continue;
    for (const auto& [id, move] :
         {std::pair(push.a, push.move_a), std::pair(push.b, push.move_b)}) {
      if (id == net.a) net.move_a += move;
      if (id == net.b) net.move_b += move;
    }
  }
  return net;
}

std::vector<Pose> poses_at(const Trace& trace, Moment moment) {
  std::vector<Pose> poses;
  poses.reserve(trace.bodies.size());
  std::vector<std::size_t> slots;
  for (const TraceBody& body : trace.bodies) {
    slots.resize(std::max<std::size_t>(slots.size(), body.id.index + 1));
    slots[body.id.index] = poses.size();
    poses.push_back(moment.phase == Phase::events ? body.end : body.moved);
  }
  if (moment.phase != Phase::push) return poses;
  const auto shift = [&](BodyId id, Vec2 move, float turn) {
    if (!id || id == bounds_id) return;
    poses[slots[id.index]].position += move;
    poses[slots[id.index]].angle += turn;
  };
  bool loaded = false;
  for (std::size_t item = 0; item < trace.pushes.size() && (loaded || item <= moment.item);
       ++item) {
    const TracePush& push = trace.pushes[item];
    if (item > moment.item && push.load == 0) continue;
    loaded |= push.load != 0;
    shift(push.a, push.move_a, push.turn_a);
    shift(push.b, push.move_b, push.turn_b);
  }
  return poses;
}

std::vector<SweepCandidate> sweep_candidates(const Trace& trace, std::size_t index) {
  const TraceBody& body = trace.bodies[index];
  std::set<BodyId> kept;
  for (const TracePair& pair : trace.pairs) {
    if (pair.a == body.id) kept.insert(pair.b);
    if (pair.b == body.id) kept.insert(pair.a);
  }
  std::vector<SweepCandidate> candidates;
  for (std::size_t next = index + 1; next < body.sweep_end; ++next) {
    const TraceBody& other = trace.bodies[next];
    SweepVerdict verdict = SweepVerdict::cannot_push;
    if (kept.contains(other.id)) {
      verdict = SweepVerdict::kept;
    } else if (!overlaps(body.reach, other.reach)) {
      verdict = SweepVerdict::apart_on_y;
    } else if (body.activity != Activity::awake && other.activity != Activity::awake) {
      verdict = SweepVerdict::both_at_rest;
    }
    candidates.push_back({other.id, verdict});
  }
  return candidates;
}

bool moves(const TracePush& push, BodyId body) {
  return (push.a == body && (push.move_a != Vec2{0, 0} || push.turn_a != 0)) ||
         (push.b == body && (push.move_b != Vec2{0, 0} || push.turn_b != 0));
}

}  // namespace shove::editor
